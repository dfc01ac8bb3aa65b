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
    other_columns: set[int] | None = None
    for row in _rows(lines, delimiter, strict=True):
        if other_columns is None and sum(bool(cell.strip()) for cell in row) > 1:
            # A header says which columns hold terms, and which ids or definitions.
            names_terms = [bool(_HEADING.fullmatch(cell.strip())) for cell in row]
            is_header = sum(names_terms) > 1
            other_columns = {
                place for place, cell in enumerate(row) if is_header and cell.strip() and not names_terms[place]
            }
            if is_header:
                continue
        cells = (cell for place, cell in enumerate(row) if place not in (other_columns or ()))
        # Exports list several synonyms in one cell, as in `pyrexia|febrility`.
        yield [Label(term) for cell in cells for term in cell.split("|")]


def _rows(lines: list[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    padded_quotes_closed = (re.sub(r'" +(?=[\t;,|]|$)', '"', line) + "\n" for line in lines)
    return csv.reader(
        padded_quotes_closed, delimiter=delimiter, skipinitialspace=True, strict=strict and delimiter != "\t"
    )
