"""From paragraphs to a draft: front matter, sections, and sentences that run on past figures and footnotes."""

from dataclasses import dataclass, field, replace

from citectx.bibliography.printed_list import parse_list
from citectx.paper import ABSTRACT, Kind
from citectx.readers.draft import Draft, Place
from citectx.readers.pdf import front
from citectx.readers.pdf.extraction import Document
from citectx.readers.pdf.layout import Line
from citectx.readers.pdf.paragraphs import Paragraph, body_font
from citectx.readers.pdf.references import split_off_references
from citectx.text.headings import ABSTRACT_HEADING, NUMBERED, USUAL_HEADING, section_name
from citectx.text.hyphens import LineJoiner
from citectx.text.identifiers import find_arxiv, find_doi

_TABLE_CHARACTERS = 400
_LONGEST_ABSTRACT = 450  # words; past that, an introduction without a heading has begun


@dataclass
class Flow:
    """Paragraphs that read as one."""

    section: str
    kind: Kind
    paragraphs: list[Paragraph] = field(default_factory=list)

    @property
    def lines(self) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in paragraph.lines]


def structured(paragraphs: list[Paragraph], document: Document, heads: list[str]) -> Draft:
    if not paragraphs:
        return Draft()
    lines = [line for paragraph in paragraphs for line in paragraph.lines]
    joiner, body = LineJoiner(line.text for line in lines), body_font(lines)
    first_page = front.bylines_first([paragraph for paragraph in paragraphs if paragraph.page == paragraphs[0].page])
    paragraphs = first_page + paragraphs[len(first_page) :]
    title = front.title_of(first_page, body, document.metadata["Title"], heads)
    start = _text_start(paragraphs, len(first_page), title)
    imprint = front.imprint(first_page, start, [document.sideways, *heads, document.metadata["Subject"]])
    draft = Draft(
        year=front.year_in(imprint), doi=find_doi(imprint), arxiv=find_arxiv(document.sideways), typed_markers=True
    )
    draft.warnings += document.warnings
    if title:
        texts = front.title_lines(title)
        draft.title = "".join([*map(joiner.continued, texts, texts[1:]), texts[-1]]).rstrip("*∗†‡¹ ")
        draft.title_place = Place(title.page)
        draft.authors = front.authors_in(
            [each for each in paragraphs[:start] if each.lines[0].y > title.lines[-1].y + 1]
        )
    text, listed = split_off_references([paragraph for paragraph in paragraphs[start:] if paragraph is not title])
    draft.take(parse_list(listed, joiner))
    _demote_minor_headings(text, body.size)
    for flow in _flows(text, has_title=title is not None):
        draft.new_block(flow.section, flow.kind).add_lines(
            [(line.text, Place(line.page)) for line in flow.lines], joiner
        )
    return draft


def _text_start(paragraphs: list[Paragraph], on_first_page: int, title: Paragraph | None) -> int:
    """The number of the first paragraph after the title, the authors and their addresses."""
    after_title = next((number + 1 for number, paragraph in enumerate(paragraphs) if paragraph is title), 0)
    candidates = list(enumerate(paragraphs))[after_title:on_first_page]
    prose = next((number for number, paragraph in candidates if front.is_prose(paragraph)), None)
    for number, paragraph in candidates:
        if front.is_abstract_start(paragraph):
            return number
    for number, paragraph in candidates:
        is_heading = NUMBERED.match(paragraph.text) or USUAL_HEADING.fullmatch(paragraph.text)
        if title and paragraph.role == "heading" and is_heading and not front.AFFILIATION.search(paragraph.text):
            return number if prose is None else min(number, prose)
    return prose if title and prose is not None else after_title


