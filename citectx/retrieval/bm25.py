"""BM25, the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citectx.retrieval.explaining import same_word_matches, shared_out
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import NO_MATCH, Explanation, check_range


def inverse_frequency(passages_with_word: Vector, passages: int) -> Vector:
    """idf(w) = log(1 + (N − n_w + 0.5) / (n_w + 0.5)): Lucene's form, which is positive in the smallest collection."""
    return np.log1p((passages - passages_with_word + 0.5) / (passages_with_word + 0.5))


@dataclass(frozen=True)
class BM25:
    """score = Σ_i idf(q_i) · f(q_i, d) / (f(q_i, d) + k1 · (1 − b + b · |d| / mean |d|))"""

    k1: float = 0.6
    b: float = 0.3

    def __post_init__(self) -> None:
        check_range("k1", self.k1, 0, strict=True)
        check_range("b", self.b, 0, 1)

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        words = QueryWords.of(queries)
        scores = words.weights @ self._word_scores(index, words).T
        return np.where(scores > 0, scores, NO_MATCH)

    def explain(self, index: Index, query: Query, passage: int) -> Explanation:
        words = QueryWords.of([query])
        return shared_out(query, self._word_scores(index, words)[passage], same_word_matches(index, words, passage))

    def _word_scores(self, index: Index, words: QueryWords) -> Matrix:
        counts = index.of_passages(index.counts_of(words.terms))
        lengths = index.of_passages(index.lengths)
        sentences = len(index.paper.sentences)
        idf = inverse_frequency((counts[:sentences] > 0).sum(axis=0), sentences)
        saturation = self.k1 * (1 - self.b + self.b * lengths / max(lengths[:sentences].mean(), 1e-9))
        return idf * counts / (counts + saturation[:, None] + 1e-300)
