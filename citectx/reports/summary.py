"""A summary in the terminal, as JSON and as a page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.text import Text

from citectx.paper import Paper
from citectx.reports.html import render
from citectx.reports.wording import counted, place
from citectx.survey.summaries import Point, Summary
from citectx.text.escaping import terminal


class Citer(NamedTuple):
    """A citing sentence and where it stands."""

    text: str
    name: str
    file: Path
    page: int | None


def cited_by(point: Point, citers: Sequence[Citer]) -> str:
    return "; ".join({citers[number].file: citers[number].name for number in point.citations}.values())


def summary_view(paper: Paper, summary: Summary, citers: Sequence[Citer]) -> Iterator[RenderableType]:
    yield Text(terminal(paper.title), "bold")
    sources = (
        f"From {counted(len(citers), 'citing sentence')} in {counted(len({each.file for each in citers}), 'paper')}."
    )
    yield Text(summary.note or sources, "dim")
    for number in summary.sentences:
        sentence, point = paper.sentences[number], summary.points[number]
        facts = [
            point.facet,
            place(sentence.section, sentence.page),
            point.citations and f"cited by {cited_by(point, citers)}",
        ]
        yield Text.assemble(
            "\n", terminal(sentence.text), "\n  ", (terminal(" · ".join(map(str, filter(None, facts)))), "dim")
        )


def summary_json(paper: Paper, summary: Summary, citers: Sequence[Citer]) -> dict[str, Any]:
    def described(point: Point) -> dict[str, Any]:
        sentence = paper.sentences[point.sentence]
        citing = [citers[number]._asdict() | {"file": str(citers[number].file)} for number in point.citations]
        return {
            "text": sentence.text,
            "section": sentence.section,
            "page": sentence.page,
            "facet": point.facet,
            "cited_by": citing,
        }

    return {
        "text": summary.text,
        "sentences": summary.sentences,
        "points": [described(summary.points[each]) for each in summary.sentences],
        "note": summary.note,
    }


def summary_html(paper: Paper, summary: Summary, citers: Sequence[Citer]) -> str:
    return render("summary.html", paper=paper, summary=summary, citers=citers, cited_by=cited_by)
