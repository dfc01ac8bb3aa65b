"""Markdown, Quarto and R Markdown, with pandoc's citations."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from citectx import limits
from citectx.bibliography.csl import read_csl
from citectx.bibliography.entries import Bibliography
from citectx.bibliography.printed_list import PrintedLine, parse_list
from citectx.errors import InputError
from citectx.paper import ABSTRACT
from citectx.readers.draft import Block, Draft, Place
from citectx.readers.project import Project
from citectx.text.characters import raised
from citectx.text.headings import REFERENCES_HEADING, USUAL_HEADING, section_name
from citectx.text.identifiers import find_year

FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=\S)(.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"(?<![\w@/.])-?@(?:\{([^{}\s]+)\}|(\w+(?:[:.#$%&+?<>~/-]+\w+)*))")
_CITATION = re.compile(rf"\[[^\[\]]{{0,3000}}\]|{_KEY.pattern}")
_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|tab|sec|eq|lst|thm|lem|def|exm|apx)[-:]", re.IGNORECASE)
_INCLUDE = re.compile(r"\{\{< *include +(\S+) *>\}\}")
_NOT_TEXT = re.compile(
    r"^:::.*|\{[#.][^{}\n]{0,300}\}|\{-\}|\[\^[^\]\s]{1,50}\](?!:)|^\\(?:newpage|clearpage)\b", re.MULTILINE
)
_ALIAS = re.compile(r"^\[@([^\]\s]{1,200})\]: +(\S+)$", re.MULTILINE)
_LITERAL_AT = "\uf8ff"


def read_markdown(project: Project, main: str, given: Bibliography | None) -> Draft:
    draft, base = Draft(), posixpath.dirname(main)
    text = project.read(main) or ""
    front = FRONT_MATTER.match(text)
    facts = _yaml(front[1], main, draft) if front else {}
    draft.title, draft.title_place = (
        re.sub(r"[*`]", "", _scalar(facts.get("title"))),
        Place(None, main, _line_of("title", text)),
    )
    draft.year = find_year(_scalar(facts.get("date")))
    draft.authors = [
        _scalar(each.get("name") if isinstance(each, dict) else each)
        for each in _listed(facts.get("author") or facts.get("authors"))
    ]
    _fill(
        draft.new_block(ABSTRACT),
        " ".join(_scalar(facts.get("abstract")).split()),
        Place(None, main, _line_of("abstract", text)),
    )
    reader = _Reader(project, draft)
    reader.read(main)
    for block in draft.blocks:
        block.anchors = [
            each._replace(keys=tuple(reader.aliases.get(key, key) for key in each.keys)) for each in block.anchors
        ]
    if not any(block.anchors for block in draft.blocks):
        draft.typed_markers = True
        draft.take(parse_list(reader.listed) if reader.listed or not given else given)
    elif given:
        draft.take_cited(given)
    else:
        settings = _yaml(project.read(posixpath.join(base, "_quarto.yml")) or "", "_quarto.yml", draft)
        found = project.bibliography(
            map(_scalar, _listed(facts.get("bibliography") or settings.get("bibliography"))), base
        )
        found.references += read_csl(facts["references"], main).references if facts.get("references") else []
        if not found.references:  # pandoc was given the bibliography on its command line
            beside = [
                path
                for path in project.files
                if posixpath.dirname(path) == base and re.search(r"(?i)\.(?:bib|ris)$|(?:ref|bib|csl).*\.json$", path)
            ]
            found.extend(project.bibliography(beside, ""))
            found.problems += [f"The references come from {', '.join(beside)}."] * bool(beside and found.problems)
        draft.take_cited(found)
    return draft


class _Reader:
    def __init__(self, project: Project, draft: Draft) -> None:
        self._project, self._draft, self._section = project, draft, ""
        self._files: list[str] = []
        self._characters = 0
        self.aliases: dict[str, str] = {}
        self.listed: list[PrintedLine] = []

    def read(self, path: str) -> None:
        from markdown_it import MarkdownIt

        text = self._project.read(path) or ""
        self._characters += len(text) + 1000
        if path in self._files or len(self._files) >= limits.INPUT_DEPTH or self._characters > limits.TEXT_BYTES:
            raise InputError(
                f"{self._project.name}: includes form a cycle or go past the limit: "
                f"{' -> '.join([*self._files, path])}."
            )
        self._files.append(path)
        text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
        text = re.sub(r"(?m)^\[\^[^\]\s]{1,50}\]:", "\x01", _NOT_TEXT.sub("", text)).replace("\\@", _LITERAL_AT)
        self.aliases |= dict(_ALIAS.findall(text))
        text = _ALIAS.sub("", text)
        text = re.sub(r"(?<=[.!?])\^\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]", r" (\1)", text).replace("^[", " [")
        tokens = MarkdownIt("commonmark").enable("table").parse(text)
        row: Block | None = None
        for before, opening, token in zip([None, None, *tokens], [None, *tokens], tokens, strict=False):
            if token.type == "tr_open":
                row = self._draft.new_block(self._section, "table")
            elif token.type == "inline" and opening:
                place, content = Place(None, path, (token.map or [0])[0] + 1), "".join(_inline(token.children or []))
                if opening.type == "heading_open":
                    self._heading(content, opening.tag, place)
                elif opening.type != "paragraph_open" and row:
                    _fill(row, content + " ", place)
                elif included := _INCLUDE.fullmatch(token.content):
                    self._include(included[1], place)
                else:
                    self._paragraph(
                        content,
                        place,
                        f"{before.info}. " if before and before.type == "list_item_open" and before.info else "",
                    )
        self._files.pop()

    def _heading(self, text: str, level: str, place: Place) -> None:
        name = section_name(text.replace(_LITERAL_AT, "@"))
        if level == "h1" and not self._draft.title and not self._section and not USUAL_HEADING.fullmatch(name):
            self._draft.title, self._draft.title_place = text, place
        else:
            self._section = name

    def _paragraph(self, text: str, place: Place, number: str) -> None:
        if REFERENCES_HEADING.fullmatch(self._section) and not _KEY.search(text):
            self.listed += [
                PrintedLine(number + line if not row else line, None if row else True)
                for row, line in enumerate(text.split("\n"))
            ]
        elif not (text.startswith("$$") and text.endswith("$$")):
            kind: Any = {"\x01": "footnote", "\x02": "caption"}.get(text[:1], "text")
            _fill(self._draft.new_block(self._section, kind), text, place)

    def _include(self, written: str, place: Place) -> None:
        if path := self._project.find(written, posixpath.dirname(self._files[-1]), []):
            self.read(path)
        else:
            self._draft.warnings.append(f"{place.file}, line {place.line}: the include {written} was not found.")


def _inline(tokens: list[Any]) -> Iterator[str]:
    """Text with its line breaks. An @ in code or a link's address is no citation."""
    is_raised = False
    for token in tokens:
        if token.type == "html_inline":
            is_raised = token.content == "<sup>"
            yield "\n" * token.content.count("\n")
        elif token.type == "image":
            yield from ("\x02", *_inline(token.children or []))
        elif token.type.endswith("break"):
            yield "\n"
        else:
            text = token.content.replace("@", _LITERAL_AT) if token.type == "code_inline" else token.content
            yield raised(text) if is_raised else re.sub(r"\^([\d,–-]{1,30})\^", lambda found: raised(found[1]), text)


