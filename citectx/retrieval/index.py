"""A paper as counts of terms in passages."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import count, repeat
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citectx.paper import Paper
from citectx.retrieval.lexicon import Indices, Lexicon, renumbered
from citectx.text.words import spaced_words

Matrix = NDArray[np.float64]
Vector = NDArray[np.float64]
T = TypeVar("T")


class Index:
    """What rankers know of a paper. A passage is a run of up to `window` sentences within one section.

    Attributes:
        spans: the first sentence of each passage, and the one after its last. Single sentences come first, in order.
        vocabulary: the column of each term; V in the formulas.
        sentence_counts, counts: f(w, d), with a row for each sentence and for each passage.
        lengths: the number of terms in each sentence.
        words, word_sentences: for each word of the paper, with a break after each sentence: its number in
            `lexicon`, and its sentence.
    """

    def __init__(self, paper: Paper, window: int = 1) -> None:
        self.paper, self.lexicon = paper, Lexicon.current()
        self.words = self.lexicon.numbers(spaced_words([each.text for each in paper.sentences]))
        self.word_sentences = np.cumsum(self.words == 0)
        terms = self.lexicon.term_of[self.words]
        kept = np.flatnonzero(terms)
        self._sentences = self.word_sentences[kept]
        self._terms, self._columns = renumbered(terms[kept])
        self._column_of = np.full(self._terms.max(initial=0) + 2, -1, np.int32)
        self._column_of[self._terms] = np.arange(len(self._terms))
        self.lengths: Vector = np.bincount(self._sentences, minlength=len(paper.sentences)).astype(np.float64)
        self.spans = _spans(paper, window)
        self._derived: dict[Hashable, Any] = {}

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        return dict(zip(map(self.lexicon.terms.__getitem__, self._terms.tolist()), count()))

    @cached_property
    def sentence_counts(self) -> sparse.csr_array:
        starts = np.concatenate([[0], np.cumsum(self.lengths, dtype=np.int64)])
        shape = (len(self.lengths), len(self._terms))
        matrix = sparse.csr_array((np.ones(len(self._columns)), self._columns.copy(), starts), shape)
        matrix.sum_duplicates()
        return matrix

    @property
    def counts(self) -> sparse.csr_array:
        return self.of_passages(self.sentence_counts)

    def counts_of(self, terms: Iterable[str]) -> Matrix:
        """The columns of `sentence_counts` for these terms, dense, with zeros for a term that the paper lacks."""
        wanted, places = renumbered(np.concatenate([[0], self.columns(terms) + 1]))
        slots = np.zeros(len(self._terms), np.int64)
        slots[wanted[1:] - 1] = np.arange(1, len(wanted))
        cells = self._sentences * len(wanted) + slots[self._columns]
        counts = (
            np.bincount(cells, minlength=len(self.lengths) * len(wanted)).reshape(-1, len(wanted)).astype(np.float64)
        )
        counts[:, 0] = 0
        return counts.T[places[1:]].T.astype(
            np.float64, copy=False
        )  # a word's column lies together, as scoring reads it

    def wording(self, start: int, end: int) -> list[str]:
        """The words at these places."""
        return [self.lexicon.spellings[number] for number in self.words[start:end].tolist()]

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def texts(self) -> list[str]:
        """The text of each passage."""
        return [self.text(passage) for passage in range(len(self))]

    def text(self, passage: int) -> str:
        start, end = self.spans[passage].tolist()
        return " ".join([sentence.text for sentence in self.paper.sentences[start:end]])

    def columns(self, terms: Iterable[str]) -> Indices:
        """The column of each term, or -1 for one that the paper lacks."""
        numbers = np.fromiter(map(self.lexicon.term_numbers.get, terms, repeat(0)), np.int64)
        return self._column_of.take(numbers, mode="clip").astype(np.int64)

    def of_passages(self, of_sentences: Any) -> Any:
        """Rows for sentences, summed into rows for passages."""
        if len(self) == len(self.paper.sentences):
            return of_sentences
        return self._membership @ of_sentences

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
