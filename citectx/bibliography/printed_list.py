"""A printed reference list, split into its entries."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from citectx.bibliography.entries import Bibliography, free_key
from citectx.bibliography.printed_entry import parse_entry, starts_with_author
from citectx.text.characters import lowered, tidy
from citectx.text.hyphens import LineJoiner
from citectx.text.identifiers import YEAR

_NUMBER = re.compile(
    r"\[ ?(\d{1,4}) ?\]\.? ?|\(?(\d{1,4})(?:[.)](?!\d)| (?=[^\W\d_a-z]|v[ao]n |de )|(?=[A-Z][a-z]))\s*"
)
_LABEL = re.compile(r"\[([^\W\d_][^\[\]]{1,40})\] ?")
_DITTO = re.compile(r"^[—–_-]{2,}")
_MOST_SKIPPED = 3


class PrintedLine(NamedTuple):
    """`opens` says whether the layout starts an entry here, and is None where the layout does not tell."""

    text: str
    opens: bool | None = None


def parse_list(lines: Sequence[PrintedLine], joiner: LineJoiner | None = None) -> Bibliography:
    """Entries have their number or label as key, or else one made of author and year."""
    lines = [line for line in lines if line.text]
    joiner = joiner or LineJoiner(line.text for line in lines)
    starts = _numbered(lines) or _labelled(lines) or dict.fromkeys(_unlabelled(lines), ("", 0))
    starts = dict(sorted(({0: ("", 0)} | starts).items())) if lines else {}
    bibliography, taken = Bibliography(), set[str]()
    for (first, (label, skip)), end in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=False):
        texts = [lines[first].text[skip:], *(line.text for line in lines[first + 1 : end])]
        raw = tidy("".join([*map(joiner.continued, texts, texts[1:]), texts[-1]]))
        previous = bibliography.references[-1].authors if bibliography.references else ()
        reference = replace(parse_entry(_DITTO.sub("Ditto, A.", raw)), raw=raw)
        reference = replace(reference, authors=previous) if _DITTO.match(raw) else reference
        bibliography.references.append(replace(reference, key=label or free_key(reference, taken)))
        if not (reference.doi or reference.arxiv or (reference.title and (reference.authors or reference.year))):
            bibliography.problems.append(
                f"Reference {bibliography.references[-1].key} could not be read as authors, year and "
                f"title: {raw[:80]!r}"
            )
    return bibliography


def _numbered(lines: Sequence[PrintedLine]) -> dict[int, tuple[str, int]]:
    """Lines that begin with 1, 2, 3 and so on, with each number and its length. A few may be missing."""
    found = {place: match for place, line in enumerate(lines) if (match := _NUMBER.match(lowered(line.text[:30])))}
    is_bracketed = sum(bool(match[1]) for match in found.values()) > len(found) / 3
    values = [(place, int(match[1] or match[2])) for place, match in found.items() if bool(match[1]) == is_bracketed]
    starts: dict[int, tuple[str, int]] = {}
    last = 0
    for number, (place, value) in enumerate(values):
        is_next_ahead = any(ahead == last + 1 for _, ahead in values[number + 1 : number + 4])
        is_opening = not starts and place < 3 and (is_bracketed or value <= _MOST_SKIPPED)
        if value == last + 1 or (
            value > last and not is_next_ahead and (is_bracketed or is_opening or value <= last + _MOST_SKIPPED)
        ):
            starts[place], last = (str(value), found[place].end()), value
    return starts if starts and min(starts) < 4 and len(starts) >= len(lines) / 12 else {}


def _labelled(lines: Sequence[PrintedLine]) -> dict[int, tuple[str, int]]:
    starts = {place: (match[1], match.end()) for place, line in enumerate(lines) if (match := _LABEL.match(line.text))}
    return starts if 0 in starts else {}


def _unlabelled(lines: Sequence[PrintedLine]) -> list[int]:
    starts, has_year = [], True
    for place, (text, opens) in enumerate(lines):
        if opens is None:
            ahead = " ".join(line.text for line in lines[place : place + 3])
            is_closed = place == 0 or not re.search(r"(?:[,:-]|\b(?:and|In|[A-Z]\.))$", lines[place - 1].text)
            opens = (
                has_year
                and is_closed
                and starts_with_author(ahead)
                and bool(parse_entry(ahead).year)
                and not text.startswith("In ")
            )
        if opens:
            starts.append(place)
        has_year = bool(YEAR.search(text)) or (has_year and not opens)
    return starts