def _fill(block: Block, text: str, place: Place) -> None:
    line, position = place.line or 1, 0

    def add(piece: str) -> None:
        nonlocal line
        for part in piece.replace(_LITERAL_AT, "@").splitlines(keepends=True):
            block.add(part, place._replace(line=line))
            line += part.endswith("\n")

    for found in _CITATION.finditer(text):
        if keys := [
            key for braced, bare in _KEY.findall(found[0]) if not _CROSS_REFERENCE.match(key := braced or bare)
        ]:
            add(text[position : found.start()])
            start, position = block.length, found.end()
            add(found[0])
            block.mark(start, keys)
    add(text[position:])


def _yaml(text: str, name: str, draft: Draft) -> dict[str, Any]:
    import yaml

    try:
        facts = yaml.load(text, yaml.BaseLoader)  # strings only: no tag is ever acted on
    except (yaml.YAMLError, RecursionError):
        draft.warnings.append(f"The YAML of {name} cannot be read, so its title and bibliography are unknown.")
        return {}
    return {str(key).lower(): value for key, value in facts.items()} if isinstance(facts, dict) else {}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _scalar(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _line_of(name: str, text: str) -> int:
    found = re.search(f"^{name}:", text, re.MULTILINE | re.IGNORECASE)
    return text.count("\n", 0, found.start() if found else 0) + 1
