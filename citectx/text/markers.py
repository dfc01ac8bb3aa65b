"""Citation markers: `[2, 5-7]`, `(4)`, superscripts, author-year forms and source commands."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from citectx import limits
from citectx.text.characters import RAISED_DIGITS, lowered
from citectx.text.stopwords import STOP_WORDS

Style = Literal["bracket", "parenthesis", "superscript", "author-year", "key"]

# Model-written word lists.
PARTICLES = "van von der den de del della di da dos du la le el ter ten bin".split()
NOT_NAMES = STOP_WORDS - {"he", "do", "an", "so", "you", "her", "may", "more", "most", "per", "who", "can", "us"} | set(
    """recently finally similarly following see table figure section first second third later previously unlike like
    specifically additionally instead given using january february march april june july august september october
    november december""".split()
)

_DASH = "[-‐‑‒–—−⁻]{1,2}"
_NUMBERS = rf"\d{{1,4}}(?: ?(?:[,;]|{_DASH}|,? and) ?\d{{1,4}}){{0,60}}"
_LOCATOR = (
    r"(?:[,:] ?(?:pp?\.|[Cc]h(?:ap(?:ter)?)?\b|[Ss]ec(?:t(?:ion)?)?\b|Th(?:m|eorem)|Lemma|Fig|Table|Eq"
    r"|§)[^\[\]();]{0,20})?"
)
_ONE_BRACKET = rf"\[ ?(?:(?:see|e\.g\.|cf\.|[Rr]efs?\.),? )?({_NUMBERS}){_LOCATOR} ?\]"
_BRACKET = re.compile(rf"{_ONE_BRACKET}(?: ?{_DASH} ?\[(\d{{1,4}})\])?")
_PARENTHESIS = re.compile(rf"\((?<![\w)]\() ?(?!\d{{4}})({_NUMBERS}) ?\)")
_RAISED = rf"[{RAISED_DIGITS}]{{1,3}}"
_SUPERSCRIPT = re.compile(
    rf"(?<![{RAISED_DIGITS}⁻]){_RAISED}(?: ?(?:[,˒]|{_DASH}) ?{_RAISED}){{0,60}}(?![{RAISED_DIGITS}])"
)
_ANY_RAISED = re.compile(_RAISED)
_KEY = re.compile(
    r"<\|\w{1,20}\|>|~?\\[A-Za-z]{0,12}cite[a-z]{0,12}\*?(?:\[[^\]]{0,80}\]){0,2}\{[^{}]{0,500}\}"
    r"|\[[^\[\]@]{0,40}(?<!\w)@[^\[\]]{1,500}\]|(?<![\w\[])@[A-Za-z](?:[\w:-]{0,80}\w)?"
)

_PARTICLE = f"(?:(?i:{'|'.join(PARTICLES)}) |d['’])"
# Beginning with the capital, and not with a look-behind, lets the regex engine skip ahead to candidates.
_SURNAME = r"[A-ZÀ-ÖØ-ÞĀ-ſ](?<![\w-].)[a-zA-ZÀ-ÖØ-öø-ɏ]{0,30}+(?:[-'’][a-zA-ZÀ-ÖØ-öø-ɏ]{2,30}+){0,2}+"
_NAME = rf"{_PARTICLE}{{0,2}}{_SURNAME}"
_OTHERS = r",? (?:et\.? ?al\b\.?|and (?:colleagues|co-?workers))"
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?(?!\w)"
_YEARS = rf"{_YEAR}(?: ?[,;] ?(?:{_YEAR}|(?<=[a-z],)[a-z](?=[,;)\]])|(?<=[a-z], )[a-z](?=[,;)\]]))){{0,12}}"
_AUTHOR_YEAR = re.compile(
    rf"(?P<names>{_SURNAME}(?:(?:, {_NAME}){{0,5}},? (?:and|&) {_NAME})?)(?P<others>{_OTHERS})?(?:['’]s?)?"
    rf" ?,? ?(?P<opening>[(\[] ?)?(?P<years>{_YEARS})"
    r"(?:(?:[,:] ?(?:pp?\. ?)?\d{1,4}(?:[-–]\d{1,4})?)? ?(?P<closing>[)\];,]|$))?"
)
_PARTICLES_BEFORE = re.compile(rf"\b{_PARTICLE}{{1,2}}$")
_AUTHORS_ALONE = re.compile(rf"{_SURNAME}{_OTHERS}(?:['’]s)?")
_NAME_ALONE = re.compile(rf"\b(?!and ){_NAME}")
_LEFT_OVER = re.compile(r"[(\[](?:[\s,;:.–-]++|and\b|see\b|also\b|e\.g|cf\b){0,80}+[)\]]")
_BEFORE_POWER = re.compile(r"(?:\d|(?<![^\W\d_])(?:[^\W\d_]|[kcmnμµ]m|ft|sin|cos|log|[Cc]hi))$")


class Marker(NamedTuple):
    """A marker's place in its text and what it says: numbers, or authors and years."""

    start: int
    end: int
    style: Style
    numbers: tuple[int, ...] = ()
    authors: tuple[str, ...] = ()
    years: tuple[str, ...] = ()
    et_al: bool = False
    narrative: bool = False
    """The authors are part of the sentence: `Roe (2011) showed`."""
    certain: bool = True
    """False for `Roe 2011` outside brackets, which could as well be `SemEval 2011`."""


