"""What every command does alike: printing, progress, and one line for an error."""

import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import typer
from rich.console import Console, RenderableType

from citectx.errors import InputError
from citectx.parallel import Progress
from citectx.text.escaping import terminal


def new_app(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 100_000)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()).rstrip())


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=1))


def tell(message: str, kind: str = "note") -> None:
    """One line on standard error."""
    print(f"{kind}: {terminal(message)}", file=sys.stderr, flush=True)


@contextmanager
def progress() -> Iterator[Progress]:
    """Bars on a terminal; elsewhere a line now and then."""
    from time import monotonic

    from rich import progress as rich

    last_line = monotonic()
    columns = (
        rich.TextColumn("{task.description}"),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
    )
    with rich.Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty(), redirect_stdout=False
    ) as bars:
        tasks: dict[str, rich.TaskID] = {}

        def report(stage: str, done: int, total: int) -> None:
            nonlocal last_line
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total or None)
            if bars.disable and monotonic() - last_line > 10:
                last_line = monotonic()
                tell(f"{done:,} of {total:,}" if total else f"{done:,}", stage)

        yield report


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def run(app: typer.Typer, name: str, arguments: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status: 0 done, 1 findings, 2 bad input or usage."""
    logging.getLogger("citectx").handlers = [_Notices()]
    arguments = sys.argv[1:] if arguments is None else arguments
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = app(list(arguments) or ["--help"], prog_name=name, standalone_mode=False)
        sys.stdout.flush()
    except InputError as error:
        tell(str(error), "error")
        return 2
    except typer.TyperException as error:
        tell(f"{error.format_message().rstrip('.')}. See {name} --help.", "error")
        return 2
    except (typer.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status if isinstance(status, int) else 0
