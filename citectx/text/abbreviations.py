"""Abbreviations that a text defines, by the method of Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator

from citectx.text.stopwords import STOP_WORDS

_IN_BRACKETS = re.compile(r"\((?=[^()]{0,80}[A-Z]|(?<=[A-Zs] \())([^();,]{2,80})[);,]")
_SHORT_FORM = re.compile(r"(?=(?:.*[A-Z]){2})[^\W_][\w-]{1,11}")
_CLAUSE_END = re.compile(r"[.;:()\[\]]\s")


def defined_abbreviations(text: str) -> Iterator[tuple[str, str]]:
    """(short, long) for `conditional random fields (CRFs)` and for `CRFs (conditional random fields)`."""
    for found in _IN_BRACKETS.finditer(text):
        inside, before = found[1].strip(), text[max(0, found.start() - 160) : found.start()]
        if _SHORT_FORM.fullmatch(inside):
            if long := _long_form(inside, _CLAUSE_END.split(before)[-1]):
                yield inside, long
        elif _SHORT_FORM.fullmatch(short := before.rstrip().rpartition(" ")[2]) and _long_form(short, inside) == inside:
            yield short, inside


def _long_form(short: str, text: str) -> str | None:
    """The shortest end of the text that holds the abbreviation's characters in order, the first at a word's start."""
    characters = [character for character in short.removesuffix("s").lower() if character.isalnum()]
    candidate = " ".join(text.split()[-min(len(characters) + 5, 2 * len(characters)) :])
    place = len(candidate)
    for number, character in reversed(list(enumerate(characters))):
        place -= 1
        while place >= 0 and (
            candidate[place].lower() != character or (number == 0 and place > 0 and candidate[place - 1].isalnum())
        ):
            place -= 1
        if place < 0:
            return None
    long = candidate[place:].strip("\"'“”‘’,")
    if len(long) <= len(short) + 1 or short in long.split() or long.split()[0].lower() in STOP_WORDS:
        return None
    return long
