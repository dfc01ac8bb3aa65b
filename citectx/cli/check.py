"""citectx check"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from citectx.cli import options
from citectx.cli.console import progress, show, show_json, tell
from citectx.errors import InputError
from citectx.files import check_output, write_text
from citectx.parallel import cores


def check(
    manuscript: Annotated[
        Path, Argument(help="A PDF, DOCX, LaTeX or Markdown manuscript, or a LaTeX folder or archive.")
    ],
    papers: Annotated[Path, Option(help="A folder with the cited papers, searched at any depth.")],
    bib: options.Bib = None,
    html: options.Html = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with 1 if any citation is neither supported nor accepted.")
    ] = False,
    accepted: Annotated[Path | None, Option(help="A file of findings that you have accepted.")] = None,
    accept: Annotated[
        bool, Option("--accept", help="Write all of this run's findings to the --accepted file.")
    ] = False,
    ontology: options.Ontologies = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Check each citation of a manuscript against the cited paper."""
    from citectx.checking import manuscript as checking
    from citectx.checking.accepted import with_accepted, write_accepted
    from citectx.reports.check import check_html, check_json, check_view

    if accept and not accepted:
        raise InputError("--accept needs --accepted FILE, the file to write.")
    for output in (html, accepted if accept else None):
        check_output(output, manuscript, bib)
    with progress() as report:
        result = checking.check(
            manuscript, papers, bib, ontology=ontology or None, workers=workers or cores(), progress=report
        )
    if accepted and accept:
        write_accepted(result, accepted)
    result = with_accepted(result, accepted) if accepted else result
    if as_json:
        show_json(check_json(result))
    else:
        show(check_view(result))
    if html:
        write_text(html, check_html(result))
        tell(f"The report is in {html}.")
    if strict and not result.is_clean:
        raise Exit(1)
