"""LaTeX: a main file with what it inputs, and its `.bib` or `.bbl`."""

import posixpath
import re

from citectx.bibliography.entries import Bibliography
from citectx.errors import InputError
from citectx.readers.draft import Draft
from citectx.readers.latex.bbl import read_bbl
from citectx.readers.latex.source import without_comments
from citectx.readers.latex.walker import Walker
from citectx.readers.project import Project

_MINOR_FILE = re.compile(r"suppl|appendix|response|rebuttal|letter|template|diff|\bsi\b", re.IGNORECASE)


def main_files(project: Project) -> list[str]:
    """The files that begin a document, the likeliest main one first."""
    texts = {
        path: without_comments(project.read(path) or "")
        for path in project.files
        if path.lower().endswith((".tex", ".ltx"))
    }

    def unlikeliness(path: str) -> tuple[bool, bool, int, bool, int]:
        is_part = bool(re.search(r"\\documentclass(?:\[[^\]]*\])?\{(?:standalone|subfiles|beamer)", texts[path]))
        is_named = posixpath.basename(path).lower() in ("main.tex", "ms.tex", "paper.tex", "manuscript.tex")
        return is_part, bool(_MINOR_FILE.search(path)), path.count("/"), not is_named, -len(texts[path])

    return sorted(
        (path for path, text in texts.items() if re.search(r"\\document(?:class|style)|\\begin\s*\{document\}", text)),
        key=unlikeliness,
    )


def read_latex(project: Project, main: str, given: Bibliography | None) -> Draft:
    walker = Walker(project, posixpath.dirname(main))
    try:
        walker.read(main)
    except RecursionError as error:
        raise InputError(f"{main} nests its braces or environments too deeply to be read.") from error
    draft = walker.draft
    stem = posixpath.splitext(main)[0]
    compiled = project.read(f"{stem}.bbl")
    fields = given or project.bibliography(walker.bibliographies, walker.base)
    others = [
        path for path in project.files if path.lower().endswith(".bbl") and posixpath.dirname(path) == walker.base
    ]
    if compiled is None and not fields.references and len(others) == 1:
        compiled = project.read(others[0])
    printed = read_bbl("\n".join(walker.printed_lists) or compiled or "")
    if printed.references:
        # The .bbl has the list's order, and the .bib better fields.
        better = {reference.key: reference for reference in fields.references}
        draft.references = [better.get(reference.key, reference) for reference in printed.references]
        fields = fields if fields.references else Bibliography(problems=printed.problems)
    draft.take_cited(fields)
    draft.typed_markers = not any(block.anchors for block in draft.blocks)
    return draft
