"""Passages in the terminal and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from citectx.reports.wording import highlighted, place
from citectx.retrieval.ranker import Explanation, Match, Passage
from citectx.text.escaping import terminal

STYLES = {"same": "bold yellow", "near": "bold cyan", "synonym": "bold green", None: ""}


def passage_json(passage: Passage, explain: bool = False) -> dict[str, Any]:
    return asdict(passage) if explain else passage.to_dict()


def passage_text(passage: Passage) -> Text:
    return Text.assemble(*((terminal(piece), STYLES[kind]) for piece, kind in highlighted(passage)))


def passages_view(passages: list[Passage], explain: bool) -> Iterator[RenderableType]:
    for rank, passage in enumerate(passages, 1):
        where = place(passage.section, passage.page) or f"sentence {passage.sentences[0] + 1}"
        yield Text.assemble((f"{rank}. {terminal(where)}", "bold"), (f"  score {passage.score:.3f}", "dim"))
        yield Padding(passage_text(passage), (0, 0, 1, 3), expand=False)
        if explain and passage.explanation:
            yield Padding(_explanation_table(passage.explanation), (0, 0, 1, 3), expand=False)


def _explanation_table(explanation: Explanation) -> Table:
    table = Table("citation's word", "matched", "as", box=None, header_style="dim")
    table.add_column("added", justify="right")
    for match in explanation.matches:
        table.add_row(
            Text(match.word), Text(match.matched or "-", STYLES.get(match.kind, "")), _kind(match), f"{match.gain:+.2f}"
        )
    for number, signal in enumerate(explanation.signals):
        if not number:
            table.add_row()
            table.add_row("signal", "", "", "log-odds", style="dim")
        table.add_row(Text(signal.name), "", "", f"{signal.gain:+.2f}")
    return table


def _kind(match: Match) -> str:
    if match.kind == "near":
        return f"near word, cosine {match.similarity:.2f}"
    return {"same": "same word", "synonym": "synonym", "none": "no match"}[match.kind]
