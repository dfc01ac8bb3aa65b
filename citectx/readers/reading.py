"""Telling a file's format, by its content and then by its extension."""

import html
import json
import os
import re
from dataclasses import replace
from pathlib import Path

from citectx import cache
from citectx.bibliography.entries import Bibliography
from citectx.bibliography.loading import BIBTEX_START, parse_bibliography, parse_json
from citectx.bibliography.ris import RIS_START, WOS_START
from citectx.errors import InputError
from citectx.files import PathLike, decode, existing_file, read_bytes, read_text
from citectx.paper import Paper
from citectx.readers.assembly import assemble
from citectx.readers.docx import DOCUMENT, read_docx
from citectx.readers.draft import Draft
from citectx.readers.jats import read_jats
from citectx.readers.latex import main_files, read_latex
from citectx.readers.markdown import FRONT_MATTER, read_markdown
from citectx.readers.pdf import read_pdf
from citectx.readers.plain import read_plain
from citectx.readers.project import Project, archive_project, folder_project
from citectx.readers.s2orc import is_s2orc, read_s2orc
from citectx.readers.tei import read_tei
from citectx.readers.xml import parse_xml
from citectx.text.characters import tidy
from citectx.text.words import fingerprint

MARKDOWN_EXTENSIONS = (".md", ".markdown", ".qmd", ".rmd")
_ARCHIVE = re.compile(rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar", re.DOTALL)
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*)?<(?:!doctype\s+html|html|head|body|script|meta)\b", re.I | re.S
)
_LATEX = re.compile(r"^[ \t]*\\(?:documentclass|begin\{document\})", re.MULTILINE)
_LATEX_PART = re.compile(r"\\(?:(?:sub)?section|cite[pt]?)\{")
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE|article\b|pmc-articleset|TEI\b)")


def read(path: PathLike, bib: PathLike | None = None) -> Paper:
    """The paper in a file of any format, a LaTeX folder or an archive. Its `warnings` list what was not understood.

    `bib` is a bibliography to use instead of the one that a manuscript names. For a format with its own reference
    list, it adds what that list lacks: files, abstracts and identifiers.
    """
    given = None if bib is None else parse_bibliography(read_text(bib), str(bib))
    if isinstance(path, str | os.PathLike) and os.path.isdir(folder := Path(os.path.expanduser(path))):
        return assemble(_of_project(folder_project(folder), given), str(folder))
    file = existing_file(path)
    data = read_bytes(file)
    paper = _cached(data)
    if paper is None:
        paper = assemble(_of_file(file, data, given), str(file))
        if _is_pdf(data):
            cache.store("papers", _key(data), json.dumps(paper.to_dict()).encode())
    return _enriched(paper, given) if given else paper


def as_paper(paper: Paper | PathLike) -> Paper:
    return paper if isinstance(paper, Paper) else read(paper)


def read_if_cached(file: Path) -> Paper | None:
    return _cached(read_bytes(file))


def reader_version() -> str:
    return cache.code_version("text", "paper.py", "bibliography", "readers")


def _is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not _ARCHIVE.match(data)


def _cached(data: bytes) -> Paper | None:
    """Only PDFs are kept: the other formats are quick to read, or depend on files beside them."""
    stored = cache.load("papers", _key(data)) if _is_pdf(data) else None
    return Paper.from_dict(json.loads(stored)) if stored else None


def _key(data: bytes) -> str:
    return cache.key_of(reader_version(), data)


