"""The `citectx` command."""

from collections.abc import Sequence
from typing import Annotated

import typer

from citectx import __version__
from citectx.cli import vectors
from citectx.cli.batch import batch
from citectx.cli.check import check
from citectx.cli.console import new_app, run
from citectx.cli.contextualize import contextualize
from citectx.cli.read import read
from citectx.cli.survey import summarize, survey

app = new_app("Find what a citation refers to in the cited paper. Everything runs on this computer.")
app.command()(contextualize)
app.command()(read)
app.command()(check)
app.command()(summarize)
app.command()(survey)
app.command()(batch)
app.add_typer(vectors.app, name="vectors")


@app.callback(invoke_without_command=True)
def _options(version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False) -> None:
    if version:
        print(f"citectx {__version__}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> int:
    return run(app, "citectx", arguments)
