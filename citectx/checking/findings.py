"""The records of a manuscript's check."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from citectx.paper import Reference, Sentence
from citectx.retrieval.ranker import Passage

Status = Literal["supported", "questionable", "unrelated", "no_source", "unreadable", "unresolved"]
WORST_FIRST: tuple[Status, ...] = ("unrelated", "questionable", "unresolved", "unreadable", "no_source", "supported")


@dataclass(frozen=True)
class Alternative:
    """Another paper of the library that supports the citation better."""

    source: Path
    title: str
    support: float
    passage: Passage


@dataclass(frozen=True)
class Finding:
    """One citing sentence and one of its references. `surroundings` has the text before and after each passage."""

    sentence: Sentence
    marker: str
    reference: Reference
    status: Status
    reasons: list[str]
    source: Path | None = None
    support: float | None = None
    passages: list[Passage] = field(default_factory=list)
    surroundings: list[tuple[str, str]] = field(default_factory=list)
    alternative: Alternative | None = None
    accepted: bool = False

    @property
    def citation(self) -> str:
        return self.sentence.text

    @property
    def is_open(self) -> bool:
        """Neither supported nor accepted by the author."""
        return self.status != "supported" and not self.accepted

    @property
    def severity(self) -> tuple[bool, int, float]:
        """Sorts the worst first."""
        return not self.is_open, WORST_FIRST.index(self.status), self.support or 0.0


@dataclass(frozen=True)
class Check:
    """Findings in the manuscript's order. `warnings` name what could not be read, in it or in the library."""

    title: str
    findings: list[Finding]
    warnings: list[str]
    false_alarms: float
    gaps: list[str] = field(default_factory=list)
    """The warnings that mean that part of the manuscript was not checked, unless the author has accepted them."""

    @property
    def is_clean(self) -> bool:
        return not self.gaps and not any(finding.is_open for finding in self.findings)

    @property
    def totals(self) -> dict[Status, int]:
        counts = Counter(finding.status for finding in self.findings)
        return {status: counts[status] for status in WORST_FIRST}

    @property
    def to_get(self) -> list[Reference]:
        """Cited papers of which the library has no readable file."""
        lacking = (
            each
            for each in self.findings
            if each.status != "unresolved" and (not each.source or each.status == "unreadable")
        )
        return [*{finding.reference.key: finding.reference for finding in lacking}.values()]