def _demote_minor_headings(paragraphs: list[Paragraph], body_size: float) -> None:
    """Where sections are numbered, a bold line without a number names a paragraph, an example or a theorem."""
    headings = [paragraph for paragraph in paragraphs if paragraph.role == "heading"]
    if sum(bool(NUMBERED.match(heading.text)) for heading in headings) >= 3:
        for heading in headings:
            is_major = heading.font.size > 1.05 * body_size and heading.font.bold
            if not (
                NUMBERED.match(heading.text)
                or USUAL_HEADING.fullmatch(heading.text)
                or front.is_abstract_start(heading)
                or is_major
            ):
                heading.role = "table"


def _flows(paragraphs: list[Paragraph], has_title: bool) -> list[Flow]:
    flows: list[Flow] = []
    running: Flow | None = None
    has_headings = any(paragraph.role == "heading" for paragraph in paragraphs)
    is_unmarked = has_title and has_headings and not any(map(front.is_abstract_start, paragraphs[:40]))
    section, abstract_words = ABSTRACT if is_unmarked else "", 0
    for paragraph in paragraphs:
        if front.is_abstract_start(paragraph) and paragraph.page <= 3 and not abstract_words:
            section, running = ABSTRACT, None
            paragraph = _without_start(paragraph, ABSTRACT_HEADING.sub("", paragraph.lines[0].text, count=1))
            if not paragraph.lines:
                continue
        if paragraph.role == "heading":
            section, running = section_name(paragraph.text), None
            continue
        kind: Kind = paragraph.role
        if paragraph.page == paragraphs[0].page and has_title:
            if front.IMPRINT.search(paragraph.text[:200]) and len(paragraph.text) < 600:
                continue
            kind = "text" if section == ABSTRACT and not abstract_words and front.is_prose(paragraph) else kind
        if kind == "text" and running and _runs_on(running.paragraphs[-1], paragraph):
            running.paragraphs.append(paragraph)
        elif kind == "text":
            if section == ABSTRACT and running and _ends_abstract(running.paragraphs[-1], paragraph, abstract_words):
                section = ""
            flows += _with_lead_apart(Flow(section, kind, [paragraph]))
            running = flows[-1]
        elif (
            kind == "table"
            and flows
            and flows[-1].kind == kind
            and sum(len(line.text) for line in flows[-1].lines) < _TABLE_CHARACTERS
        ):
            flows[-1].paragraphs.append(paragraph)
        else:
            flows.append(Flow("" if section == ABSTRACT else section, kind, [paragraph]))
        abstract_words += len(paragraph.text.split()) if section == ABSTRACT and kind == "text" else 0
    return flows


def _ends_abstract(last: Paragraph, following: Paragraph, words: int) -> bool:
    return words > _LONGEST_ABSTRACT or (
        words > 60 and (last.font.size != following.font.size or last.font.bold != following.font.bold)
    )


def _runs_on(last: Paragraph, following: Paragraph) -> bool:
    """Whether a column's end, a figure or a formula came in the middle of a sentence."""
    if abs(last.font.size - following.font.size) > 0.06 * last.font.size:
        return False
    first = following.lines[0]
    if first.text[0].islower() or (last.text.endswith(" al.") and not first.text[0].isupper()):
        return True
    return (
        not last.is_finished
        and last.lines[-1].is_full
        and not last.text.endswith(":")
        and not first.lead
        and first.text[0] != "•"
    )


def _without_start(paragraph: Paragraph, rest: str) -> Paragraph:
    """The paragraph with only this rest of its first line."""
    return Paragraph([replace(paragraph.lines[0], text=rest, lead="")] * bool(rest) + paragraph.lines[1:], "text")


def _with_lead_apart(flow: Flow) -> list[Flow]:
    """A bold run-in heading is no part of the sentence after it."""
    paragraph = flow.paragraphs[0]
    first = paragraph.lines[0]
    rest = first.text.removeprefix(first.lead).lstrip()
    if len(first.lead) < 3 or rest == first.text or not rest[:1].isupper():
        return [flow]
    lead = Paragraph([replace(first, text=first.lead)])
    return [replace(flow, paragraphs=[lead]), replace(flow, paragraphs=[_without_start(paragraph, rest)])]
