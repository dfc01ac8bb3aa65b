"""A layout of the citation graph: time runs to the right, and each theme has a band."""

from collections import Counter
from typing import NamedTuple

from citectx.survey.draft import Survey

_MARGIN, _COLUMN, _ROW, _HEADING = 20, 105, 22, 30


class Node(NamedTuple):
    x: int
    y: int
    radius: float
    label: str


class Graph(NamedTuple):
    """y grows downwards. `bands` are (top, height, heading), and `years` (x, label)."""

    width: int
    height: int
    nodes: list[Node]
    edges: list[tuple[Node, Node]]
    bands: list[tuple[int, int, str]]
    years: list[tuple[int, str]]


def graph_of(survey: Survey) -> Graph:
    years = sorted({work.reference.year for work in survey.works}, key=lambda year: year or 9999)
    x_of = {year: _MARGIN + _COLUMN * column for column, year in enumerate(years)}
    nodes, bands, top = {}, [], _HEADING
    for theme in survey.themes:
        rows: Counter[int | None] = Counter()
        for work in theme.works:
            year, label = work.reference.year, work.reference.author_year.partition(" ")[0][:12]
            nodes[work.reference.key] = Node(
                x_of[year],
                top + _HEADING + 6 + _ROW * rows[year],
                round(min(11, 3 + 1.4 * len(work.cited_by) ** 0.5), 1),
                label,
            )
            rows[year] += 1
        bands.append((top, _HEADING + _ROW * max(rows.values()), theme.heading))
        top += bands[-1][1] + 4
    edges = [(nodes[key], nodes[work.reference.key]) for work in survey.works for key in work.cited_by]
    return Graph(
        max(420, _MARGIN + _COLUMN * len(years)),
        top,
        [*nodes.values()],
        edges,
        bands,
        [(x, str(year or "no year")) for year, x in x_of.items()],
    )
