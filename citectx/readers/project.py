"""The files that belong to a manuscript: its folder or its archive, and nothing outside."""

import gzip
import io
import os
import posixpath
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from citectx import limits
from citectx.bibliography.entries import Bibliography
from citectx.bibliography.loading import parse_bibliography
from citectx.errors import InputError
from citectx.files import decode, read_text

_SOURCE_FILE = re.compile(r"\.(?:tex|ltx|bib|bbl|md|qmd|rmd|json|ris|ya?ml|xml)$|^[^.]*$", re.IGNORECASE)


class Project:
    """Files by their relative path, with forward slashes."""

    def __init__(self, name: str, list_files: Callable[[], Iterable[str]], read: Callable[[str], str | None]) -> None:
        self.name, self._list_files, self.read = name, list_files, read

    @cached_property
    def files(self) -> list[str]:
        return sorted(self._list_files())

    def find(
        self, written: str, base: str, extensions: Iterable[str], advice: str = "Copy the file into it."
    ) -> str | None:
        """The file that a source names, from the folder `base`. Letter case is forgiven, as Windows and macOS do."""
        path = posixpath.normpath(posixpath.join(base, written.strip().strip('"').replace("\\", "/")))
        if _leaves(path):
            raise InputError(
                f"{self.name}: the path {written!r} leads outside the manuscript's folder or archive. {advice}"
            )
        wanted = [*(path + extension for extension in extensions), path]
        exact = next((each for each in wanted if self.read(each) is not None), None)
        return exact or next((file for each in wanted for file in self.files if file.lower() == each.lower()), None)

    def bibliography(self, names: Iterable[str], base: str) -> Bibliography:
        merged = Bibliography()
        for name in names:
            if path := self.find(name, base, [".bib"], "Give that bibliography with --bib."):
                merged.extend(parse_bibliography(self.read(path) or "", path))
            else:
                merged.problems.append(f"The bibliography {name} was not found.")
        return merged


def folder_project(folder: Path) -> Project:
    root = folder.resolve()

    def list_files() -> Iterator[str]:
        for seen, (parent, folders, names) in enumerate(os.walk(root)):
            folders[:] = [name for name in folders if not name.startswith(".") and seen < limits.ARCHIVE_FILES // 10]
            yield from (Path(parent, name).relative_to(root).as_posix() for name in names if _SOURCE_FILE.search(name))

    def read(path: str) -> str | None:
        if not os.path.isfile(file := root / path):
            return None
        if not file.resolve().is_relative_to(root):
            raise InputError(
                f"{folder / path} is a link that leads outside the manuscript's folder. Copy the file into it."
            )
        return read_text(file) if file.stat().st_size else ""

    return Project(str(folder), list_files, read)


def archive_project(data: bytes, name: str) -> Project:
    """A zip, a tar, or one gzipped file. Nothing is unpacked to disk."""
    members: dict[str, bytes] = {}
    total = 0
    try:
        for number, (path, size, read) in enumerate(_members(data)):
            total += size
            if total > limits.ARCHIVE_BYTES or number >= limits.ARCHIVE_FILES:
                raise InputError(
                    f"{name} unpacks past the limit of {limits.ARCHIVE_BYTES // limits.MB} MB or "
                    f"{limits.ARCHIVE_FILES:,} files."
                )
            if _leaves(path := posixpath.normpath(path.replace("\\", "/"))):
                raise InputError(f"{name} holds the path {path!r}, which leads outside the archive. It is not read.")
            if _SOURCE_FILE.search(posixpath.basename(path)) and not re.search(r"__MACOSX|(?:^|/)\._", path):
                if size + sum(map(len, members.values())) > limits.TEXT_BYTES:
                    raise InputError(f"{name} unpacks past the limit of {limits.TEXT_BYTES // limits.MB} MB of text.")
                members[path] = read()
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, OSError, RuntimeError) as error:
        raise InputError(f"{name} is a damaged, cut-off or encrypted archive: {error}.") from error
    return Project(
        name, members.keys, lambda path: decode(members[path], f"{name}/{path}") if path in members else None
    )


def _members(data: bytes) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for info in archive.infolist():
            if not info.is_dir():
                yield info.filename, info.file_size, lambda info=info: archive.open(info).read(info.file_size)  # type: ignore[misc]
    elif tarfile.is_tarfile(io.BytesIO(data)):
        with tarfile.open(fileobj=io.BytesIO(data)) as tar:
            for member in tar:
                if member.isfile() and (stream := tar.extractfile(member)):
                    yield member.name, member.size, stream.read
    else:
        content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.TEXT_BYTES + 1)
        yield "main.tex", len(content), lambda: content


def _leaves(path: str) -> bool:
    return bool(re.match(r"/|\.\.(?:/|$)|[A-Za-z]:|~/|\w+:/", path))
