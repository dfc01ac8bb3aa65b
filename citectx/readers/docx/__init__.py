"""Word files: citation fields, footnotes, and citations typed as plain text. Tracked changes count as accepted."""

import re
from dataclasses import dataclass

from citectx.bibliography.printed_list import PrintedLine, parse_list
from citectx.paper import ABSTRACT, Kind
from citectx.readers.docx.fields import CitedWorks, is_bibliography, is_citation
from citectx.readers.draft import Block, Draft
from citectx.readers.project import Project
from citectx.readers.xml import Element, first_text, parse_xml
from citectx.text.characters import raised
from citectx.text.headings import CAPTION, NUMBERED, REFERENCES_HEADING, USUAL_HEADING, section_name

DOCUMENT = "word/document.xml"
_UNSEEN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "txbxContent"})
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


@dataclass
class _Field:
    start: int
    instruction: str = ""
    data: str = ""


def read_docx(project: Project) -> Draft:
    return _Reader(project).read()


def _attribute(element: Element | None, name: str) -> str:
    return (
        "" if element is None else next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")
    )


class _Reader:
    def __init__(self, project: Project) -> None:
        def part(name: str) -> Element:
            return parse_xml(project.read(name) or "<absent/>", project.name)

        self._body, self._properties = part(DOCUMENT), part("docProps/core.xml")
        self._styles = {
            _attribute(style, "styleId"): _attribute(style.find("name"), "val").lower()
            for style in part("word/styles.xml").iter("style")
        }
        self._notes = {
            (f"{note.tag}Reference", _attribute(note, "id")): note
            for name in ("footnotes", "endnotes")
            for note in part(f"word/{name}.xml")
        }
        self._draft, self._works = Draft(typed_markers=True), CitedWorks()
        self._fields: list[_Field] = []
        self._asides: list[Block] = []

    def read(self) -> Draft:
        draft, section, listed = self._draft, "", list[PrintedLine]()
        for element in self._body.xpath(
            ".//*[self::p[not(ancestor::tr)] or self::tr[not(ancestor::tr)]][not(ancestor::Fallback or ancestor::del)]"
        ):
            block = Block(section)
            is_listed = any(is_bibliography(field.instruction) for field in self._fields)
            self._inline(element, block, is_raised=False)
            is_listed |= any(is_bibliography(field.instruction) for field in self._fields)
            style_id = _attribute(element.find("pPr/pStyle"), "val")
            text, style = block.text.strip(), self._styles.get(style_id, style_id.lower())
            if not (text or block.anchors) or style.startswith("toc"):
                continue
            if (
                not block.anchors
                and not draft.title
                and (style == "title" or (not draft.blocks and not section and _is_title(text)))
            ):
                draft.title = text
            elif not block.anchors and element.tag == "p" and _is_heading(element, text, style):
                section = section_name(text)
            elif (
                not block.anchors
                and (is_listed or style == "bibliography" or REFERENCES_HEADING.fullmatch(section))
                and not CAPTION.match(text)
            ):
                is_counted = element.find("pPr/numPr") is not None or style.startswith("list number")
                listed.append(
                    PrintedLine(f"{len(listed) + 1}. {text}" if is_counted and not text[0].isdigit() else text, True)
                )
            elif style == "author":
                draft.authors.append(text)
            else:
                kind: Kind = "table" if element.tag == "tr" else "caption" if "caption" in style else "text"
                block.section, block.kind = ABSTRACT if style == "abstract" else section, kind
                draft.blocks.append(block)
            draft.blocks += self._asides
            self._asides = []
        draft.title = draft.title or first_text(self._properties, "title")
        draft.references = self._works.references
        if not draft.references:
            draft.take(parse_list(listed))
        return draft

    def _inline(self, element: Element, block: Block, is_raised: bool) -> None:
        start, tag = block.length, element.tag
        if tag == "t":
            block.add(raised(element.text or "") if is_raised else element.text or "")
        elif tag in _CHARACTERS:
            block.add(_CHARACTERS[tag])
        elif tag in ("instrText", "fldChar"):
            self._field_part(element, block)
        elif (note := self._notes.pop((tag, _attribute(element, "id")), None)) is not None:
            self._note(note, block)
        else:
            is_raised = is_raised or _attribute(element.find("rPr/vertAlign"), "val") == "superscript"
            for child in element:
                if child.tag not in _UNSEEN:
                    self._inline(child, block, is_raised)
            if tag == "p":
                block.add(" ")
            elif tag in ("fldSimple", "sdt"):
                self._close(
                    _Field(start, _attribute(element, "instr") or _attribute(element.find("sdtPr/tag"), "val")), block
                )

    def _field_part(self, element: Element, block: Block) -> None:
        """A field's parts are siblings: begin, the instruction in pieces, the text that it shows, end."""
        kind = _attribute(element, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(block.length, data=first_text(element, "fldData")))
        elif kind == "end" and self._fields:
            field = self._fields.pop()
            if self._fields and field.data:  # EndNote keeps long records in a field within the field
                self._fields[-1].data = self._fields[-1].data or field.data
            self._close(field, block)
        elif self._fields:
            self._fields[-1].instruction += element.text or ""

    def _close(self, field: _Field, block: Block) -> None:
        if is_citation(field.instruction):
            block.mark(
                min(field.start, block.length), self._works.keys(field.instruction, field.data), "a citation field"
            )

    def _note(self, note: Element, block: Block) -> None:
        """A note's citations belong to the sentence that it is attached to. Its own remarks are kept as a footnote."""
        aside = Block(block.section, "footnote")
        self._inline(note, aside, is_raised=False)
        remark = text = aside.text
        for anchor in reversed(aside.anchors):
            remark = remark[: anchor.start] + remark[anchor.end :]
        for anchor in aside.anchors:
            block.mark(block.length, anchor.keys, text[anchor.start : anchor.end].strip())
        if len(re.findall(r"\w+", remark)) > (3 if aside.anchors else 0):
            self._asides.append(Block(block.section, "footnote"))
            self._asides[-1].add(remark)


def _is_title(text: str) -> bool:
    return (
        len(text) < 250
        and not re.search(r"[.\]⁰-⁹¹²³]$|\. [A-Z]", text)
        and not USUAL_HEADING.fullmatch(section_name(text))
    )


def _is_heading(paragraph: Element, text: str, style: str) -> bool:
    name = section_name(text)
    if style.startswith("heading") or USUAL_HEADING.fullmatch(name) or REFERENCES_HEADING.fullmatch(name):
        return len(text) < 300
    runs = paragraph.xpath(".//r[normalize-space(t)]")
    is_bold = all(
        run.find("rPr/b") is not None and _attribute(run.find("rPr/b"), "val") not in ("0", "false") for run in runs
    )
    return (
        len(text) < 100
        and text[-1] != "."
        and not CAPTION.match(text)
        and (is_bold or bool(NUMBERED.match(text) and "," not in text and not re.search(r"\d{4}", text)))
    )
