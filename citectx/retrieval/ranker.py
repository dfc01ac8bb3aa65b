"""The interface that every ranker has, and the records of its results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, Protocol, runtime_checkable

from citectx.errors import InputError
from citectx.retrieval.index import Index, Matrix
from citectx.retrieval.query import Query

NO_MATCH = -math.inf


@dataclass(frozen=True, slots=True)
class Match:
    """A word of the citation, what it matched in the passage, and how much that raised the score.

    `matched` is the passage's own wording, and "" where `kind` is "none". `similarity` is the cosine of a near word.
    """

    word: str
    matched: str
    kind: Literal["same", "near", "synonym", "none"]
    gain: float
    similarity: float | None = None


@dataclass(frozen=True, slots=True)
class Signal:
    """A kind of evidence that a learned ranker weighed, and what it added to the log-odds."""

    name: str
    gain: float


@dataclass(frozen=True, slots=True)
class Explanation:
    matches: tuple[Match, ...]
    signals: tuple[Signal, ...] = ()


@dataclass(frozen=True, slots=True)
class Passage:
    """Consecutive sentences of a paper, verbatim. `sentences` are indices into `paper.sentences`."""

    text: str
    score: float
    sentences: list[int]
    section: str
    page: int | None
    explanation: Explanation | None = None

    def to_dict(self) -> dict[str, Any]:
        """As JSON values, without the explanation."""
        return {
            "text": self.text,
            "score": self.score,
            "sentences": self.sentences,
            "section": self.section,
            "page": self.page,
        }


@runtime_checkable
class Ranker(Protocol):
    """Anything with this method is a ranker. It may also have `explain(index, query, passage) -> Explanation`."""

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        """A row for each query and a column for each passage. Higher is better, and -inf means no match."""
        ...


def check_range(name: str, value: object, low: float, high: float = math.inf, *, strict: bool = False) -> None:
    """Refuse a setting outside [low, high], or outside (low, high) if strict."""
    number = float(value) if isinstance(value, Real) else math.nan
    if not (math.isfinite(number) and low <= number <= high) or (strict and number in (low, high)):
        lower = f"above {low:g}" if strict else f"at least {low:g}"
        upper = "" if high == math.inf else f" and {'below' if strict else 'at most'} {high:g}"
        raise InputError(f"{name} must be a number {lower}{upper}, not {value!r}.")
