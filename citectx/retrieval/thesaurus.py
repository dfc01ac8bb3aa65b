"""Finding an ontology's terms, words or phrases, in a paper."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

import ontologies
from citectx.retrieval.index import Index
from citectx.retrieval.lexicon import Indices, Lexicon, renumbered
from citectx.text.words import abbreviation, form, term, words
from ontologies import Ontology

BUNDLED = Path(__file__).parent / "data" / "synonyms.tsv"
_FEW_WORDS = 150
_SINGLE, _SHORT, _FIRST, _SECOND = 1, 2, 4, 8  # a term itself, an abbreviation, a phrase's first or second word

Phrase = tuple[str, ...]
"""The forms of a term's words, or an abbreviation on its own as "=CRF", which no form can equal."""


class Occurrences(NamedTuple):
    """Terms found in a paper. Each lies at the word places [start, end), and is of one of the `kinds`.

    A kind is a set: the words of a term's synonyms that the term does not hold itself.
    """

    starts: Indices
    ends: Indices
    kind_numbers: Indices
    kinds: list[frozenset[str]]

    def __or__(self, other: "Occurrences") -> "Occurrences":
        """Terms that start at one place merge, so that no word counts twice for it."""
        if not len(other.starts):
            return self
        _, ours, theirs = np.intersect1d(self.starts, other.starts, assume_unique=True, return_indices=True)
        pairs, merged = np.unique(
            self.kind_numbers[ours] * len(other.kinds) + other.kind_numbers[theirs], return_inverse=True
        )
        numbers, ends, new = self.kind_numbers.copy(), self.ends.copy(), np.ones(len(other.starts), bool)
        numbers[ours], new[theirs] = len(self.kinds) + len(other.kinds) + merged, False
        ends[ours] = np.maximum(ends[ours], other.ends[theirs])
        return Occurrences(
            np.concatenate([self.starts, other.starts[new]]),
            np.concatenate([ends, other.ends[new]]),
            np.concatenate([numbers, other.kind_numbers[new] + len(self.kinds)]),
            self.kinds
            + other.kinds
            + [self.kinds[pair // len(other.kinds)] | other.kinds[pair % len(other.kinds)] for pair in pairs],
        )


def phrase(text: str) -> Phrase:
    parts = words(text)
    if len(parts) == 1 and (short := abbreviation(parts[0])):
        return (f"={short}",)
    return tuple(map(form, parts)) if any(map(term, parts)) else ()


class Thesaurus:
    """Concepts prepared for matching: across inflection and case, but abbreviations exactly."""

    def __init__(self, concepts: Iterable[Sequence[str]]) -> None:
        self._concepts: dict[Phrase, list[Sequence[str]]] = defaultdict(list)
        self._synonym_words: dict[Phrase, frozenset[str]] = {}
        for concept in map(_calmed, concepts):
            for key in filter(None, map(phrase, concept)):
                self._concepts[key].append(concept)
        single = {key[0] for key in self._concepts if len(key) == 1}
        self._abbreviations = {key[1:] + plural for key in single if key[0] == "=" for plural in ("", "s")}
        self._longest = {key[:2]: len(key) for key in sorted(self._concepts, key=len) if len(key) > 1}
        self._role_of = defaultdict(int, dict.fromkeys(single, _SINGLE))
        for first, second in self._longest:
            self._role_of[first] |= _FIRST
            self._role_of[second] |= _SECOND
        self._known: WeakKeyDictionary[Lexicon, NDArray[np.int8]] = WeakKeyDictionary()

    def occurrences(self, index: Index) -> Occurrences:
        """The longest term at each place, from left to right, and each abbreviation."""
        roles = self._roles(index)
        phrases = list(self._phrases(index, np.flatnonzero((roles[:-1] & _FIRST > 0) & (roles[1:] & _SECOND > 0))))
        for start, key in phrases:
            roles[start : start + len(key)] &= ~_SINGLE
        starts = np.flatnonzero(roles & (_SINGLE | _SHORT))
        cases, numbers = renumbered(index.words[starts] * 2 + (roles[starts] & _SINGLE))
        kinds = [self._kind(index.lexicon, case // 2, case % 2) for case in cases.tolist()]
        words = Occurrences(starts, starts + 1, numbers, kinds)
        starts, lengths = np.array([(start, len(key)) for start, key in phrases], np.int64).reshape(-1, 2).T
        keys = {key: number for number, key in enumerate(dict.fromkeys(key for _, key in phrases))}
        numbers = np.array([keys[key] for _, key in phrases], np.int64)
        return words | Occurrences(starts, starts + lengths, numbers, [*map(self._words_of_synonyms, keys)])

    def _roles(self, index: Index) -> NDArray[np.int8]:
        """What each word of the paper can be in a term, as bits. Each word of the lexicon is looked up once."""
        lexicon, role = index.lexicon, self._role_of.get
        if len(self._role_of) < _FEW_WORDS:
            # A paper's own few abbreviations: it is quicker to look up their words than the paper's.
            roles = np.zeros(len(lexicon.spellings), np.int8)
            for key, bits in self._role_of.items():
                roles[lexicon.with_form.get(key, [])] = bits
            roles[[number for short in self._abbreviations if (number := lexicon.number_of(short))]] |= _SHORT
            return roles[index.words]
        known = self._known.get(lexicon, np.zeros(0, np.int8))
        if len(known) < len(lexicon.spellings):
            known = self._known[lexicon] = np.concatenate([known, np.full(2 * len(lexicon.spellings), -1, np.int8)])
        new = np.unique(index.words[known[index.words] < 0]).tolist()
        known[new] = [
            role(lexicon.forms[word], 0) | _SHORT * (lexicon.spellings[word] in self._abbreviations) for word in new
        ]
        return known[index.words]

    def _phrases(self, index: Index, starts: Indices) -> Iterator[tuple[int, Phrase]]:
        forms, reached = index.lexicon.forms, 0
        for start, first, second in zip(
            starts.tolist(), index.words[starts].tolist(), index.words[starts + 1].tolist(), strict=True
        ):
            if start >= reached and (longest := self._longest.get((forms[first], forms[second]))):
                key = tuple(map(forms.__getitem__, index.words[start : start + longest].tolist()))
                while len(key) > 1 and key not in self._concepts:
                    key = key[:-1]
                if len(key) > 1:
                    reached = start + len(key)
                    yield start, key

    def _kind(self, lexicon: Lexicon, word: int, is_term: int) -> frozenset[str]:
        spelling = lexicon.spellings[word]
        kind = self._words_of_synonyms((lexicon.forms[word],)) if is_term else frozenset()
        return kind | self._words_of_synonyms(phrase(spelling)) if spelling in self._abbreviations else kind

    def _words_of_synonyms(self, key: Phrase) -> frozenset[str]:
        if key not in self._synonym_words:
            found: set[str] = set()
            for text in (text for concept in self._concepts.get(key, ()) for text in concept):
                other = phrase(text)
                if other and other != key:
                    found.update(other if other[0][0] == "=" else filter(None, map(term, words(text))))
            own = {term(key[0][1:])} if key[0][0] == "=" else set(key)
            self._synonym_words[key] = frozenset(word for word in found if term_of(word) not in own)
        return self._synonym_words[key]


def term_of(synonym_word: str) -> str:
    return term(synonym_word[1:]) if synonym_word[0] == "=" else synonym_word


def _calmed(concept: Sequence[str]) -> Sequence[str]:
    """In a table typed in capitals, FEVER is a word and not an abbreviation."""
    if all(map(str.isupper, concept)) and any(len(text) > 6 and text.replace(" ", "").isalpha() for text in concept):
        return [text.lower() if len(text) > 4 else text for text in concept]
    return concept


_prepared: WeakKeyDictionary[Ontology, Thesaurus] = WeakKeyDictionary()


def thesaurus_of(ontology: Ontology) -> Thesaurus:
    if ontology not in _prepared:
        _prepared[ontology] = Thesaurus(ontology.concepts)
    return _prepared[ontology]


@cache
def default_ontology() -> Ontology:
    """General scientific synonyms, and British and American spellings (a model-written table)."""
    return ontologies.load(BUNDLED)
