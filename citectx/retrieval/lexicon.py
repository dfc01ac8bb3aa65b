"""Words as numbers, without a Python object for each word of a paper. This is where indexing gets its speed."""

import threading

import numpy as np
from numpy.typing import NDArray

from citectx.text.words import BREAK, form, term

Indices = NDArray[np.int64]

_SLOT_BITS = 18
_MOST_WORDS = 300_000
_KEEP_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F], np.uint64)
_per_thread = threading.local()


class Lexicon:
    """Every word seen so far, with its term and form. No result depends on the numbers that they get."""

    def __init__(self) -> None:
        self.spellings, self.forms, self.terms = [BREAK], [BREAK], [""]
        self.term_numbers = {"": 0}
        self.with_form: dict[str, list[int]] = {}
        self.term_of = np.zeros(1024, np.int64)
        self._numbers = {BREAK.encode(): 0}
        # A table in front of `_numbers` that numpy can look up: a word's first 16 bytes, and its number plus 1.
        self._slots = np.zeros((1 << _SLOT_BITS, 3), np.uint64)

    @classmethod
    def current(cls) -> "Lexicon":
        """This thread's lexicon. A full one is replaced, so memory stays flat over a corpus."""
        if not hasattr(_per_thread, "lexicon") or len(_per_thread.lexicon.spellings) > _MOST_WORDS:
            _per_thread.lexicon = cls()
        return _per_thread.lexicon

    def numbers(self, spaced: bytes) -> Indices:
        """The number of each word in UTF-8 text that has only words and spaces."""
        padded = b" " + spaced + b" " * 16
        is_space = np.frombuffer(padded, np.uint8) == 32
        edges = np.flatnonzero(is_space[:-1] != is_space[1:]) + 1
        starts, ends = edges[::2], edges[1::2]
        sizes = ends - starts
        eight_bytes = np.ndarray(len(padded) - 7, "<u8", padded, strides=(1,))
        head = eight_bytes[starts] & _KEEP_BYTES.take(sizes, mode="clip")
        tail = eight_bytes[starts + 8] & _KEEP_BYTES.take(sizes - 8, mode="clip")
        slots = ((head * _MIXERS[0] + tail * _MIXERS[1]) >> np.uint64(64 - _SLOT_BITS)).astype(np.int64)
        held = self._slots.take(slots, axis=0)
        numbers = held[:, 2].astype(np.int64) - 1
        missed = np.flatnonzero((held[:, 0] != head) | (held[:, 1] != tail) | (numbers < 0) | (sizes > 16))
        known = self._numbers.get
        words = [padded[start:end] for start, end in zip(starts[missed].tolist(), ends[missed].tolist(), strict=True)]
        numbers[missed] = [known(word) or self._number(word) for word in words]
        new = missed[sizes[missed] <= 16]
        self._slots[slots[new]] = np.column_stack([head[new], tail[new], numbers[new].astype(np.uint64) + np.uint64(1)])
        return numbers

    def number_of(self, spelling: str) -> int | None:
        return self._numbers.get(spelling.encode())

    def _number(self, word: bytes) -> int:
        number = self._numbers.setdefault(word, len(self.spellings))
        if number == len(self.spellings):
            self.spellings.append(spelling := word.decode())
            key = term(spelling)
            self.forms.append(key or form(spelling))
            self.with_form.setdefault(self.forms[-1], []).append(number)
            if key not in self.term_numbers:
                self.term_numbers[key] = len(self.terms)
                self.terms.append(key)
            if number == len(self.term_of):
                self.term_of = np.concatenate([self.term_of, np.zeros_like(self.term_of)])
            self.term_of[number] = self.term_numbers[key]
        return number


def renumbered(numbers: Indices) -> tuple[Indices, Indices]:
    """The distinct numbers in order of first appearance, and the place of each number among them."""
    first = np.empty(numbers.max(initial=0) + 1, np.int64)
    first[numbers] = len(numbers)
    places = np.arange(len(numbers))
    np.minimum.at(first, numbers, places)
    distinct = numbers[first[numbers] == places]
    first[distinct] = places[: len(distinct)]
    return distinct, first[numbers]
