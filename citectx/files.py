"""Files as people save them, and output that is whole or absent."""

import codecs
import gzip
import lzma
import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from citectx import limits
from citectx.errors import InputError

PathLike = str | os.PathLike[str]

# UTF-32 first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_BYTES = bytes([*range(9), *range(14, 26), *range(28, 32)])


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("citectx.cp1252", _as_windows_1252)


def existing_file(path: PathLike) -> Path:
    """The path of a regular file that is not empty."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Expected the path of a file, not {type(path).__name__}.")
    file = Path(os.path.expanduser(path))
    if os.path.isdir(file):
        raise InputError(f"{file} is a folder, not a file.")
    if not os.path.exists(file):
        if len(str(file)) > 300 or "\n" in str(file):
            raise InputError("Expected the path of a file, but this looks like text. For text, use Paper.from_text.")
        raise InputError(f"{file} does not exist. Check the path.")
    if not file.is_file():
        raise InputError(f"{file} is not a regular file. Save its content to a file first.")
    if file.stat().st_size == 0:
        raise InputError(f"{file} is empty (0 bytes). Download or save it again.")
    return file


def read_bytes(path: PathLike, limit: int = limits.FILE_BYTES) -> bytes:
    file = existing_file(path)
    if file.stat().st_size > limit:
        raise InputError(f"{file} is larger than the limit of {limit // limits.MB} MB.")
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error


def read_text(path: PathLike) -> str:
    return decode(read_bytes(path, limits.TEXT_BYTES), str(path))


def lines_of(path: PathLike) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank, streamed from a file that may be compressed with gzip or xz."""
    file = existing_file(path)
    try:
        with file.open("rb") as raw:
            magic = raw.read(6)
        opener: Any = gzip.open if magic.startswith(b"\x1f\x8b") else lzma.open if magic == b"\xfd7zXZ\0" else open
        with opener(file, "rb") as stream:
            encoding = wide_encoding(stream.read(4096))
        with opener(
            file, "rt", encoding=encoding or "utf-8-sig", errors="replace" if encoding else "citectx.cp1252"
        ) as stream:
            for number, line in enumerate(iter(lambda: stream.readline(limits.TEXT_BYTES + 1), ""), 1):
                if len(line) > limits.TEXT_BYTES:
                    raise InputError(
                        f"{file}, line {number} is longer than the limit of {limits.TEXT_BYTES // limits.MB} MB."
                    )
                if not line.isspace():
                    yield number, line
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{file} is damaged or cut off: {error}.") from error


def decode(data: bytes, name: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or a Windows code page, with plain line ends."""
    if len(data) > limits.TEXT_BYTES:
        raise InputError(f"{name} is larger than the limit of {limits.TEXT_BYTES // limits.MB} MB for text.")
    if encoding := wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        head = data[:8192]
        if len(head.translate(None, _CONTROL_BYTES)) < 0.95 * len(head):
            raise InputError(f"{name} holds binary data, not text in a format that citectx reads.")
        text = _decode_narrow(data)
    return text.lstrip("\ufeff").rstrip("\x1a\x00").replace("\r\n", "\n").replace("\r", "\n")


def wide_encoding(data: bytes) -> str | None:
    """The UTF-16 or UTF-32 encoding of data that begins so, with or without a byte order mark."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[:4096:2], data[1:4096:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.6 * len(high) and low.count(0) < 0.05 * len(low):
            return encoding
    return None


def _decode_narrow(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    # Stray bytes are Western accents and quotes; a great many of them are another alphabet.
    head = data[:65536]
    if head.decode("utf-8", "replace").count("\ufffd") > 0.2 * len(head):
        from charset_normalizer import from_bytes

        if guess := from_bytes(data).best():
            return str(guess)
    return data.decode("utf-8", "citectx.cp1252")


@contextmanager
def atomic(path: PathLike) -> Iterator[Path]:
    """A scratch path to write to, which takes the place of `path` once the block succeeds."""
    target = Path(os.path.expanduser(path))
    scratch = target.parent / f".{target.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def check_output(output: PathLike | None, *inputs: PathLike | None) -> None:
    """Refuse, before any work is done, an output that is a folder or would replace an input."""
    if output and os.path.isdir(output):
        raise InputError(f"{output} is a folder. Give the name of a file to write.")
    if (
        output
        and os.path.exists(output)
        and any(each and os.path.exists(each) and os.path.samefile(each, output) for each in inputs)
    ):
        raise InputError(f"{output} is an input, and would be overwritten. Give another name.")


def write_text(path: PathLike, text: str) -> None:
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")
