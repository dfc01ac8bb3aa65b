"""Results on disk, keyed by content. Deleting the folder loses nothing but time."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from citectx.errors import InputError
from citectx.files import atomic
from ontologies.cache import default_folder

FORMAT = b"citectx cache 1\n"

_is_read_only = ContextVar("is_read_only", default=False)


def key_of(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode(errors="replace") if isinstance(part, str) else part).digest())
    return digest.hexdigest()


@cache
def code_version(*parts: str) -> str:
    """A key for the source of these files and folders of the package, so that no result outlives its code."""
    root = Path(__file__).parent
    files = [file for part in parts for file in sorted((root / part).rglob("*.*")) or [root / part]]
    return key_of(*(file.read_bytes() for file in files if file.suffix != ".pyc"))


def load(kind: str, key: str) -> bytes | None:
    """The entry's content, or None if it is absent or damaged."""
    if folder := default_folder():
        with suppress(OSError):
            stored = (folder / kind / key).read_bytes()
            content = stored[len(FORMAT) + 32 :]
            if stored[: len(FORMAT) + 32] == FORMAT + hashlib.sha256(content).digest():
                return content
    return None


def store(kind: str, key: str, content: bytes) -> None:
    """Processes that store one entry at once each write a whole file. A cache that cannot be written is skipped."""
    if not _is_read_only.get() and (folder := default_folder()):
        with suppress(OSError, InputError):
            # Entries hold the text of confidential manuscripts, so only their owner may enter.
            folder.mkdir(parents=True, exist_ok=True)
            (folder / kind).mkdir(mode=0o700, exist_ok=True)
            with atomic(folder / kind / key) as scratch:
                scratch.write_bytes(FORMAT + hashlib.sha256(content).digest() + content)


@contextmanager
def read_only() -> Iterator[None]:
    """Store nothing meanwhile: a corpus would fill the disk with entries that are never read again."""
    token = _is_read_only.set(True)
    try:
        yield
    finally:
        _is_read_only.reset(token)


def fetch(kind: str, key: str, compute: Callable[[], bytes]) -> bytes:
    if (content := load(kind, key)) is None:
        store(kind, key, content := compute())
    return content


def fetch_array(kind: str, key: str, compute: Callable[[], NDArray[np.generic]]) -> NDArray[np.generic]:
    def packed() -> bytes:
        buffer = io.BytesIO()
        np.save(buffer, compute(), allow_pickle=False)
        return buffer.getvalue()

    return np.load(io.BytesIO(fetch(kind, key, packed)), allow_pickle=False)
