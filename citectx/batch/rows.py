"""Rows of JSON Lines or Parquet, streamed."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from citectx.errors import InputError, missing_extra
from citectx.files import existing_file, lines_of


class Row(NamedTuple):
    """`values` are None where the line is no JSON object."""

    where: str
    values: dict[str, Any] | None
    line: str | None = None

    def as_json(self) -> str:
        return self.line or json.dumps(self.values, default=str)


def rows_of(path: Path) -> Iterator[Row]:
    file = existing_file(path)
    with file.open("rb") as stream:
        is_parquet = stream.read(4) == b"PAR1"
    if is_parquet:
        yield from _parquet_rows(file)
        return
    for number, line in lines_of(file):
        try:
            values = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            values = None
        if number == 1 and (line.strip() == "[" or (isinstance(values, list) and len(values) > 1)):
            raise InputError(f"{file} is one JSON array. Write one object on each line, as JSON Lines.")
        named = {key.lower(): value for key, value in values.items()} if isinstance(values, dict) else None
        # Keeping the line saves writing a paper's JSON again, in the one process that all workers wait for.
        yield Row(f"{file.name}, line {number}", named, line if named and named.keys() == values.keys() else None)


def _parquet_rows(file: Path) -> Iterator[Row]:
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise missing_extra("Reading Parquet", "ray") from error
    try:
        rows = (row for batch in pyarrow.parquet.ParquetFile(file).iter_batches(256) for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield Row(f"{file.name}, row {number}", {key.lower(): value for key, value in row.items()})
    except (OSError, pyarrow.ArrowException) as error:
        raise InputError(f"{file} is damaged or cut off: {error}") from error


def digest(path: Path) -> str:
    with existing_file(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
