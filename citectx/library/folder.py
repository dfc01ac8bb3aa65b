"""Reading every paper in a folder. A file that cannot be read costs only itself."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from citectx import limits
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.paper import Paper
from citectx.parallel import Progress, mapped, silently
from citectx.readers.reading import MARKDOWN_EXTENSIONS, read, read_if_cached

PAPER_EXTENSIONS = frozenset({".pdf", ".txt", ".xml", ".nxml", ".tei", ".json", ".docx", ".tex", *MARKDOWN_EXTENSIONS})
_WORTH_PROCESSES = 6  # files; fewer are read before a process has started


@dataclass(frozen=True)
class Entry:
    """A file, with its paper or with the reason why it has none."""

    path: Path
    paper: Paper | None
    error: str | None = None


def paper_files(folder: PathLike) -> list[Path]:
    """Files at any depth with a paper's extension or a PDF's content.

    Hidden ones and linked folders are passed over.
    """
    root = Path(os.path.expanduser(folder))
    if not os.path.isdir(root):
        raise InputError(f"{root} is not a folder." if os.path.exists(root) else f"The folder {root} does not exist.")
    files: list[Path] = []
    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files += filter(_may_be_paper, (Path(parent, name) for name in names if not name.startswith((".", "~$"))))
        if len(files) > limits.LIBRARY_FILES:
            raise InputError(
                f"{root} holds more than the limit of {limits.LIBRARY_FILES:,} papers. Give a smaller folder."
            )
    return sorted(files)


def _may_be_paper(file: Path) -> bool:
    if file.suffix.lower() in PAPER_EXTENSIONS:
        return True
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return stream.read(5) == b"%PDF-"
    return False


def read_entries(files: Sequence[Path], workers: int = 1, progress: Progress = silently) -> Iterator[Entry]:
    """An entry for each file: first those read before, which come from the cache, then the others."""
    done, new = 0, []
    for file in files:
        paper = None
        with suppress(InputError):
            paper = read_if_cached(file)
        if paper is None:
            new.append(file)
        else:
            progress("Reading papers", done := done + 1, len(files))
            yield Entry(file, paper)
    for entry in mapped(read_entry, new, workers if len(new) >= _WORTH_PROCESSES else 1, _crashed):
        progress("Reading papers", done := done + 1, len(files))
        yield entry


def read_entry(file: Path) -> Entry:
    try:
        paper = read(file)
        return Entry(file, paper) if paper.sentences else Entry(file, None, f"{file} is a bibliography, not a paper.")
    except InputError as error:
        return Entry(file, None, str(error))
    except Exception as error:  # a fault of ours must not cost the other files either
        return Entry(file, None, f"{file} could not be read ({type(error).__name__}: {error}).")


def _crashed(file: Path) -> Entry:
    return Entry(file, None, f"{file} crashed its reader, so it is probably damaged. Download the paper again.")
