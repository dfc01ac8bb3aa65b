"""Papers for a data set, one at a time: from a folder, or from JSON Lines."""

import csv
import json
import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from citectx.errors import InputError
from citectx.files import lines_of, read_text
from citectx.library.graph import cited_by, mentions
from citectx.library.library import Library
from citectx.paper import ABSTRACT, TITLE, Paper
from citectx.parallel import Progress
from citectx.readers.assembly import assemble
from citectx.readers.draft import Draft
from citectx.readers.s2orc import is_s2orc, read_s2orc
from citectx.text.characters import tidy
from citectx.text.identifiers import find_year
from citectx.text.words import fingerprint
from paperformer.data.records import LAST_EARLY_AGE

Warn = Callable[[str], None]
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[.,\s]\d{3})+")
_TELLING_TITLE = 20  # letters


class Cite(NamedTuple):
    """A reference by the names that it may go by, and the sentences that cite it."""

    names: list[str]
    sentences: list[str]


@dataclass(frozen=True)
class Entry:
    """`citations`, `early` and `early_sentences` are set where the source has counted already."""

    id: str
    where: str
    paper: Paper
    cites: list[Cite] = field(default_factory=list)
    citations: float | None = None
    early: int | None = None
    early_sentences: list[str] | None = None
    window: int | None = None

    @property
    def names(self) -> list[str]:
        return names_of(self.id, self.paper.doi, self.paper.title)


def names_of(identifier: object, doi: str | None, title: str) -> list[str]:
    letters = fingerprint(title)
    return [
        f"{kind}:{name}"
        for kind, name in (("id", identifier), ("doi", doi), ("title", letters * (len(letters) >= _TELLING_TITLE)))
        if name
    ]


def entries_of(source: Path, warn: Warn, workers: int, progress: Progress) -> Iterator[Entry]:
    files = sorted(source.glob("*.jsonl*")) if source.is_dir() else [source]
    if not files:
        yield from _of_folder(source, warn, workers, progress)
    for file in files:
        for number, line in lines_of(file):
            try:
                yield _of_row(json.loads(line), f"{file}, line {number}", f"{file.name}:{number}")
            except InputError as error:
                warn(str(error))
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
                warn(f"{file}, line {number} is not a paper's row ({type(error).__name__}: {str(error)[:60]}).")


def _of_folder(folder: Path, warn: Warn, workers: int, progress: Progress) -> Iterator[Entry]:
    library = Library(folder, workers, progress)

    def name(path: Path) -> str:
        return path.relative_to(library.folder).as_posix()

    for card in library.cards:
        entry = library.entry(card)
        if paper := entry.paper:
            cites = [
                Cite([f"id:{name(other.path)}"], [each.citation for each in mentions(paper, reference)])
                for other, reference in cited_by(paper, library)
            ]
            yield Entry(name(card.path), str(card.path), paper, cites)
        else:
            warn(entry.error or "")


def _of_row(row: Mapping[str, Any], where: str, fallback_id: str) -> Entry:
    """A row of S2ORC, or one with plain fields as the virology set has them."""
    name = str(row.get("id") or row.get("paper_id") or row.get("corpusid") or fallback_id)
    if is_s2orc(row):
        paper = assemble(read_s2orc(row, where), where)
        parses = [row, *(part for key, part in row.items() if key.endswith("_parse") and part)]
        links = {
            key: entry.get("link") or entry.get("links")
            for parse in parses
            for key, entry in (parse.get("bib_entries") or {}).items()
        }
        cites = [
            Cite(
                names_of(links.get(each.key), each.doi, each.title),
                [mention.citation for mention in mentions(paper, each)],
            )
            for each in paper.references
        ]
    else:
        paper = assemble(_draft(row), where)
        cites = [Cite([f"id:{each['id']}"], [each["sentence"]]) for each in row.get("cites") or []]
    cites += [Cite([f"id:{other}"], []) for other in row.get("outbound_citations") or []]
    if all(sentence.section == TITLE for sentence in paper.sentences):
        raise InputError(f"{where} has no text.")
    entry = Entry(name, where, paper, cites)
    if "citations" not in row:
        return entry
    entry, by_age = replace(entry, citations=checked_count(row["citations"], where)), row.get("citations_by_age")
    if not by_age:
        return entry
    # Later citations would give the label away, so they are dropped here, at the door.
    early = [
        each["sentence"]
        for each in row.get("citing") or []
        if paper.year and each["year"] - paper.year <= LAST_EARLY_AGE
    ]
    return replace(entry, early=sum(by_age[: LAST_EARLY_AGE + 1]), early_sentences=early, window=len(by_age))


def _draft(row: Mapping[str, Any]) -> Draft:
    draft = Draft(row.get("title") or "", year=find_year(row.get("year")), doi=row.get("doi"))
    sections = [each for each in row.get("sections") or [] if isinstance(each, dict)]
    parts = [
        (ABSTRACT, row.get("abstract")),
        *((each.get("heading") or "", each["text"]) for each in sections),
        ("", row.get("text")),
    ]
    for section, text in [*parts, *(("", sentence) for sentence in row.get("sentences") or [])]:
        for paragraph in (text or "").split("\n"):
            draft.new_block(section).add(paragraph)
    return draft


def checked_count(value: Any, where: str) -> float:
    try:
        # A count is whole, so "1.200" and "1,200" can only mean twelve hundred.
        count = float(
            re.sub(r"\D", "", value) if _THOUSANDS.fullmatch(str(value)) and isinstance(value, str) else value
        )
    except (TypeError, ValueError):
        count = math.nan
    if not 0 <= count < math.inf or count % 1:
        raise InputError(f"{where} has the count {value!r}; a count is a whole number, and not negative.")
    return count


def read_counts(path: Path, warn: Warn) -> dict[str, tuple[float, int | None]]:
    """{a paper's name in lower case: (count, year)} from a table with the columns id, citations and optionally year."""
    lines = read_text(path).split("\n")
    start = next(
        (
            number
            for number, line in enumerate(lines[:20])
            if any(word in line.lower() for word in ("citation", "count", "cited"))
            and any(mark in line for mark in ",;\t")
        ),
        0,
    )
    rows = csv.reader(lines[start:], delimiter=max(",;\t", key=lines[start].count), skipinitialspace=True)
    header = [cell.strip().lower() for cell in next(rows, [])]

    def column(*names: str) -> int | None:
        return next((header.index(name) for name in names if name in header), None)

    name, count, year = (
        column("id", "paper_id", "file", "paper", "doi", "title"),
        column("citations", "count", "citation_count", "cited by", "times cited"),
        column("year"),
    )
    if name is None or count is None:
        raise InputError(f"{path} needs a header with the columns id (or file, doi, title) and citations.")
    counts: dict[str, tuple[float, int | None]] = {}
    for row in rows:
        cells = [tidy(cell) for cell in row] + [""] * len(header)
        where = f"{path}, line {start + rows.line_num}"
        try:
            if cells[name] and cells[name].lower() in counts:
                raise InputError(f"{where} repeats {cells[name]}.")
            if any(cells):
                counts[cells[name].lower()] = (
                    checked_count(cells[count], where),
                    None if year is None else find_year(cells[year]),
                )
        except InputError as error:
            warn(str(error))
    return counts
