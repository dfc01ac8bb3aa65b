"""A PDF's reference list: where it is, and what its layout says about its entries."""

import re
from itertools import groupby

from citectx.bibliography.printed_list import PrintedLine
from citectx.readers.pdf.layout import Line
from citectx.readers.pdf.paragraphs import Paragraph
from citectx.text.headings import CAPTION, REFERENCES_HEADING, USUAL_HEADING, section_name
from citectx.text.identifiers import YEAR

_FIRST_ENTRY = re.compile(r"(?:\[1\]|1\.?) (?:[A-Z]\.|[A-Z][\w'’-]+,? [A-Z]{1,3}\b)")


def split_off_references(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[PrintedLine]]:
    """The list runs from its heading to the next one in type as large, such as an appendix's."""
    text: list[Paragraph] = []
    listed: list[Line] = []
    headings = [
        each for each in paragraphs if each.role == "heading" and REFERENCES_HEADING.fullmatch(section_name(each.text))
    ]
    openings = {id(each) for each in headings or _unheaded_start(paragraphs)}
    opening: Paragraph | None = None
    for paragraph in paragraphs:
        if id(paragraph) in openings:
            opening = paragraph
            listed += [] if headings else paragraph.lines
            continue
        if opening and listed and paragraph.role == "heading":
            font = paragraph.font
            is_alike = font.size >= 0.9 * opening.font.size and (font.bold or font.size > 1.05 * listed[0].font.size)
            if USUAL_HEADING.fullmatch(section_name(paragraph.text)) or (is_alike and not YEAR.search(paragraph.text)):
                opening = None
        is_other_print = len(listed) > 3 and abs(paragraph.font.size - listed[2].font.size) > 0.08 * paragraph.font.size
        if opening and not CAPTION.match(paragraph.text) and not is_other_print:
            listed += paragraph.lines
        else:
            text.append(paragraph)
    return text, _with_layout(listed)


def _unheaded_start(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Some journals begin a numbered list with no heading."""
    later = paragraphs[len(paragraphs) // 3 :]
    return [each for each in later if _FIRST_ENTRY.match(each.text) and YEAR.search(each.text[:500])][-1:]


def _with_layout(lines: list[Line]) -> list[PrintedLine]:
    """A hanging indent tells where entries begin; failing that, the space between them does."""
    columns = [list(group) for _, group in groupby(lines, key=lambda line: (line.page, line.column[0] // 100))]
    indented = [
        0.4 * line.font.size < line.left - edge for column in columns for edge in [_edge(column)] for line in column
    ]
    if len(lines) / 6 < sum(indented) < len(lines) * 0.9:
        # Where first lines are the indented ones, they are those that hold the date.
        is_hanging = not indented[0]
        return [PrintedLine(line.text, is_in != is_hanging) for line, is_in in zip(lines, indented, strict=True)]
    steps = [(line.y - before.y) / line.font.size for before, line in zip([*lines[:1], *lines], lines, strict=False)]
    usual = min((step for step in steps if step > 0.8), default=0)
    is_spaced = sum(step > 1.25 * usual for step in steps) > len(lines) / 8
    return [
        PrintedLine(line.text, step > 1.25 * usual if is_spaced and step > 0 else None)
        for line, step in zip(lines, steps, strict=True)
    ]


def _edge(column: list[Line]) -> float:
    lefts = sorted(line.left for line in column)
    return min(
        lefts[min(1, len(lefts) - 1)] if lefts[-1] - lefts[0] > 40 else lefts[0],
        column[0].column[0] if len(column) < 5 else lefts[-1],
    )
