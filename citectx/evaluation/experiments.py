"""Comparing any rankers on labelled citations."""

import json
import logging
import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from citectx.errors import InputError
from citectx.evaluation.comparison import Comparison
from citectx.evaluation.datasets import Example, Topic
from citectx.evaluation.runs import run
from citectx.evaluation.scisumm import load_scisumm
from citectx.files import PathLike, lines_of
from citectx.paper import Paper
from citectx.retrieval.models import make_ranker
from citectx.retrieval.ranker import Ranker

log = logging.getLogger("citectx")


def compare(
    rankers: Mapping[str, str | Ranker] | Iterable[str | Ranker],
    dataset: PathLike | Sequence[Topic],
    *,
    markers: bool = False,
) -> Comparison:
    """Each ranker's figures, with paired intervals against the first.

    The result prints as a table and exports itself.
    """
    if isinstance(rankers, str) or not isinstance(rankers, Iterable):
        raise InputError('rankers must be a list or a dictionary, such as ["bm25", "lm"].')
    named = dict(rankers) if isinstance(rankers, Mapping) else _named(rankers)
    topics = load_topics(dataset) if isinstance(dataset, str | os.PathLike) else list(dataset)
    ids = [example.id for topic in topics for example in topic.examples]
    if not named or not any(example.gold for topic in topics for example in topic.examples):
        raise InputError("A comparison needs a ranker, and a citation with gold sentences.")
    if (commonest := Counter(ids).most_common(1)[0])[1] > 1:
        raise InputError(f"The id {commonest[0]} occurs twice. Give each paper and citation its own.")
    if "auto" in named.values() and isinstance(dataset, str | os.PathLike) and os.path.isdir(dataset):
        log.warning(
            "auto was fitted on CL-SciSumm's training set, so its figures there are too high. See docs/benchmarks.md."
        )
    return Comparison({str(name): run(make_ranker(ranker), topics, markers) for name, ranker in named.items()})


def load_topics(path: PathLike) -> list[Topic]:
    """A clone of CL-SciSumm, or JSON Lines with rows {id, sentences, citations: [{text, gold, marker}]}."""
    if os.path.isdir(path):
        return load_scisumm(path)
    topics = []
    for number, line in lines_of(path):
        try:
            row = json.loads(line)
            name, paper = (
                str(row.get("id", number)),
                Paper.from_sentences(row["sentences"], row.get("sections"), row.get("title", "")),
            )
            examples = (
                Example(f"{name}-{place}", each["text"], frozenset(each["gold"]), each.get("marker"))
                for place, each in enumerate(row["citations"])
            )
            topics.append(Topic(name, paper, tuple(examples), row.get("summary", "")))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise InputError(
                f"{path}, line {number}: {cause}. A row is {{id, sentences, citations: [{{text, gold}}]}}."
            ) from error
    return topics


def _named(rankers: Iterable[str | Ranker]) -> dict[str, str | Ranker]:
    named: dict[str, str | Ranker] = {}
    for ranker in rankers:
        name = ranker if isinstance(ranker, str) else type(ranker).__name__
        named[f"{name} {len(named) + 1}" if name in named else name] = ranker
    return named
