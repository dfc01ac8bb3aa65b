"""Finding an ontology's terms, words or phrases, in a paper."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import ontologies
from citectx.retrieval.index import Index
from citectx.text.words import abbreviation, form, term, words
from ontologies import Ontology

BUNDLED = Path(__file__).parent / "data" / "synonyms.tsv"

Phrase = tuple[str, ...]
"""The forms of a term's words, or an abbreviation on its own as "=CRF", which no form can equal."""


class Occurrence(NamedTuple):
    """A term at `index.words[start:end]`, and the words of its synonyms that it does not hold itself."""

    start: int
    end: int
    synonym_words: frozenset[str]


def phrase(text: str) -> Phrase:
    parts = words(text)
    if len(parts) == 1 and (short := abbreviation(parts[0])):
        return (f"={short}",)
    return tuple(map(form, parts)) if any(map(term, parts)) else ()


class Thesaurus:
    """Concepts prepared for matching: across inflection and case, but abbreviations exactly."""

    def __init__(self, concepts: Iterable[Sequence[str]]) -> None:
        self._concepts: dict[Phrase, list[Sequence[str]]] = defaultdict(list)
        self._longest: dict[str, int] = {}
        self._synonym_words: dict[Phrase, frozenset[str]] = {}
        for concept in map(_calmed, concepts):
            for key in filter(None, map(phrase, concept)):
                self._concepts[key].append(concept)
                self._longest[key[0]] = max(len(key), self._longest.get(key[0], 0))
        self._abbreviations = {key[1:] + plural for key in self._longest if key[0] == "=" for plural in ("", "s")}

    def occurrences(self, index: Index) -> Iterator[Occurrence]:
        """The longest term at each place, from left to right, and each abbreviation."""
        if not self._concepts:
            return
        forms = index.derived(form, lambda: tuple(map(form, index.words)))
        reached = 0
        for start in _places_of(self._longest, forms):
            for end in range(start + self._longest[forms[start]], start, -1) if start >= reached else ():
                if (key := forms[start:end]) in self._concepts:
                    reached = start + len(key)
                    yield Occurrence(start, reached, self._words_of_synonyms(key))
                    break
        for start in _places_of(self._abbreviations, index.words) if self._abbreviations else ():
            if (key := phrase(index.words[start])) in self._concepts:
                yield Occurrence(start, start + 1, self._words_of_synonyms(key))

    def _words_of_synonyms(self, key: Phrase) -> frozenset[str]:
        if key not in self._synonym_words:
            found: set[str] = set()
            for text in (text for concept in self._concepts[key] for text in concept):
                other = phrase(text)
                if other and other != key:
                    found.update(other if other[0][0] == "=" else filter(None, map(term, words(text))))
            own = {term(key[0][1:])} if key[0][0] == "=" else set(key)
            self._synonym_words[key] = frozenset(word for word in found if term_of(word) not in own)
        return self._synonym_words[key]


def _places_of(wanted: Container[str], sequence: Sequence[str]) -> Iterator[int]:
    return compress(count(), map(wanted.__contains__, sequence))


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
