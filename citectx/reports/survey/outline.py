"""The wording of a survey, as pieces that each format sets in its own way."""

from typing import NamedTuple

from citectx.reports.wording import counted
from citectx.survey.draft import Quotation, Survey, Theme, Work


class Cite(NamedTuple):
    key: str


Piece = str | Cite | Quotation

NOTICE = (
    "This is a machine-made draft. Text in quotation marks is verbatim from the cited page: keep the "
    "marks, or rewrite it "
    "in your own words. Citation counts are within these papers only."
)
GRAPH_CAPTION = "Who cites whom. A row is a theme, and a dot grows with the paper's citations."
LEAD_OF = {"described": "described this work", "used": "built on this work", "disputed": "set their work apart from it"}


def title(survey: Survey) -> str:
    return f"{survey.topic[:1].upper()}{survey.topic[1:]}: a survey draft" if survey.topic else "A survey draft"


def introduction(survey: Survey) -> list[Piece]:
    works = survey.works
    links = sum(len(work.cited_by) for work in works)
    pieces: list[Piece] = [
        f"This survey covers {counted(len(works), 'paper')}{_years(works)} in "
        f"{counted(len(survey.themes), 'theme')}, with {counted(links, 'citation')} among them. "
    ]
    if leaders := [work for work in sorted(works, key=lambda work: -len(work.cited_by))[:3] if work.cited_by]:
        pieces.append("The most cited: ")
        for work in leaders:
            pieces += [Cite(work.reference.key), f", by {len(work.cited_by)}{'.' if work is leaders[-1] else '; '}"]
    return pieces


def paragraphs(theme: Theme) -> list[list[Piece]]:
    leader = max(theme.works, key=lambda work: len(work.cited_by))
    lead: list[Piece] = [f"This theme has {counted(len(theme.works), 'paper')}{_years(theme.works)}. "]
    if leader.cited_by and len(theme.works) > 1:
        lead += ["The most cited is ", Cite(leader.reference.key), "."]
    return [lead, *(paragraph for work in theme.works for paragraph in _of_work(work))]


def table(survey: Survey) -> list[list[Piece]]:
    """The header, and a row for each paper."""
    has_forecasts = any(work.forecast is not None for work in survey.works)
    rows: list[list[Piece]] = [["Paper", "Title", "Theme", "Cited by", "Forecast"]]
    for number, theme in enumerate(survey.themes, 1):
        for work in theme.works:
            rows.append(
                [
                    Cite(work.reference.key),
                    work.reference.title,
                    str(number),
                    str(len(work.cited_by)),
                    "" if work.forecast is None else f"{work.forecast:.1f}",
                ]
            )
    return [row if has_forecasts else row[:-1] for row in rows]


def _of_work(work: Work) -> list[list[Piece]]:
    own: list[Piece] = [Cite(work.reference.key)]
    if not work.quotations:
        own.append(f" is titled “{work.reference.title}”; it has no sentence that can be quoted alone.")
    for number, quotation in enumerate(work.quotations):
        own += [
            " Reported there: " if number else " wrote: " if not quotation.prose else ": ",
            quotation,
            ".",
        ]
    if work.most_cited:
        own += [" Later papers point most often at this: ", work.most_cited, "."]
    later: list[Piece] = [
        piece
        for stance, quotation in work.reception
        for piece in (Cite(quotation.source), f" {LEAD_OF[stance]}: ", quotation, ". ")
    ]
    return [own, later] if later else [own]


def _years(works: list[Work]) -> str:
    years = sorted({work.reference.year for work in works if work.reference.year})
    return "" if not years else f" of {years[0]}" if len(years) == 1 else f" from {years[0]} to {years[-1]}"
