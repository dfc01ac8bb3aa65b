"""Lines grouped into paragraphs, each with its role on the page."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from citectx.readers.pdf.layout import Font, Line
from citectx.text.characters import RAISED_DIGITS
from citectx.text.headings import CAPTION, NUMBERED, REFERENCES_HEADING, USUAL_HEADING, section_name

Role = Literal["heading", "text", "caption", "footnote", "table"]

FINISHED = re.compile(rf"""[.!?]["'”’)\]]*(?: ?[{RAISED_DIGITS}][{RAISED_DIGITS},–-]*)?$""")
_BULLET = re.compile(r"[•▪◦‣∙●■] ?")
_PLAIN_WORD = re.compile(r"(?<!\S)[(\"“]?[^\W\d_][^\W\d_A-Z]+(?:[-’'][^\W\d_]*)*[.,;:)”?!]*(?!\S)")


@dataclass
class Paragraph:
    lines: list[Line]
    role: Role = "text"

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def font(self) -> Font:
        return max(self.lines[:3], key=lambda line: len(line.text)).font

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def is_finished(self) -> bool:
        return bool(FINISHED.search(self.lines[-1].text[-40:]))


def body_font(lines: list[Line]) -> Font:
    """The font of most running text before the reference list."""
    fonts: Counter[Font] = Counter()
    for line in lines:
        if fonts.total() > 1000 and REFERENCES_HEADING.fullmatch(section_name(line.text)):
            break
        fonts[line.font] += 1 if line.gaps else len(line.text)
    return fonts.most_common(1)[0][0]


def paragraphs(lines: list[Line]) -> list[Paragraph]:
    if not lines:
        return []
    body = body_font(lines)
    steps = Counter(
        round((after.y - line.y) / body.size, 1)
        for line, after in zip(lines, lines[1:], strict=False)
        if line.font == after.font == body
    )
    leading = next((step for step, _ in steps.most_common() if 0.9 < step < 3), 1.2)
    found = [Paragraph(lines[:1])]
    for line in lines[1:]:
        if _continues(found[-1], line, body, leading):
            found[-1].lines.append(line)
        else:
            found.append(Paragraph([line]))
    for previous, paragraph in zip([None, *found], found, strict=False):
        paragraph.role = _role(paragraph, previous, body)
    _mark_small_print(found, body)
    return found


def _continues(paragraph: Paragraph, line: Line, body: Font, leading: float) -> bool:
    last, size = paragraph.lines[-1], line.font.size
    step = (line.y - last.y) / size
    if (
        line.page != last.page
        or abs(size - last.font.size) > 0.06 * size
        or line.left > last.right
        or line.right < last.left
    ):
        return False
    if not 0 < step < max(leading, 1.2) * (1.25 if paragraph.is_finished or not last.is_full else 1.5):
        return False
    if (
        _is_named_heading(line, last)
        or (len(paragraph.lines) == 1 and _is_named_heading(last, None))
        or _BULLET.match(line.text)
    ):
        return False
    if (
        len(paragraph.lines) == 1
        and NUMBERED.match(last.text)
        and last.font.name != line.font.name == body.name
        and not last.is_full
    ):
        return False
    if _stands_out(last.font, body) != _stands_out(line.font, body) and not CAPTION.match(paragraph.lines[0].text):
        is_emphasis = last.is_full and not paragraph.is_finished and not NUMBERED.match(paragraph.lines[0].text + " ")
        return is_emphasis and (len(paragraph.lines) > 1 or line.text[0].islower() or bool(line.lead))
    if _stands_out(line.font, body):
        return not NUMBERED.match(line.text) or len(paragraph.lines) > 2
    is_indented = 0.6 * size < line.left - last.left < 5 * size
    return not (paragraph.is_finished and (is_indented or not last.is_full or CAPTION.match(line.text) or line.lead))


def _is_named_heading(line: Line, previous: Line | None) -> bool:
    name = section_name(line.text) if len(line.text) < 60 else ""
    is_usual = bool(USUAL_HEADING.fullmatch(name) or REFERENCES_HEADING.fullmatch(name))
    is_sentence_end = line.text.endswith(".") and not (line.font.bold or line.text.isupper())
    return (
        is_usual and name[0].isupper() and not is_sentence_end and (previous is None or not previous.text.endswith("-"))
    )


