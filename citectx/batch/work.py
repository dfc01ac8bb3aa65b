"""What a worker does with one shard."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from citectx import cache
from citectx.batch.shards import Group
from citectx.checking.verdicts import verdicts
from citectx.errors import InputError
from citectx.paper import Paper
from citectx.readers.reading import read
from citectx.retrieval.contexts import as_queries
from citectx.retrieval.index import Index
from citectx.retrieval.learned.ranker import LearnedRanker, bundled_weights
from citectx.retrieval.models import make_ranker
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.search import search


@dataclass(frozen=True)
class Job:
    """Settings for every row. Files are named by absolute paths, which every worker must be able to read."""

    model: str = "auto"
    k: int = 3
    window: int = 1
    pool: bool = False
    verify: bool = False
    ontology: tuple[str, ...] = ()
    vectors: str | None = None
    has_encoder: bool = True

    def ranker(self) -> Ranker:
        ranker = make_ranker(self.model, ontology=self.ontology or None, vectors=self.vectors)
        if not isinstance(ranker, LearnedRanker):
            return ranker
        # Every worker must rank alike, whether or not it could download the encoder.
        ranker = LearnedRanker(ranker.weights or bundled_weights(self.has_encoder), ranker.model, self.pool)
        ranker.parts()
        return ranker


@dataclass(frozen=True)
class Part:
    number: int
    text: str
    rows: int


def work(task: tuple[int, Job, Sequence[Group]]) -> Part:
    number, job, groups = task
    ranker = job.ranker()
    with cache.read_only():
        lines = [json.dumps(row) + "\n" for group in groups for row in _results(group, job, ranker)]
    return Part(number, "".join(lines), len(lines))


def _results(group: Group, job: Job, ranker: Ranker) -> Iterator[dict[str, Any]]:
    ids, queries = [], list[Query]()
    for row in group.rows:
        try:
            if error := row.get("error") or group.error:
                raise InputError(error)
            queries += as_queries([row["text"]], [row["marker"]])
            ids.append(row["id"])
        except InputError as error:
            yield {"id": row["id"], "error": str(error)}
    try:
        answers = _answers(_paper(group), queries, job, ranker) if queries else []
    except Exception as error:  # one paper must not stop a corpus
        answers = [
            {"error": str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"}
        ] * len(ids)
    yield from ({"id": name} | answer for name, answer in zip(ids, answers, strict=True))


def _paper(group: Group) -> Paper:
    if group.file:
        paper = read(group.file)
    else:
        row = json.loads(group.json_row or "{}", strict=False)
        if not isinstance(row.get("sentences"), list):
            raise InputError('The cited paper\'s "sentences" must be a list of strings.')
        paper = Paper.from_sentences(row["sentences"], row.get("sections"), row.get("title") or "")
    if not paper.sentences:
        raise InputError("The cited paper has no sentences.")
    return paper


def _answers(paper: Paper, queries: Sequence[Query], job: Job, ranker: Ranker) -> list[dict[str, Any]]:
    found = search(Index(paper, job.window), queries, ranker, job.k)
    answers: list[dict[str, Any]] = [{"passages": [each.to_dict() for each in passages]} for passages in found]
    for answer, verdict in zip(
        answers, verdicts(queries, paper, job.ontology or None) if job.verify else (), strict=False
    ):
        answer |= {"label": verdict.label, "support": verdict.support, "reasons": verdict.reasons}
    return answers
