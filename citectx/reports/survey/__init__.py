"""A survey draft as Markdown, LaTeX or HTML."""

import re
from pathlib import Path

from citectx.cache import key_of
from citectx.errors import InputError
from citectx.files import PathLike, write_text
from citectx.reports.html import render
from citectx.reports.survey import outline
from citectx.reports.survey.graph import graph_of
from citectx.reports.survey.markup import bibtex, latex, markdown
from citectx.survey.draft import Survey

BESIDE = {".md": (".bib", ".svg"), ".tex": (".bib",), ".html": ()}


def survey_files(path: PathLike, force: bool = False) -> list[Path]:
    """The draft's file, and those that go beside it. Drafts get edited, so only an untouched one is replaced."""
    main = Path(path).expanduser()
    if main.suffix.lower() not in BESIDE:
        raise InputError(f"{main} must end in {', '.join(BESIDE)}, which tells the format.")
    stem = re.sub(r"[^\w.-]", "_", main.stem)
    files = [main, *(main.with_name(stem + extension) for extension in BESIDE[main.suffix.lower()])]
    for file in (file for file in files if file.is_file() and not force):
        text = file.read_text("utf-8", "replace")
        if text and text != _stamped(text[:-1].rpartition("\n")[0], file):
            raise InputError(f"{file} has your own text or edits. Give the survey another name, or use --force.")
    return files


def write_survey(survey: Survey, path: PathLike, force: bool = False) -> list[Path]:
    """Write the draft in the format of the name's extension, with its `.bib` and picture. Returns the files."""
    files = survey_files(path, force)
    writers = {
        ".md": lambda: markdown(survey, files[1].stem),
        ".tex": lambda: latex(survey, files[1].stem),
        ".html": lambda: render("survey.html", survey=survey, outline=outline, graph=graph_of(survey)),
        ".bib": lambda: bibtex(survey),
        ".svg": lambda: render("graph.html", graph=graph_of(survey)),
    }
    for file in reversed(files):
        write_text(file, _stamped(writers[file.suffix.lower()](), file))
    return files


def _stamped(text: str, file: Path) -> str:
    """With a last line that tells later whether the text was changed."""
    stamp = f"Written by citectx; checksum {key_of(text)[:12]}"
    return f"{text}\n% {stamp}\n" if file.suffix.lower() in (".tex", ".bib") else f"{text}\n<!-- {stamp} -->\n"
