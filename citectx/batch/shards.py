"""Rows grouped by cited paper. SQLite sorts them on disk, so memory stays flat whatever their number and order."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from citectx.batch.rows import rows_of
from citectx.errors import InputError
from citectx.library.folder import paper_files
from citectx.parallel import Progress

# A shard is full at either of these. Changing them changes which rows a part holds, so it needs a new format version.
SHARD_ROWS, SHARD_PAPERS = 1000, 32
_NO_PAPER = ""


@dataclass(frozen=True)
class Group:
    """All rows that cite one paper, and that paper: as a JSON row, as a file, or as an error."""

    rows: list[dict[str, Any]]
    json_row: str | None = None
    file: str | None = None
    error: str | None = None


class Corpus:
    """Citations and papers in a scratch database."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.rows = 0
        self.problems: list[str] = []
        database.executescript(
            "PRAGMA page_size = 65536; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE citations (cited TEXT, row TEXT); CREATE TABLE papers (id TEXT, json_row TEXT, file TEXT);"
        )

    def add_citations(self, path: Path, progress: Progress) -> None:
        def stored() -> Iterator[tuple[str, str]]:
            for self.rows, (where, values, _) in enumerate(rows_of(path), 1):
                row = {name: (values or {}).get(name) for name in ("id", "cited", "text", "marker")}
                if values is None or row["id"] is None or not _name(row["cited"]):
                    row["error"] = (
                        f"{where} is not a JSON object."
                        if values is None
                        else f"{where} needs an id, and cited as a string or a number."
                    )
                if self.rows % 1000 == 0:
                    progress("Sorting citations", self.rows, 0)
                yield _NO_PAPER if "error" in row else _name(row["cited"]), json.dumps(row, default=str)

        self._database.executemany("INSERT INTO citations VALUES (?, ?)", stored())
        self._database.execute("CREATE INDEX by_cited ON citations (cited)")

    def add_papers(self, path: Path, progress: Progress) -> None:
        def stored() -> Iterator[tuple[str, str | None, str | None]]:
            if path.is_dir():
                yield from ((_name(file.stem), None, str(file.resolve())) for file in paper_files(path))
                return
            for done, row in enumerate(rows_of(path), 1):
                where, values, _ = row
                if values is None or not _name(values.get("id")):
                    self.problems += [f"{where} is not a JSON object with an id."] * (len(self.problems) < 100)
                elif self._database.execute(
                    "SELECT 1 FROM citations WHERE cited = ?", [_name(values["id"])]
                ).fetchone():
                    yield _name(values["id"]), row.as_json(), None
                progress("Sorting papers", done, 0)

        self._database.executemany("INSERT INTO papers VALUES (?, ?, ?)", stored())
        self._database.execute("CREATE INDEX by_id ON papers (id)")

    def shards(self) -> Iterator[list[Group]]:
        """The same inputs always give the same shards, and one paper's rows are never split."""
        shard: list[Group] = []
        for cited, found in groupby(
            self._database.execute("SELECT cited, row FROM citations ORDER BY cited, rowid"), itemgetter(0)
        ):
            rows = (json.loads(row) for _, row in found)
            # Bad rows have no paper to keep them together, and there may be millions.
            for part in iter(lambda: [*islice(rows, SHARD_ROWS)], []) if cited == _NO_PAPER else [[*rows]]:  # noqa: B023
                shard.append(self._group(cited, part))
                if len(shard) >= SHARD_PAPERS or sum(len(group.rows) for group in shard) >= SHARD_ROWS:
                    yield shard
                    shard = []
        if shard:
            yield shard

    def _group(self, cited: str, rows: list[dict[str, Any]]) -> Group:
        papers = self._database.execute("SELECT json_row, file FROM papers WHERE id = ? LIMIT 20", [cited]).fetchall()
        if papers and papers.count(papers[0]) == len(papers):
            return Group(rows, *papers[0])
        return Group(
            rows, error=f"{'Several papers have' if papers else 'No paper has'} the id or file name {cited!r}."
        )


@contextmanager
def corpus_of(citations: Path, papers: Path, scratch: Path, progress: Progress) -> Iterator[Corpus]:
    scratch.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(scratch)) as database:
            corpus = Corpus(database)
            corpus.add_citations(citations, progress)
            corpus.add_papers(papers, progress)
            yield corpus
    except sqlite3.OperationalError as error:
        raise InputError(f"{scratch} cannot be written: {error}.") from error
    finally:
        scratch.unlink(missing_ok=True)


def _name(value: object) -> str:
    return str(value).strip().encode(errors="replace").decode() if isinstance(value, str | int) else ""