def find_markers(text: str) -> list[Marker]:
    """Everything in a sentence that looks like a marker, in any style, in order and without overlaps."""
    found = [*author_year_markers(text), *numeric_markers(text)]
    if "@" in text or "\\" in text or "<|" in text:
        found += [
            Marker(*key.span(), "key", narrative=key[0].startswith(("@", "\\citet", "\\textcite")))
            for key in _KEY.finditer(text)
        ]
    if len(found) < 2:
        return found
    markers: list[Marker] = []
    for marker in sorted(found, key=lambda marker: (marker.start, -marker.end)):
        if not markers or marker.start >= markers[-1].end:
            markers.append(marker)
    return markers


def numeric_markers(text: str) -> Iterator[Marker]:
    for found in _BRACKET.finditer(text) if "[" in text else ():
        if numbers := expand(f"{found[1]}-{found[2]}" if found[2] else found[1]):
            yield Marker(*found.span(), "bracket", numbers)
    for found in _PARENTHESIS.finditer(text) if "(" in text else ():
        if (numbers := expand(found[1])) and max(numbers) < 1000:
            yield Marker(*found.span(), "parenthesis", numbers)
    for found in () if text.isascii() or not _ANY_RAISED.search(text) else _SUPERSCRIPT.finditer(text):
        is_isotope = text[found.end() : found.end() + 1].isalpha() or text.startswith(("+", "⁺", "−"), found.end())
        is_power = _BEFORE_POWER.search(text, max(0, found.start() - 4), found.start())
        if found.start() and not is_isotope and (numbers := expand(lowered(found[0]))):
            yield Marker(*found.span(), "superscript", numbers, certain=not is_power or len(numbers) > 1)


def expand(listed: str) -> tuple[int, ...]:
    """`2, 5-7` -> (2, 5, 6, 7). Empty for what cannot be a list of references, such as `0, 1` or `9-3`."""
    numbers: list[int] = []
    for first, last in re.findall(rf"(\d{{1,4}})(?: ?{_DASH} ?(\d{{1,4}}))?", listed):
        low, high = int(first), int(last or first)
        if first.startswith("0") or not 0 <= high - low <= limits.MARKER_RANGE:
            return ()
        numbers += range(low, high + 1)
    return tuple(dict.fromkeys(numbers))


def author_year_markers(text: str) -> Iterator[Marker]:
    """One marker for each group of authors, so `(Roe, 2004a,b; Ash and Elm, 2001)` gives two."""
    for found in _AUTHOR_YEAR.finditer(text):
        start, names = found.start(), found["names"]
        authors = _NAME_ALONE.findall(names) if " " in names else [names]
        while authors and authors[0].lower() in NOT_NAMES:
            start += len(authors.pop(0))
            start = text.index(authors[0], start) if authors else start
        if not authors:
            continue
        is_after_word = text[start - 2 : start - 1].isalpha()
        if is_after_word and (particles := _PARTICLES_BEFORE.search(text, max(0, start - 10), start)):
            start, authors[0] = particles.start(), particles[0] + authors[0]
        lead = text[max(0, start - 600) : start]
        enclosed = max(lead.rfind("("), lead.rfind("[")) > max(lead.rfind(")"), lead.rfind("]"))
        opened, closing, et_al = bool(found["opening"]), found["closing"], bool(found["others"])
        is_closed = opened and closing in (")", "]")
        certain = et_al or is_closed or (closing is not None and enclosed and not authors[0].isupper())
        end = found.end() if is_closed else found.end("years")
        yield Marker(
            start,
            end,
            "author-year",
            (),
            tuple(authors),
            _spelled_out(found["years"]),
            et_al,
            opened or not enclosed,
            certain,
        )


def _spelled_out(listed: str) -> tuple[str, ...]:
    """`2004a,b` -> (`2004a`, `2004b`)."""
    if listed.isalnum():
        return (listed,)
    years: list[str] = []
    for part in re.findall(r"\w+", listed):
        years.append(years[-1][:4] + part if part.isalpha() else part)
    return tuple(years)


def strip_markers(text: str, markers: list[Marker] | None = None) -> str:
    """The sentence without its markers and cited authors' names, which are noise in a query."""
    pieces, position = [], 0
    for marker in find_markers(text) if markers is None else markers:
        if marker.certain:
            pieces.append(text[position : marker.start])
            position = marker.end
    text = " ".join([*pieces, text[position:]])
    if " et " in text or " et." in text or " etal" in text or " and co" in text:
        text = _AUTHORS_ALONE.sub(" ", text)
    return " ".join(_LEFT_OVER.sub(" ", text).split()).replace(" .", ".").replace(" ,", ",")
