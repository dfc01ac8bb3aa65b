"""The `file` fields of Zotero, JabRef, Mendeley and calibre."""

import posixpath
import re
from urllib.parse import unquote

from citectx.text.tex import untex

_TYPED = re.compile(r"(?:\\.|[^:\\])*+:(?P<path>.+):(?:[\w .+/-]{0,60})(?::\w+\\?:.*)?")
_ACCENT = re.compile(r"\{\\[\"'`^~=.]\{?\\?\w\}?\}|\{\\[cvuHkr][ {]\w\}?\}|\{\\(?:[oOlL]|ss|aa|ae)\}")
_DRIVE = re.compile(r"[A-Za-z]:[/\\]")


def file_paths(value: str, folder: str = "") -> tuple[str, ...]:
    """The attachments' paths with forward slashes, relative ones below `folder`. If there are PDFs, only those."""
    value = value.replace("$\\backslash$", "\\")
    paths = [path for part in re.split(r"(?<!\\);|, ?(?=:)", value) if (path := _path(part.strip()))]
    pdfs = [path for path in paths if path.lower().endswith(".pdf")]
    return tuple(
        path if _DRIVE.match(path) else posixpath.join(folder.replace("\\", "/"), path) for path in pdfs or paths
    )


def _path(part: str) -> str:
    if part.lower().startswith(("file:", "internal-pdf:")):
        part = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(re.sub(r"^[\w-]+:(?://(?:localhost)?)?", "", part)))
    elif not _DRIVE.match(part) and len(part) < 5000 and (typed := _TYPED.fullmatch(part)):
        part = typed["path"]
    if re.match(r"https?\\?:", part):
        return ""
    part = _ACCENT.sub(lambda found: untex(found[0]), part)
    part = re.sub(r"\{\\([_&%#])\}|\\([:;_&%#\\])", lambda found: found[1] or found[2], part)
    return part.replace("\\", "/")
