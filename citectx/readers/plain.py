"""Plain text: a title, headings on lines of their own, paragraphs, and a reference list."""

import re
from collections.abc import Iterator

from citectx.bibliography.printed_list import PrintedLine, parse_list
from citectx.paper import ABSTRACT
from citectx.readers.draft import Draft, Place
from citectx.text.headings import ABSTRACT_HEADING, NUMBERED, REFERENCES_HEADING, USUAL_HEADING, section_name
from citectx.text.hyphens import LineJoiner
from citectx.text.identifiers import find_year

_UNDERLINE = re.compile(r"[=_*~-]{3,}")
_SENTENCE_END = re.compile(r"[.!?][^\sA-Za-z]{0,20}$")

Lines = list[tuple[str, Place]]


def read_plain(text: str, file: str) -> Draft:
    """A form feed starts a new page, as in the output of pdftotext."""
    lines: Lines = []
    page, has_pages = 1, "\f" in text
    for number, line in enumerate(text.split("\n"), 1):
        page += line.count("\f")
        lines.append(
            (
                "" if _UNDERLINE.fullmatch(line.strip()) else line.strip(),
                Place(page if has_pages else None, file, number),
            )
        )
    joiner = LineJoiner(line for line, _ in lines)
    draft, section, in_references = Draft(typed_markers=True), "", False
    listed: list[PrintedLine] = []
    for number, paragraph in enumerate(_paragraphs(lines)):
        first, place = paragraph[0]
        whole = " ".join(line for line, _ in paragraph)
        if number == 0 and _is_title(whole):
            draft.title, draft.title_place = whole.removeprefix("Title:"), place
        elif _is_named(whole) or (
            len(paragraph) == 1 and not in_references and _is_heading(whole, is_front=not section)
        ):
            section = section_name(whole)
            in_references = bool(REFERENCES_HEADING.fullmatch(section))
        elif in_references:
            listed += [PrintedLine(line, True if not row else None) for row, (line, _) in enumerate(paragraph)]
        elif draft.title and not section and not draft.blocks and (authors := _byline(whole)):
            draft.authors, draft.year = authors, find_year(whole)
        else:
            if (label := ABSTRACT_HEADING.match(first)) and label[0].rstrip()[-1] in ".:—–-" and not section:
                section, paragraph[0] = ABSTRACT, (first[label.end() :], place)
            draft.new_block(section).add_lines(paragraph, joiner)
    draft.take(parse_list(listed, joiner))
    return draft


def _byline(text: str) -> list[str]:
    """The names in a line such as `Ada Marlowe and Ben Quill, 2019`; none if it is anything else."""
    parts = [part.strip() for part in re.split(r"[,;&()]|\band\b|\b\d{4}\b", text) if part.strip()]
    return (
        parts
        if all(
            re.fullmatch(r"(?:(?:[^\W\d_a-z][\w.'’-]*|van|von|de) ){1,3}[^\W\d_a-z][\w'’-]+", part) for part in parts
        )
        else []
    )


def _paragraphs(lines: Lines) -> Iterator[Lines]:
    """Blank lines end paragraphs. So does a heading, and the end of a line that no wrapping can explain."""
    lengths = sorted(len(line) for line, _ in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    paragraph: Lines = []
    for line, place in lines:
        last = paragraph[-1][0] if paragraph else ""
        is_short = len(last) < 0.6 * width and line[:1].isupper() and not last.endswith((",", "-"))
        stands_alone = len(paragraph) == 1 and (_is_named(last) or (is_short and not _SENTENCE_END.search(last)))
        if paragraph and (
            not line or _is_named(line) or stands_alone or (_SENTENCE_END.search(last) and _is_numbered(line))
        ):
            yield paragraph
            paragraph = []
        paragraph += [(line, place)] * bool(line)
    if paragraph:
        yield paragraph


def _is_named(line: str) -> bool:
    name = section_name(line) if len(line) < 80 and not line.endswith(".") else ""
    return name[:1].isupper() and bool(USUAL_HEADING.fullmatch(name) or REFERENCES_HEADING.fullmatch(name))


def _is_numbered(line: str) -> bool:
    return (
        len(line) < 80
        and bool(NUMBERED.match(line))
        and section_name(line)[:1].isupper()
        and not _SENTENCE_END.search(line)
    )


def _is_title(text: str) -> bool:
    is_label = _is_named(text) or ABSTRACT_HEADING.match(text) or NUMBERED.match(text)
    return len(text) < 250 and not text.endswith(".") and ". " not in text and not is_label and not text.endswith("]")


def _is_heading(line: str, is_front: bool) -> bool:
    """Before the first section, a short line is more likely an author's name."""
    is_short = len(line.split()) <= 8 and line[0].isupper() and line[-1].isalnum() and "," not in line
    return _is_numbered(line) or (is_short and not is_front)
