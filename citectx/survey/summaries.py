"""A summary in the paper's own sentences: what it says of itself, and what others cite it for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from citectx.files import PathLike
from citectx.paper import TITLE, Paper
from citectx.readers.reading import as_paper
from citectx.retrieval.contexts import as_queries, check_count
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.learned.profile import PRIOR_FEATURES, Profile
from citectx.retrieval.learned.ranker import LearnedRanker, by_name
from citectx.retrieval.models import make_ranker
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Ranker, check_range
from citectx.retrieval.search import scored
from citectx.survey.facets import facet_of
from citectx.survey.quotable import is_prose, stands_alone
from citectx.text.words import terms
from citectx.weights import load_weights

FORMAT, FORMAT_VERSION = "citectx summary weights", 1
BUNDLED = Path(__file__).parent / "summaries.json"
BALANCE = 0.35

_WORDS_FOR_ALL_CITATIONS = 150  # what covering every citation is worth, against words that a summariser would use
_REPEAT = 0.6  # of a sentence's terms
_OPENING_WORDS = 7  # two sentences that begin alike read as a repeat
_SAME_FACET = 0.93
_LEAST_WORTH = 0.15  # of the best sentence's


@dataclass(frozen=True)
class Point:
    """A sentence that is in the summary or that citations point at. `citations` are indices into those given."""

    sentence: int
    facet: str
    citations: list[int]


@dataclass(frozen=True)
class Summary:
    """`sentences` are indices into `paper.sentences`, in the paper's order.

    `points` has each of them and every cited one.
    """

    text: str
    sentences: list[int]
    points: dict[int, Point]
    note: str | None = None


def summarize(
    paper: Paper | PathLike,
    citations: Iterable[str] = (),
    words: int = 250,
    *,
    markers: Iterable[str | None] | None = None,
    model: str | Ranker = "auto",
    balance: float = BALANCE,
) -> Summary:
    """At most so many words.

    `balance` goes from 0, for what the paper stresses, to 1, for what its citations point at.
    """
    return summary_of(as_paper(paper), as_queries(citations, markers), words, make_ranker(model), balance)


def summary_of(paper: Paper, queries: Sequence[Query], words: int, ranker: Ranker, balance: float = BALANCE) -> Summary:
    check_count("words", words)
    check_range("balance", balance, 0, 1)
    if not paper.sentences:
        return Summary("", [], {}, "The paper has no sentences.")
    index = Index(paper)
    pointing = pointers(index, queries, ranker)
    chosen = choose(paper, worth(index), pointing, words, balance if queries else 0)
    cited: dict[int, list[int]] = {number: [] for number in chosen}
    for citation, row in enumerate(pointing):
        # A citation goes to its best sentence, and to a chosen one that is nearly as good.
        for number in (
            {int(row.argmax()), *(each for each in chosen if row[each] > 0.7 * row.max())} if row.any() else ()
        ):
            cited.setdefault(number, []).append(citation)
    points = {}
    for number, own in sorted(cited.items()):
        facets = Counter(
            facet_of(text, paper.sentences[number]) for text in [queries[each].clause for each in own] or [""]
        )
        points[number] = Point(number, facets.most_common(1)[0][0], own)
    note = None if queries else "No citations were found or given, so this rests on the paper alone."
    return Summary(
        " ".join(paper.sentences[number].text for number in chosen),
        chosen,
        points,
        note if chosen else f"No sentence fits into {words} words.",
    )


def pointers(index: Index, queries: Sequence[Query], ranker: Ranker) -> Matrix:
    """How likely each citation is to mean each sentence. Rankers without probabilities give them by rank."""
    scores = np.array([*scored(index, queries, ranker)]).reshape(len(queries), len(index))
    by_rank = 0.25 / (1 + np.argsort(np.argsort(-scores, axis=1, kind="stable"), axis=1))
    return np.where(np.isfinite(scores), scores if isinstance(ranker, LearnedRanker) else by_rank, 0)


def worth(index: Index, weights: dict[str, float] | None = None) -> Vector:
    """The share of each sentence's word pairs that a person's summary would have too."""
    weights = weights or _bundled()
    return np.maximum(Profile.of(index, None).prior @ by_name(weights, PRIOR_FEATURES) + weights["bias"], 0.01)


def choose(paper: Paper, worths: Vector, pointing: Matrix, words: int, balance: float) -> list[int]:
    """Greedily by gain for each word. A citation counts until it is covered, and no sentence repeats another."""
    sentences = paper.sentences
    lengths = np.array([max(1, len(each.text.split())) for each in sentences])
    tiers = (
        [is_prose(each) for each in sentences],
        [bool(each.text.strip()) and each.section != TITLE for each in sentences],
    )
    allowed = np.array(next((tier for tier in tiers if any(tier)), tiers[1]))
    is_alone = np.array(
        [is_allowed and stands_alone(each) for is_allowed, each in zip(allowed, sentences, strict=True)]
    )
    bags, facet_weight = [set(terms(each.text)) for each in sentences], np.ones(len(sentences))
    openings = [each.text.lower().split()[:_OPENING_WORDS] for each in sentences]
    facets = np.array(
        [facet_of("", each) if is_allowed else "" for is_allowed, each in zip(allowed, sentences, strict=True)]
    )
    uncovered, chosen, best = np.ones(len(pointing)), list[int](), 0.0
    while (allowed := allowed & (lengths <= words - lengths[chosen].sum())).any():
        coverage = uncovered @ pointing / max(1, len(pointing)) * _WORDS_FOR_ALL_CITATIONS / np.maximum(lengths, 15)
        follows = np.isin(np.arange(len(sentences)) - 1, chosen)
        gains = (
            ((1 - balance) * worths + balance * coverage)
            * facet_weight
            * np.where(is_alone | follows, 1, 0.6)
            * allowed
        )
        number = int(gains.argmax()) if gains.any() else int(allowed.argmax())
        if gains[number] < _LEAST_WORTH * (best := max(best, gains[number])):
            break
        chosen.append(number)
        uncovered *= 1 - pointing[:, number]
        facet_weight[facets == facets[number]] *= _SAME_FACET
        allowed &= np.array(
            [
                len(bag & bags[number]) <= _REPEAT * len(bag) and opening != openings[number]
                for bag, opening in zip(bags, openings, strict=True)
            ]
        )
        allowed[number] = False
    return sorted(chosen)


@cache
def _bundled() -> dict[str, float]:
    return load_weights(BUNDLED, FORMAT, FORMAT_VERSION)["weights"]
