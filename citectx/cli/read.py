"""citectx read"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from citectx.cli import options
from citectx.cli.console import show, show_json


def read(
    file: Annotated[Path, Argument(help="A paper, a LaTeX folder or archive, or a bibliography.")],
    bib: options.Bib = None,
    sentences: Annotated[bool, Option("--sentences", help="Also show every sentence.")] = False,
    as_json: options.Json = False,
) -> None:
    """Show what is understood of a file, and what is not."""
    import citectx
    from citectx.reports.reading import paper_view

    paper = citectx.read(file, bib)
    if as_json:
        show_json(paper.to_dict())
    else:
        show(paper_view(paper, sentences))
