"""A paper as counts of terms in passages."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citectx.paper import Paper
from citectx.text.words import BREAK, term, words_of_all

Matrix = NDArray[np.float64]
Vector = NDArray[np.float64]
Indices = NDArray[np.int64]
T = TypeVar("T")


class Index:
    """What rankers know of a paper. A passage is a run of up to `window` sentences within one section.

    Attributes:
        spans: the first sentence of each passage, and the one after its last. Single sentences come first, in order.
        vocabulary: the column of each term; V in the formulas.
        sentence_counts, counts: f(w, d), with a row for each sentence and for each passage.
        words: every word of the paper, with BREAK after each sentence.
        word_columns, word_sentences: each word's column (negative for a stop word) and sentence.
    """

    def __init__(self, paper: Paper, window: int = 1) -> None:
        self.paper = paper
        self.words = words_of_all(sentence.text for sentence in paper.sentences)
        terms = list(map(term, self.words))
        columns = dict.fromkeys([BREAK, "", *terms])
        self.vocabulary: dict[str, int] = dict(zip(columns, range(-2, len(columns)), strict=False))
        self.word_columns = np.fromiter(map(self.vocabulary.__getitem__, terms), np.int64, len(terms))
        del self.vocabulary[BREAK], self.vocabulary[""]
        self.word_sentences = np.cumsum(self.word_columns == -2)
        kept = self.word_columns >= 0
        self.sentence_counts = sparse.csc_array(
            (np.ones(kept.sum()), (self.word_sentences[kept], self.word_columns[kept])),
            shape=(len(paper.sentences), len(self.vocabulary)),
        )
        self.spans = _spans(paper, window)
        self.counts = self.of_passages(self.sentence_counts)
        self._derived: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def texts(self) -> list[str]:
        """The text of each passage."""
        return [self.text(passage) for passage in range(len(self))]

    def text(self, passage: int) -> str:
        start, end = self.spans[passage]
        return " ".join(sentence.text for sentence in self.paper.sentences[start:end])

    def columns(self, terms: Iterable[str]) -> Indices:
        """The column of each term, or -1 for one that the paper lacks."""
        return np.array([self.vocabulary.get(key, -1) for key in terms], dtype=np.int64)

    def of_passages(self, of_sentences: Any) -> Any:
        """Rows for sentences, summed into rows for passages."""
        if len(self) == len(self.paper.sentences):
            return of_sentences
        summed = self._membership @ of_sentences
        return summed.tocsc() if sparse.issparse(summed) else summed

    def derived(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Something that a ranker works out once for this paper."""
        if key not in self._derived:
            self._derived[key] = compute()
        return self._derived[key]

    @cached_property
    def _membership(self) -> sparse.csr_array:
        sizes = self.spans[:, 1] - self.spans[:, 0]
        members = np.concatenate([np.arange(start, end) for start, end in self.spans])
        return sparse.csr_array((np.ones(len(members)), members, np.r_[0, np.cumsum(sizes)]))


def take_columns(matrix: sparse.csc_array, columns: Indices) -> Matrix:
    """Those columns as a dense matrix, with zeros for the column -1."""
    taken = np.zeros((matrix.shape[0], len(columns)))
    taken[:, columns >= 0] = matrix[:, columns[columns >= 0]].toarray()
    return taken


def _spans(paper: Paper, window: int) -> Indices:
    starts = np.arange(len(paper.sentences))
    spans = [np.column_stack([starts, starts + 1])]
    if window > 1:
        places = [(sentence.section, sentence.kind) for sentence in paper.sentences]
        stretch = np.cumsum([place != before for before, place in zip([None, *places], places, strict=False)])
        for size in range(2, min(window, len(starts)) + 1):
            within = np.flatnonzero(stretch[: 1 - size] == stretch[size - 1 :])
            spans.append(np.column_stack([within, within + size]))
    return np.concatenate(spans)
