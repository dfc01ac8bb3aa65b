"""Which part of a sentence a marker speaks for."""

import re
from collections.abc import Sequence

from citectx.errors import InputError
from citectx.text.characters import tidy
from citectx.text.markers import Marker, find_markers, strip_markers
from citectx.text.words import terms

_BETWEEN_GROUPED = re.compile(r"(?:[\s,;&()\[\]–-]|\b(?:and|or|see|also|e\.g\.|cf\.))*")


def own_clause(sentence: str, marker: str) -> tuple[str, str]:
    """The sentence and the marker's own clause, both without markers.

    A marker in brackets speaks for the words before it, back to the previous marker. One that is the subject
    (`Roe (2011) showed`) speaks for the words after it. Markers side by side share their clause.

    >>> own_clause("Zinc shortens colds [1], while sleep aids memory [2, 3].", "[3]")[1]
    ', while sleep aids memory.'
    """
    markers = [found for found in find_markers(sentence) if found.certain]
    own = _located(sentence, tidy(marker), markers)
    overlapping = [found for found in markers if found.start < own.end and own.start < found.end]
    own = overlapping[0] if overlapping else own._replace(certain=True)
    markers = markers if overlapping else sorted([*markers, own], key=lambda found: found.start)
    return _split(sentence, markers, own)


def clause_query(sentence: str, spans: Sequence[tuple[int, int]], own: int) -> tuple[str, str]:
    """`own_clause` for the marker at `spans[own]`, where a reader has found the sentence's markers.

    A span grows to the typed marker that it lies in, since a format may mark only the year. It may be empty.
    """
    typed = find_markers(sentence)
    markers = [
        next(
            (each._replace(certain=True) for each in typed if each.start <= start < end <= each.end),
            Marker(start, end, "key", narrative=sentence[start:end].startswith("@")),
        )
        for start, end in spans
    ]
    return _split(sentence, sorted(set(markers)), markers[own])


def _split(sentence: str, markers: list[Marker], own: Marker) -> tuple[str, str]:
    groups = _grouped(sentence, markers)
    place = next(number for number, group in enumerate(groups) if group.start <= own.start <= group.end)
    start = groups[place - 1].end if place else 0
    end = groups[place + 1].start if place + 1 < len(groups) else len(sentence)
    before, after = sentence[start : groups[place].start], sentence[groups[place].end : end]
    if place and groups[place - 1].narrative and groups[place].narrative:
        before = re.split(r"[;.] |, (?=\w)", before)[-1]
    if end < len(sentence) and not groups[place].narrative and terms(before):
        after = ""
    whole, clause = strip_markers(sentence, markers), strip_markers(f"{before} {after}", [])
    clause = clause.replace(" (", " ", 1) if clause.count("(") > clause.count(")") else clause
    return whole, clause if len(groups) > 1 and terms(clause) else whole


def _located(sentence: str, wanted: str, markers: list[Marker]) -> Marker:
    """The marker that the user means: `[4]` also finds `[3-5]`, and `Roe 2011` finds `Roe et al. (2011)`."""
    pieces = re.findall(r"\w+", wanted)
    for found in markers:
        if pieces and all(piece.isdecimal() and len(piece) < 9 and int(piece) in found.numbers for piece in pieces):
            return found
    if wanted and (start := sentence.find(wanted)) >= 0:
        return Marker(start, start + len(wanted), "key")
    for found in markers:
        if pieces and set(pieces) - {"et", "al", "and"} <= set(re.findall(r"\w+", sentence[found.start : found.end])):
            return found
    raise InputError(f"The marker {wanted!r} is not in the citation {sentence[:60]!r}. Give it as it is written there.")


def _grouped(sentence: str, markers: list[Marker]) -> list[Marker]:
    groups: list[Marker] = []
    for marker in markers:
        if groups and _BETWEEN_GROUPED.fullmatch(sentence, groups[-1].end, marker.start):
            groups[-1] = groups[-1]._replace(end=marker.end)
        else:
            groups.append(marker)
    return groups
