"""Forecasts in the terminal, as JSON and as a page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from rich.console import RenderableType
from rich.text import Text

from citectx.paper import Paper
from citectx.reports.html import render
from citectx.reports.passages import passage_json
from citectx.reports.wording import place
from citectx.text.escaping import terminal

if TYPE_CHECKING:
    from paperformer.model import Forecast

_SHOWN_SENTENCES = 5


class Result(NamedTuple):
    file: Path
    paper: Paper
    forecast: "Forecast"

    @property
    def headline(self) -> str:
        return "Typically {:.1f} citations (80% interval: {:.1f} to {:.1f})".format(
            self.forecast.citations, *self.forecast.interval
        )


def forecast_json(result: Result) -> dict[str, Any]:
    file, paper, forecast = result
    return {
        "file": str(file),
        "title": paper.title,
        "citations": forecast.citations,
        "interval": forecast.interval,
        "key_sentences": [*map(passage_json, forecast.key_sentences)],
        "contexts": [context._asdict() for context in forecast.contexts],
        "about": forecast.about,
        "warnings": forecast.warnings,
    }


def forecasts_html(results: Sequence[Result]) -> str:
    return render("forecast.html", "paperformer", results=results)


def forecasts_view(results: Sequence[Result], searched: bool) -> Iterator[RenderableType]:
    def line(text: str, style: str = "") -> Text:
        return Text(terminal(text), style)

    for rank, result in enumerate(results, 1):
        forecast, is_alone = result.forecast, len(results) == 1
        yield line(f"{'' if is_alone else f'{rank}. '}{result.paper.title} ({result.file})", "bold")
        yield line(f"  {result.headline}")
        for each in forecast.key_sentences[: _SHOWN_SENTENCES if is_alone else 1]:
            yield line(f"  - {place(each.section, each.page) or 'Text'}: {each.text}")
        if searched:
            yield line(f"  Citation contexts read: {len(forecast.contexts)}")
        for context in forecast.contexts if is_alone else ():
            yield line(f"  - {context.kind}, {context.other}: {context.sentence}")
            yield line(f"    points at: {context.passage or 'nothing that matches'}", "dim")
        yield from (line(f"  Warning: {warning}", "yellow") for warning in forecast.warnings)
        yield Text()
    yield line(results[0].forecast.about, "dim")