def _of_file(file: Path, data: bytes, given: Bibliography | None) -> Draft:
    name, extension = str(file), file.suffix.lower()
    if _is_pdf(data):
        return read_pdf(data, name)
    if _ARCHIVE.match(data):
        return _of_project(archive_project(data, name), given)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(f"{file} is an old Word file, RTF, or protected by a password. Save it as .docx without one.")
    text = decode(data, name)
    head = text[:20_000]
    if _WEB_PAGE.match(head):
        title = re.search(r"<title[^>]{0,200}>([^<]{1,200})", text, re.IGNORECASE)
        aside = f' (its title is "{tidy(html.unescape(title[1]))}")' if title else ""
        raise InputError(
            f"{file} is a web page, not a {'PDF' if extension == '.pdf' else 'paper'}{aside}. Download "
            "the paper again, as a PDF."
        )
    if _XML.match(head) or (extension in (".xml", ".nxml") and head.lstrip().startswith("<")):
        return _of_xml(text, name)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', head) or extension == ".json":
        record = parse_json(text, name)
        return read_s2orc(record, name) if is_s2orc(record) else _of_bibliography(text, name)
    is_markdown = bool(FRONT_MATTER.match(head)) or extension in MARKDOWN_EXTENSIONS
    if (
        extension in (".tex", ".ltx")
        or (_LATEX.search(text) and "```" not in text)
        or (not is_markdown and _LATEX_PART.search(head))
    ):
        return read_latex(_beside(file, text), file.name, given)
    if is_markdown or re.search(r"\[@\w|^#{1,3} \w.*\n\n", head, re.MULTILINE):
        return read_markdown(_beside(file, text), file.name, given)
    if (
        extension in (".bib", ".ris")
        or BIBTEX_START.search(head[:2000])
        or RIS_START.search(head[:500])
        or WOS_START.search(head[:200])
    ):
        return _of_bibliography(text, name)
    if extension in (".pdf", ".docx") and len(text) < 1000:
        raise InputError(
            f"{file} is not a {extension[1:].upper()}: it begins {tidy(text)[:60]!r}. Download the paper again."
        )
    return read_plain(text, file.name)


def _beside(file: Path, text: str) -> Project:
    """The file's folder. The user named the file, so it may itself be a link to elsewhere."""
    project = folder_project(file.parent)
    return Project(str(file), lambda: project.files, lambda path: text if path == file.name else project.read(path))


def _of_project(project: Project, given: Bibliography | None) -> Draft:
    if project.read(DOCUMENT) is not None:
        return read_docx(project)
    mains = main_files(project)
    notes = [
        path for path in project.files if path.lower().endswith(MARKDOWN_EXTENSIONS) and "readme" not in path.lower()
    ]
    if not mains and len(notes) != 1:
        raise InputError(
            f"{project.name} holds no LaTeX file with \\documentclass, nor one Markdown file. Give the "
            "manuscript's file."
        )
    draft = read_latex(project, mains[0], given) if mains else read_markdown(project, notes[0], given)
    draft.warnings += [f"{mains[0]} was read as the main file, and not {', '.join(mains[1:6])}."] if mains[1:] else []
    return draft


def _of_xml(text: str, name: str) -> Draft:
    root = parse_xml(text, name)
    if root.tag == "TEI":
        return read_tei(root)
    if next(root.iter("article"), None) is None:
        raise InputError(f"{name} is XML with the root <{root.tag}>, but neither JATS nor GROBID's TEI.")
    return read_jats(root)


def _of_bibliography(text: str, name: str) -> Draft:
    draft = Draft()
    draft.take(parse_bibliography(text, name))
    if not draft.references:
        raise InputError(
            f"{name} is neither a paper in a known format nor a bibliography with an entry. "
            f"{' '.join(draft.warnings[:1])}"
        )
    return draft


def _enriched(paper: Paper, given: Bibliography) -> Paper:
    """Entries of the bibliography lend their fields to references with the same DOI, or title and year."""
    by_doi = {entry.doi: entry for entry in given.references if entry.doi}
    by_title = {(fingerprint(entry.title), entry.year): entry for entry in given.references if entry.title}
    references = []
    for own in paper.references:
        entry = by_doi.get(own.doi or "") or by_title.get((fingerprint(own.title), own.year)) or own
        references.append(
            replace(
                own,
                doi=own.doi or entry.doi,
                arxiv=own.arxiv or entry.arxiv,
                abstract=own.abstract or entry.abstract,
                files=own.files or entry.files,
            )
        )
    return replace(
        paper,
        references=tuple(references),
        warnings=tuple(dict.fromkeys([*paper.warnings, *map(tidy, given.problems)])),
    )
