"""From text to terms. A term is the stem of a word that is no stop word."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

import Stemmer

from citectx.text.characters import RAISED_DIGITS, unaccented
from citectx.text.stopwords import STOP_WORDS

BREAK = "\x00"
"""The word that `spaced_words` puts after each text."""

_WORD = re.compile(rf"(?:[^\W_{RAISED_DIGITS}]|[\u0300-\u036f\u00ad])+")
_ASCII_BYTES = bytes(range(128))
_KEEP_WORD_BYTES = bytes(byte if byte > 127 or byte == 0 or chr(byte).isalnum() else 32 for byte in range(256))
_MEMO_SIZE = 200_000
_LONGEST_ABBREVIATION = 8


class _Stemmers(threading.local):
    """A Stemmer must not be shared between threads."""

    def __init__(self) -> None:
        self.stem: Callable[[str], str] = Stemmer.Stemmer("english", 0).stemWord


_per_thread = _Stemmers()


class Word(NamedTuple):
    text: str
    start: int
    end: int


class _Memo(dict[str, str]):
    """A function as a dictionary: looking words up through `map` is several times faster than `lru_cache`."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, key: str) -> str:
        if len(self) >= _MEMO_SIZE:
            self.clear()
        value = self[key] = self._function(key)
        return value


def _abbreviation(word: str) -> str:
    singular = word[:-1] if word.endswith("s") and not word[-2:-1].islower() else word
    capitals = sum(map(str.isupper, singular))
    is_short = len(singular) <= _LONGEST_ABBREVIATION
    return singular if is_short and capitals >= 2 and 2 * capitals >= sum(map(str.isalpha, singular)) else ""


def _term(word: str) -> str:
    short = "" if word[1:].islower() or word.isdigit() else _abbreviation(word)
    lower = (short or word).lower() if word.isascii() else unaccented(short or word).replace("\u00ad", "").lower()
    stem = _per_thread.stem(lower)
    # Folding would turn AIDS into "aid" and WHO into a stop word.
    if short and len(short) <= 4 and (lower in STOP_WORDS or stem != lower):
        return short
    return "" if lower in STOP_WORDS or (len(lower) < 2 and lower.isascii() and not lower.isdigit()) else stem


term: Callable[[str], str] = _Memo(_term).__getitem__
"""A word's term, or "" for a stop word: `Tumours` -> `tumour`, `CRFs` -> `crf`, `AIDS` -> `AIDS`."""

abbreviation: Callable[[str], str] = _Memo(_abbreviation).__getitem__
"""The singular of a word that is written like an abbreviation, else "": `CRFs` -> `CRF`."""


def form(word: str) -> str:
    """A word's term, or the stop word itself: what phrases are compared by, so that "vitamin A" is not "vitamin"."""
    return term(word) or word.lower()


def _calm(text: str) -> str:
    """A heading in capitals holds words, not abbreviations."""
    return text.lower() if text.isupper() and " " in text and len(text) > 12 else text


def _spaced(text: str) -> bytes:
    if not text.isascii():
        for character in set(text.encode("utf-8", "replace").translate(None, _ASCII_BYTES).decode()):
            if not _WORD.match(character):
                text = text.replace(character, " ")
    return text.encode("utf-8", "replace").translate(_KEEP_WORD_BYTES)


def words(text: str) -> list[str]:
    """The runs of letters and digits in a text."""
    return _spaced(_calm(text).replace(BREAK, " ")).decode().split()


def spaced_words(texts: Iterable[str]) -> bytes:
    """The words of many texts as UTF-8 with spaces between them, and BREAK after each text."""
    calmed = [_calm(text).replace(BREAK, " ") if text.isupper() or BREAK in text else text for text in texts]
    return _spaced(f" {BREAK} ".join([*calmed, ""]))


def located_words(text: str) -> list[Word]:
    """`words`, each with its place in the text."""
    shouted = _calm(text) is not text
    return [Word(found[0].lower() if shouted else found[0], *found.span()) for found in _WORD.finditer(text)]


def terms(text: str) -> list[str]:
    return [*filter(None, map(term, words(text)))]


def fingerprint(text: str) -> str:
    """Only the letters and digits, in lower case: equal for two printings of one title or name."""
    return "".join(filter(str.isalnum, unaccented(unicodedata.normalize("NFKC", text)).lower()))
