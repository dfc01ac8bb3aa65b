"""The first page: title, authors, and where the text begins."""

import math
import re

from citectx.readers.pdf.layout import Font, Line
from citectx.readers.pdf.paragraphs import Paragraph
from citectx.text.characters import RAISED_DIGITS
from citectx.text.headings import ABSTRACT_HEADING, USUAL_HEADING, section_name
from citectx.text.stopwords import STOP_WORDS
from citectx.text.words import fingerprint

# Model-written patterns.
BANNER = re.compile(
    r"journal of|proceedings of|transactions on|^(?:original|research|review|short) (?:article|paper|report|research)"
    r"|^open access|^arxiv:|https?:|www\.|author manuscript|public access",
    re.IGNORECASE,
)
AFFILIATION = re.compile(
    r"universi|institut|department|dept\b|college|school|laborator|\blabs?\b|cent(?:er|re)|faculty|academy|hospital"
    r"|research|science|corporation|\binc\b|@|street|road|avenue",
    re.IGNORECASE,
)
IMPRINT = re.compile(
    r"©|creative ?commons|all rights reserved|permission to make digital|^proceedings of|^(?:received"
    r"|accepted|published|copyright"
    r"|citation|e-?mail|academic editor|editor|key ?words|index terms|correspondence"
    r"|to cite this)\b.{0,20}(?::|—|\d{4})",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:[^\W\d_a-z][\w'’-]*+\.? ??){1,3}(?: (?:van|von|de|der|da|di|del)\b)* [^\W\d_a-z][\w'’-]+")


def title_of(first_page: list[Paragraph], body: Font, stated: str, heads: list[str]) -> Paragraph | None:
    """The largest type that reads like a title. The first text on the page is often a running head."""
    banners = {fingerprint(head) for head in heads if len(head.split()) < 5}
    top, bottom = (edge(line.y for paragraph in first_page for line in paragraph.lines) for edge in (min, max))
    candidates = [
        paragraph
        for paragraph in first_page
        if (
            paragraph.font.size > 1.08 * body.size
            or (paragraph.font.bold and paragraph.font.size >= body.size and not body.bold)
        )
        and paragraph.lines[0].y <= top + max(300, (bottom - top) / 2)
        and sum(map(str.isalpha, paragraph.text)) > 3
        and len(paragraph.text) < 400
        and not (BANNER.search(paragraph.text) or USUAL_HEADING.fullmatch(section_name(paragraph.text)))
        and fingerprint(paragraph.text) not in banners
    ]

    def merit(paragraph: Paragraph) -> tuple[bool, float]:
        is_stated = len(stated) > 15 and fingerprint(paragraph.text) == fingerprint(stated)
        return is_stated, round(paragraph.font.size) * (1 if len(paragraph.text.split()) > 2 else 0.8)

    title = max(candidates, key=merit, default=None)
    for other in first_page:  # a title's lines may be set wide apart
        if (
            title
            and other.font == title.font
            and 0 < other.lines[0].y - title.lines[-1].y < 2.2 * title.font.size
            and title.font.size > 1.2 * body.size
        ):
            title.lines += other.lines
    return title


def is_abstract_start(paragraph: Paragraph) -> bool:
    found = ABSTRACT_HEADING.match(paragraph.text)
    return bool(found and paragraph.text[0] == "A" and not paragraph.text[found.end() : found.end() + 1].islower())


def is_prose(paragraph: Paragraph) -> bool:
    """Sentences, as against names and addresses."""
    words = paragraph.text.split()
    lower = sum(word.islower() and "@" not in word for word in words)
    has_grammar = paragraph.is_finished or sum(word in STOP_WORDS for word in words) > 8
    return (
        paragraph.role in ("text", "footnote")
        and lower >= 0.5 * len(words)
        and has_grammar
        and not IMPRINT.search(paragraph.text)
    )


def imprint(first_page: list[Paragraph], text_start: int, margins: list[str]) -> str:
    """What the publisher put around the text, where the DOI and the year are the paper's own."""
    around = [each.text for number, each in enumerate(first_page) if number < text_start or IMPRINT.search(each.text)]
    small_print = [
        each.text
        for each in first_page
        if each.role in ("footnote", "table")
        and re.search(r"doi|proceedings|copyright|association for|pages \d", each.text, re.I)
    ]
    return " | ".join([*margins[:12], *around, *small_print])


def year_in(imprint: str) -> int | None:
    for lead in (
        r"©|\bc(?= \d{4})|copyright",
        "published",
        r"proceedings|conference|workshop|arxiv|pages \d",
        "accepted",
        r"\(|vol|journal",
    ):
        if found := re.search(
            rf"(?:{lead})(?:[^|]{{0,160}}?[ (])??((?:19[5-9]|20[0-4])\d)(?![\d–-]|\.\d)", imprint, re.IGNORECASE
        ):
            return int(found[1])
    return None


def authors_in(front_matter: list[Paragraph]) -> list[str]:
    """Addresses look like names too, but are set in another font than the topmost name."""
    lines = sorted(
        (line for paragraph in front_matter for line in paragraph.lines), key=lambda line: (line.y // 4, line.left)
    )
    font = next((line.font for line in lines if _names_in(line)), None)
    return list(dict.fromkeys(name for line in lines if line.font == font for name in _names_in(line)))


def _names_in(line: Line) -> list[str]:
    parts = (
        part.strip()
        for cell in line.cells
        if not (
            AFFILIATION.search(cell) or re.search(r"[0-9]{2}|:", cell) or BANNER.search(cell) or IMPRINT.search(cell)
        )
        for part in re.split(rf"[,;&·•*∗†‡§¶\d{RAISED_DIGITS}]|\band\b", cell)
    )
    names: list[str] = []
    for words in map(str.split, parts):
        # Names in a row may have nothing but a space between them.
        is_row = len(words) > 3 and len(words) % 2 == 0 and not any("." in word or word.islower() for word in words)
        names += map(" ".join, zip(words[::2], words[1::2], strict=True)) if is_row else [" ".join(words)]
    return [name for name in names if len(name) < 60 and _NAME.fullmatch(name)]


def title_lines(title: Paragraph) -> list[str]:
    """Without a badge such as OPEN that shares the first line."""
    first, *others = title.lines
    has_badge = (
        len(first.cells) > 1
        and first.cells[0].isupper()
        and not first.text.isupper()
        and first.left < first.column[0] - 20
    )
    return [
        first.text.removeprefix(first.cells[0]).strip() if has_badge else first.text,
        *(line.text for line in others),
    ]


def bylines_first(first_page: list[Paragraph]) -> list[Paragraph]:
    """Authors above the right column come after the left one in reading order, but belong before the abstract."""
    top = next((paragraph.lines[0].y for paragraph in first_page if is_abstract_start(paragraph)), -math.inf)
    return sorted(first_page, key=lambda paragraph: paragraph.lines[-1].y > top - 8 or is_prose(paragraph))