def _stands_out(font: Font, body: Font) -> bool:
    return (font.bold and not body.bold) or font.size > 1.08 * body.size or (font.italic and not body.italic)


def _role(paragraph: Paragraph, previous: Paragraph | None, body: Font) -> Role:
    lines, text, font = paragraph.lines, paragraph.text, paragraph.font
    is_small = font.size < 0.96 * body.size
    caption = CAPTION.match(lines[0].text)
    if caption and (caption["mark"].strip() or is_small or font.bold or lines[0].lead or not caption["mark"]):
        is_wrapped = previous and previous.role == "text" and not previous.is_finished and caption["mark"] == "."
        if not (
            is_wrapped
            and previous
            and font == previous.font
            and not lines[0].lead
            and lines[0].y < previous.lines[-1].y
        ):
            return "caption"
    if _is_heading(paragraph, body):
        return "heading"
    plain = sum(map(len, _PLAIN_WORD.findall(text))) / len(text)
    if sum(line.gaps > 1 for line in lines) > len(lines) / 2 or sum(line.gaps > 0 for line in lines) > max(
        1, 0.7 * len(lines)
    ):
        return "table"
    is_flush = lines[0].left - lines[0].column[0] < 3 * font.size
    is_running = any(line.is_full and len(line.text) > 24 for line in lines) or len(text) > 45 * len(lines)
    if paragraph.is_finished and (plain > 0.3 or (is_flush and not is_small)):
        return "text"
    return "text" if plain > 0.25 and (is_running or (is_flush and font == body and plain > 0.5)) else "table"


def _is_heading(paragraph: Paragraph, body: Font) -> bool:
    lines, text, font = paragraph.lines, paragraph.text, paragraph.font
    if len(lines) > 3 or len(text) > 200 or font.size < 0.8 * body.size:
        return False
    numbered = NUMBERED.match(text)
    name = text[numbered.end() :] if numbered else text
    if len(lines) == 1 and _is_named_heading(lines[0], None):
        return _stands_out(font, body) or font.size >= 0.96 * body.size or bool(REFERENCES_HEADING.fullmatch(name))
    if numbered and re.search(r"\d{5}|^[3-9]\d ", text):  # an address
        return False
    if sum(line.gaps for line in lines) > bool(numbered) or sum(map(str.isalpha, name)) < max(3, 0.6 * len(name)):
        return False
    if name[0].islower() and not numbered and name.split()[0].isalpha() and name.split()[0].islower():
        return False
    is_flush = lines[0].left - lines[0].column[0] < 1.5 * font.size
    is_centred = abs(lines[0].left + lines[0].right - sum(lines[0].column)) < 2 * font.size
    if numbered and not paragraph.is_finished and font.size >= 0.96 * body.size and name[0].isupper():
        return (
            _stands_out(font, body)
            or font.name != body.name
            or (len(text) < 60 and text[0].isdigit() and "," not in text)
        )
    if paragraph.is_finished and not (font.bold and len(lines) == 1):
        return False
    is_other_face = font.name != body.name and len(lines) == 1 and not lines[0].is_full and is_flush
    return (
        (is_flush or is_centred)
        and font.size > 0.9 * body.size
        and (_stands_out(font, body) or name.isupper() or is_other_face)
    )


def _mark_small_print(found: list[Paragraph], body: Font) -> None:
    """Small print belongs to the caption before it, or is a footnote, unless a heading opened a section in it."""
    owner: Role = "footnote"
    for previous, paragraph in zip([None, *found], found, strict=False):
        if paragraph.role == "heading":
            owner = "text"
        elif paragraph.role == "text" and paragraph.font.size >= 0.96 * body.size:
            owner = "footnote"
        elif paragraph.role == "text":
            is_adjacent = (
                previous
                and previous.page == paragraph.page
                and 0 < paragraph.lines[0].y - previous.lines[-1].y < 2.5 * body.size
            )
            if (
                previous
                and is_adjacent
                and (previous.role == "caption" or (previous.role == "table" and owner != "text"))
            ):
                paragraph.role = "caption" if paragraph.is_finished else "table"
            else:
                paragraph.role = "footnote" if paragraph.text[0] in RAISED_DIGITS + "*∗†" else owner
