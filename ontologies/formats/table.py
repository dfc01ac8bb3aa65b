"""CSV and TSV: each row lists the terms of one concept."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ontologies.labels import Concept, Label
from ontologies.source import read_text

_HEADING = re.compile(
    r"(?:(?:preferred|primary|alt(?:ernative|ernate)?|canonical)[ _]?)?"
    r"(?:term|synonym|label|name|word|concept|variant|alias(?:es)?|abbreviation|preferred|canonical)s?[ _]?\d*",
    re.IGNORECASE,
)


def read(path: Path) -> Iterator[Concept]:
    lines = [line for line in read_text(path).split("\n") if line.strip() and not line.startswith(("#", "sep="))]
    delimiter = max("\t;,|", key=lambda mark: sum(len(row) > 1 for row in _rows(lines[:500], mark, strict=False)))
    is_first = True
    for row in _rows(lines, delimiter, strict=True):
        # Exports list several synonyms in one cell, as in `pyrexia|febrility`.
        cells = [term.strip() for cell in row for term in cell.split("|") if term.strip()]
        if len(cells) > 1:
            if not (is_first and all(map(_HEADING.fullmatch, cells))):
                yield [Label(cell) for cell in cells]
            is_first = False


def _rows(lines: list[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    padded_quotes_closed = (re.sub(r'" +(?=[\t;,|]|$)', '"', line) for line in lines)
    return csv.reader(
        padded_quotes_closed, delimiter=delimiter, skipinitialspace=True, strict=strict and delimiter != "\t"
    )
