"""`sem`: a word also occurs, in part, wherever a near word does."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citectx.retrieval.dirichlet import Counts, Estimate, explanation, log_likelihood
from citectx.retrieval.explaining import Source, passage_words, same_word_matches
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import Explanation, Match, check_range
from citectx.retrieval.vectors import Floats, WordVectors, default_vectors
from citectx.text.words import term

_BLOCK = 256  # rows of the vocabulary whose cosines are held at once


def phi(cosines: NDArray[np.floating], cap: float) -> Vector:
    """φ(x) = log(x / (1 − x)), with x capped and the result divided by φ(cap), so that it is at most 1."""
    capped = np.minimum(cosines.astype(np.float64), cap)
    return np.log(capped / (1 - capped)) / np.log(cap / (1 - cap))


@dataclass(frozen=True)
class SemanticModel:
    """f_sem(w, d) = Σ_{d_j∈d} s(w, d_j), where s(w, w) = 1, and s = φ(cosine) for a cosine above τ, else 0.

    Without a `tau`, τ is the mean cosine of random word pairs plus `deviations` standard deviations.
    A τ under 0.5 acts as 0.5, below which φ is negative.
    """

    mu: float = 100.0
    tau: float | None = None
    deviations: float = 4.0
    cap: float = 0.9999
    vectors: WordVectors = field(default_factory=default_vectors, repr=False)

    def __post_init__(self) -> None:
        check_range("mu", self.mu, 0, strict=True)
        check_range("tau", 1 if self.tau is None else self.tau, 0, 1)
        check_range("deviations", self.deviations, 0)
        check_range("cap", self.cap, 0.5, 1, strict=True)

    @cached_property
    def threshold(self) -> float:
        """τ as it acts."""
        return max(0.5, self.vectors.threshold(self.deviations) if self.tau is None else self.tau)

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        words = QueryWords.of(queries)
        return log_likelihood(words, [(1.0, self.estimate(index, words))])

    def explain(self, index: Index, query: Query, passage: int) -> Explanation:
        words = QueryWords.of([query])
        return explanation(query, passage, [(1.0, self.estimate(index, words))], [self.sources(index, words, passage)])

    def estimate(self, index: Index, words: QueryWords) -> Estimate:
        vocabulary = index.derived(self.vectors, lambda: self.vectors.lookup(index.vocabulary))
        lengths = index.derived((self.vectors, self.threshold, self.cap), lambda: self._lengths(index, vocabulary))
        similarity = np.zeros((len(index.vocabulary), len(words.terms)))
        rows, columns, values = self._near_pairs(vocabulary, self.vectors.lookup(words.terms))
        similarity[rows, columns] = values
        own = index.columns(words.terms)
        similarity[own[own >= 0], np.flatnonzero(own >= 0)] = 1.0
        return Counts(index.sentence_counts @ similarity, lengths).smoothed(index, self.mu)

    def sources(self, index: Index, words: QueryWords, passage: int) -> list[Source]:
        found = passage_words(index, passage)
        left, right = self.vectors.lookup(map(term, found)), self.vectors.lookup(words.terms)
        return same_word_matches(index, words, passage) + [
            Source(
                column,
                Match(words.words[column], found[row], "near", value, round(float(left[row] @ right[column]), 3)),
            )
            for row, column, value in zip(*self._near_pairs(left, right), strict=True)
            if term(found[row]) != words.terms[column]
        ]

    def _lengths(self, index: Index, vocabulary: Floats) -> Vector:
        """Σ_{w∈V} f_sem(w, d) = Σ_{d_j∈d} (the sum of the row of s for d_j)."""
        row_sums = np.ones(len(vocabulary))
        for start in range(0, len(vocabulary), _BLOCK):
            # s is symmetric, so each pair is looked at once and counts for both of its words.
            rows, columns, values = self._near_pairs(
                vocabulary[start : start + _BLOCK], vocabulary[start:], above_diagonal=True
            )
            np.add.at(row_sums, rows + start, values)
            np.add.at(row_sums, columns + start, values)
        return index.sentence_counts @ row_sums

    def _near_pairs(
        self, left: Floats, right: Floats, above_diagonal: bool = False
    ) -> tuple[NDArray[np.intp], NDArray[np.intp], Vector]:
        """The rows of each pair whose cosine is above τ, and s for it."""
        # The product only finds candidates. Its rounding depends on its shape, and a score must not.
        rows, columns = np.divmod(np.flatnonzero(left @ right.T > self.threshold - 1e-4), max(1, len(right)))
        if above_diagonal:
            rows, columns = rows[rows < columns], columns[rows < columns]
        cosines = np.minimum(np.einsum("ij,ij->i", left[rows], right[columns], dtype=np.float64), 1.0)
        near = cosines > self.threshold
        return rows[near], columns[near], phi(cosines[near], self.cap)
