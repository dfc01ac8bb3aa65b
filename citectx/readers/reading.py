"""Telling a file's format, by its content and then by its extension."""

import html
import json
import re
from pathlib import Path

from citectx import cache
from citectx.errors import InputError
from citectx.files import PathLike, decode, existing_file, read_bytes
from citectx.paper import Paper
from citectx.readers.draft import Draft, assemble
from citectx.readers.pdf import read_pdf
from citectx.readers.plain import read_plain
from citectx.text.characters import tidy

_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*)?<(?:!doctype\s+html|html|head|body|script|meta)\b", re.I | re.S
)


def read(path: PathLike) -> Paper:
    """The paper in a PDF or plain text file. What could not be understood is listed in its `warnings`."""
    file = existing_file(path)
    data = read_bytes(file)
    if paper := _cached(file, data):
        return paper
    paper = assemble(_draft(file, data), str(file))
    cache.store("papers", _key(file, data), json.dumps(paper.to_dict()).encode())
    return paper


def read_if_cached(file: Path) -> Paper | None:
    return _cached(file, read_bytes(file))


def _cached(file: Path, data: bytes) -> Paper | None:
    stored = cache.load("papers", _key(file, data))
    return Paper.from_dict(json.loads(stored)) if stored else None


def _key(file: Path, data: bytes) -> str:
    """Only a PDF's sentences do not name their file."""
    return cache.key_of(
        cache.code_version("text", "paper.py", "readers"), "" if data.startswith(b"%PDF-") else file.name, data
    )


def as_paper(paper: Paper | PathLike) -> Paper:
    return paper if isinstance(paper, Paper) else read(paper)


def _draft(file: Path, data: bytes) -> Draft:
    if b"%PDF-" in data[:1024]:
        return read_pdf(data, str(file))
    text = decode(data, str(file))
    is_named_pdf = file.suffix.lower() == ".pdf"
    if _WEB_PAGE.match(text):
        title = re.search(r"<title[^>]{0,200}>([^<]{1,200})", text, re.IGNORECASE)
        aside = f' (its title is "{tidy(html.unescape(title[1]))}")' if title else ""
        raise InputError(
            f"{file} is a web page, not a {'PDF' if is_named_pdf else 'paper'}{aside}. Download the paper again."
        )
    if is_named_pdf and len(text) < 1000:
        raise InputError(f"{file} is not a PDF: it begins {tidy(text)[:60]!r}. Download the paper again.")
    return read_plain(text, file.name)
