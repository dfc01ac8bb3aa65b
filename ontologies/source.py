"""An ontology file as a stream or as text, whatever its compression and encoding."""

import codecs
import gzip
import io
import re
from pathlib import Path
from typing import IO

from ontologies.errors import OntologyError

LIMIT_BYTES = 4 << 30

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")


def open_bytes(path: Path) -> IO[bytes] | gzip.GzipFile:
    with path.open("rb") as file:
        is_gzipped = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_gzipped else path.open("rb")


def open_text(path: Path) -> io.TextIOWrapper:
    return io.TextIOWrapper(open_bytes(path), _encoding(path))


def read_text(path: Path, length: int = -1) -> str:
    with open_text(path) as text:
        return text.read(length)


class XmlStream:
    """The file as UTF-8 without its XML declaration, which a file that was saved again often contradicts."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._pending = _DECLARATION.sub("", text.read(1000)).encode()

    def read(self, size: int = 1 << 16) -> bytes:
        self._pending = self._pending or self._text.read(size).encode()
        chunk, self._pending = self._pending[:size], self._pending[size:]
        return chunk


def _encoding(path: Path) -> str:
    """UTF-16 or UTF-8 where the whole file is that, else Windows-1252."""
    decoder, size = codecs.getincrementaldecoder("utf-8")(), 0
    encoding = "utf-8-sig"
    with open_bytes(path) as stream:
        while chunk := stream.read(1 << 22):
            if not size and chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                encoding = "utf-16"
            elif not size and 0 in chunk[:2] and chunk[:200].count(0) > len(chunk[:200]) / 3:
                encoding = "utf-16-le" if chunk[0] else "utf-16-be"
            if (size := size + len(chunk)) > LIMIT_BYTES:
                raise OntologyError(f"{path} is larger than the limit of {LIMIT_BYTES >> 30} GB.")
            try:
                if encoding == "utf-8-sig":
                    decoder.decode(chunk)
            except UnicodeDecodeError:
                encoding = "cp1252"
    return encoding
