"""The records of a survey draft."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from citectx.paper import Reference

Stance = Literal["used", "disputed", "described"]


@dataclass(frozen=True)
class Quotation:
    """A sentence, verbatim, from the work with the key `source`. `prose` is a rewording that passed verification."""

    text: str
    source: str
    page: int | None
    prose: str | None = None


@dataclass(frozen=True)
class Work:
    """A paper of the survey.

    `reference.key` names it, and `cited_by` has the keys of the survey's papers that cite it.
    """

    reference: Reference
    path: Path
    quotations: list[Quotation]
    most_cited: Quotation | None
    reception: list[tuple[Stance, Quotation]]
    cited_by: list[str]
    forecast: float | None = None


@dataclass(frozen=True)
class Theme:
    heading: str
    works: list[Work]


@dataclass(frozen=True)
class Survey:
    """`left_out` says of each other file of the folder why it is not in the survey."""

    topic: str
    themes: list[Theme]
    left_out: list[str] = field(default_factory=list)

    @property
    def works(self) -> list[Work]:
        return [work for theme in self.themes for work in theme.works]
