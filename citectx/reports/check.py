"""A manuscript's check in the terminal, as JSON and as a page."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from citectx.checking.findings import Check, Finding
from citectx.reports.html import render
from citectx.reports.passages import passage_json, passage_text
from citectx.reports.wording import counted, location, place
from citectx.text.escaping import terminal

FORMAT_VERSION = 1
NAMES = {
    status: status.replace("_", " ")
    for status in ("supported", "questionable", "unrelated", "no_source", "unreadable", "unresolved")
}
STYLES = {"unrelated": "bold red", "unresolved": "bold red", "questionable": "bold yellow", "unreadable": "bold yellow"}


def caution(check: Check) -> str:
    return (
        "A verdict is a prompt to look, not a finding of fact. The measured false-alarm rate, on accurate citations in "
        f"biomedical papers, is {check.false_alarms:.0%}; and many errors pass as supported."
    )


def check_html(check: Check) -> str:
    findings = sorted(enumerate(check.findings), key=lambda pair: pair[1].severity)
    return render("check.html", check=check, findings=findings, names=NAMES, caution=caution(check))


def check_json(check: Check) -> dict[str, Any]:
    return {
        "version": FORMAT_VERSION,
        "findings": [*map(_finding_json, check.findings)],
        "totals": check.totals,
        "to_get": [reference.key for reference in check.to_get],
        "warnings": check.warnings,
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    better = finding.alternative
    return {
        "citation": finding.citation,
        "reference": finding.reference.key,
        "source": finding.source and str(finding.source),
        "status": finding.status,
        "support": finding.support,
        "passages": [*map(passage_json, finding.passages)],
        "reasons": finding.reasons,
        "marker": finding.marker,
        "file": finding.sentence.file,
        "line": finding.sentence.line,
        "page": finding.sentence.page,
        "accepted": finding.accepted,
        "alternative": better
        and {"source": str(better.source), "support": better.support, "passage": passage_json(better.passage)},
    }


def check_view(check: Check) -> Iterator[RenderableType]:
    """Open findings in the manuscript's order, and the totals last, where a terminal leaves the eye."""
    for finding in (each for each in check.findings if each.is_open and each.status != "no_source"):
        where = terminal(location(finding.sentence) or finding.sentence.section or "text")
        yield Text.assemble(
            f"{where}: ", (finding.status, STYLES[finding.status]), terminal(f": {finding.reference.author_year}")
        )
        lines = [Text(terminal(finding.citation)), *(Text(terminal(f"- {reason}")) for reason in finding.reasons)]
        if finding.status == "questionable":
            lines += [
                Text.assemble((terminal(f"{place(each.section, each.page) or 'Paper'}: "), "dim"), passage_text(each))
                for each in finding.passages[:1]
            ]
        if better := finding.alternative:
            lines.append(
                Text.assemble((terminal(f"Better support in {better.source}: "), "green"), passage_text(better.passage))
            )
        yield Padding(Text("\n").join(lines), (0, 0, 1, 2), expand=False)
    doubts = {
        each.reference.key: each.reasons[-1]
        for each in check.findings
        if each.reasons and "may be this paper" in each.reasons[-1]
    }
    first = {each.reference.key: location(each.sentence) or each.sentence.section for each in reversed(check.findings)}
    to_get = [
        f"{each.raw[:150] or each.key} (cited at {first[each.key]}) {doubts.get(each.key, '')}" for each in check.to_get
    ]
    for heading, lines_of in (("Papers still to get", to_get), ("Not understood", check.warnings)):
        if lines_of:
            yield from [Text(heading, "bold"), *(Text(terminal(f"  {line}")) for line in lines_of), Text()]
    totals = [f"{total} {NAMES[status]}" for status, total in check.totals.items() if total]
    accepted = sum(finding.accepted for finding in check.findings)
    yield Text(
        f"{counted(len(check.findings), 'citation')}: {', '.join(totals)}" + f" ({accepted} accepted)" * bool(accepted),
        "bold",
    )
    yield Text(caution(check), "dim")
