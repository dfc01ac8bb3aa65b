"""A survey draft as Markdown, LaTeX or HTML."""

import re
from pathlib import Path

from citectx.errors import InputError
from citectx.files import PathLike, write_text
from citectx.reports.html import render
from citectx.reports.survey import outline
from citectx.reports.survey.graph import graph_of
from citectx.reports.survey.markup import bibtex, latex, markdown
from citectx.survey.draft import Survey

EXTENSIONS = (".md", ".tex", ".html")
BIB_HEADER = "% Written by citectx from the papers' first pages and from those who cite them. Check each entry.\n"


def survey_files(path: PathLike) -> list[Path]:
    """The draft's file, and those that go beside it. A bibliography of the user's own is never replaced."""
    main = Path(path).expanduser()
    if main.suffix.lower() not in EXTENSIONS:
        raise InputError(f"{main} must end in {', '.join(EXTENSIONS)}, which tells the format.")
    stem = re.sub(r"[^\w.-]", "_", main.stem)
    beside = {".md": [".bib", ".svg"], ".tex": [".bib"], ".html": []}[main.suffix.lower()]
    if (
        beside
        and (bib := main.with_name(f"{stem}.bib")).is_file()
        and not bib.read_bytes().startswith(BIB_HEADER.encode())
    ):
        raise InputError(f"{bib} exists and was not written by citectx. Give the survey another name.")
    return [main, *(main.with_name(stem + extension) for extension in beside)]


def write_survey(survey: Survey, path: PathLike) -> list[Path]:
    """Write the draft in the format of the name's extension, with its `.bib` and picture. Returns the files."""
    main, *beside = files = survey_files(path)
    if not beside:
        write_text(main, render("survey.html", survey=survey, outline=outline, graph=graph_of(survey)))
        return files
    write_text(beside[0], BIB_HEADER + bibtex(survey))
    for picture in beside[1:]:
        write_text(picture, render("graph.html", graph=graph_of(survey)))
    write_text(main, (markdown if beside[1:] else latex)(survey, beside[0].stem))
    return files
