"""Query likelihood with Dirichlet smoothing: `lm`, and the frame of `sem` and `ont`.

The three models of Cohan and Goharian (2017) differ only in what they count as an occurrence of a word.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from citectx.retrieval.explaining import Source, same_word_matches, shared_out
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import NO_MATCH, Explanation, check_range


def dirichlet(counts: Matrix, lengths: Vector, background: Vector, mu: float) -> Matrix:
    """p(w|d) = (f(w, d) + μ p(w|C)) / (Σ_{w∈V} f(w, d) + μ), for every passage d and word w."""
    return (counts + mu * background) / (lengths[:, None] + mu)


@dataclass(frozen=True)
class Counts:
    """f(w, d) for query words w and sentences d, and Σ_{w∈V} f(w, d) for each sentence."""

    of_words: Matrix
    lengths: Vector

    def smoothed(self, index: Index, mu: float) -> "Estimate":
        """The collection C is the cited paper, counted in the same way as its passages."""
        background = self.of_words.sum(axis=0) / max(self.lengths.sum(), 1e-300)
        counts, lengths = index.of_passages(self.of_words), index.of_passages(self.lengths)
        return Estimate(dirichlet(counts, lengths, background, mu), counts > 0, background * mu, 1 / (lengths + mu))


@dataclass(frozen=True)
class Estimate:
    """p(w|d), and where w has any count in d. Without one, p(w|d) would be `prior[w] * unit[d]`."""

    probabilities: Matrix
    matched: Matrix
    prior: Vector
    unit: Vector

    def floor(self, passage: int) -> Vector:
        return self.prior * self.unit[passage]


Mixture = list[tuple[float, Estimate]]


def word_counts(index: Index, words: QueryWords) -> Counts:
    return Counts(index.counts_of(words.terms), index.lengths)


def log_likelihood(words: QueryWords, mixture: Mixture) -> Matrix:
    """Σ_i log p(q_i|d). A word with no count anywhere in the paper is left out."""
    probabilities = reduce(
        np.add, (weight * each.probabilities if weight < 1 else each.probabilities for weight, each in mixture)
    )
    matched = reduce(np.logical_or, (estimate.matched for _, estimate in mixture))
    probabilities = probabilities + ~matched.any(axis=0)
    return np.where(words.weights @ matched.T > 0, words.weights @ np.log(probabilities).T, NO_MATCH)


def explanation(query: Query, passage: int, mixture: Mixture, sources: Sequence[list[Source]]) -> Explanation:
    """A word's gain is log p(w|d) less what it would be if the passage had no count of w."""
    reached = sum(weight * estimate.probabilities[passage] for weight, estimate in mixture)
    floor = sum(weight * estimate.floor(passage) for weight, estimate in mixture)
    gains = np.log(np.divide(reached, floor, out=np.ones(len(query.weights)), where=floor > 0))
    weighted = [
        Source(column, replace(match, gain=match.gain * weight * estimate.unit[passage]))
        for (weight, estimate), found in zip(mixture, sources, strict=True)
        for column, match in found
    ]
    return shared_out(query, gains, weighted)


@dataclass(frozen=True)
class LanguageModel:
    """`lm`: f(w, d) is the number of times that the word w occurs in the passage d."""

    mu: float = 100.0

    def __post_init__(self) -> None:
        check_range("mu", self.mu, 0, strict=True)

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        words = QueryWords.of(queries)
        return log_likelihood(words, self._mixture(index, words))

    def explain(self, index: Index, query: Query, passage: int) -> Explanation:
        words = QueryWords.of([query])
        return explanation(query, passage, self._mixture(index, words), [same_word_matches(index, words, passage)])

    def _mixture(self, index: Index, words: QueryWords) -> Mixture:
        return [(1.0, word_counts(index, words).smoothed(index, self.mu))]
