"""The file of findings that the author has looked at and accepted."""

import json
import os
import re
from dataclasses import replace

from citectx.bibliography.loading import parse_json
from citectx.checking.findings import Check
from citectx.errors import InputError
from citectx.files import PathLike, read_text, write_text
from citectx.text.markers import strip_markers
from citectx.text.words import words

FORMAT_VERSION = 1


def with_accepted(check: Check, path: PathLike) -> Check:
    """A finding stays accepted while its sentence's words, its reference and its status are the same."""
    stored = parse_json(read_text(path), str(path))
    try:
        if stored.get("version", 1) > FORMAT_VERSION:
            raise InputError(f"{path} was written by a newer citectx. Upgrade to read it.")
        known = {_identity(row["citation"], row["reference"], row["status"]) for row in stored["findings"]}
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{path} is no list of accepted findings. Write one with --accept.") from error
    gaps = [gap for gap in check.gaps if _without_line(gap) not in stored.get("gaps", [])]
    return replace(
        check,
        gaps=gaps,
        findings=[
            replace(each, accepted=each.is_open and _identity(each.citation, each.reference.key, each.status) in known)
            for each in check.findings
        ],
    )


def write_accepted(check: Check, path: PathLike) -> None:
    if os.path.isfile(path) and os.path.getsize(path) and not _is_ours(read_text(path)):
        raise InputError(
            f"{path} holds something other than accepted findings, and would be overwritten. Give another name."
        )
    rows = [
        {"citation": each.citation, "reference": each.reference.key, "status": each.status}
        for each in check.findings
        if each.status != "supported"
    ]
    write_text(
        path,
        json.dumps(
            {"version": FORMAT_VERSION, "findings": rows, "gaps": [*map(_without_line, check.gaps)]},
            indent=1,
            ensure_ascii=False,
        )
        + "\n",
    )


def _is_ours(text: str) -> bool:
    return text.lstrip().startswith("{") and '"findings"' in text and '"totals"' not in text


def _without_line(gap: str) -> str:
    return re.sub(r", line \d+", "", gap)


def _identity(citation: str, reference: str, status: str) -> tuple[str, ...]:
    return (reference, status, *words(strip_markers(citation)))
