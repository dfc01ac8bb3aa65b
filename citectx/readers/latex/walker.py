"""Walking LaTeX's syntax tree into a draft."""

import logging
import posixpath
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from citectx import limits
from citectx.errors import InputError
from citectx.paper import ABSTRACT, Kind
from citectx.readers.draft import Block, Draft, Place
from citectx.readers.latex import commands
from citectx.readers.latex.syntax import Macro, arguments, parse, source_of
from citectx.readers.project import Project
from citectx.text.characters import raised
from citectx.text.tex import typeset, untex

Node = Any
Locator = Callable[[int], Place]

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


class Walker:
    def __init__(self, project: Project, base: str) -> None:
        self.project, self.base, self.draft = project, base, Draft()
        self.bibliographies: list[str] = []
        self.printed_lists: list[str] = []
        self._macros: dict[str, Macro] = {}
        self._files: list[str] = []
        self._section = ""
        self._kind: Kind = "text"
        self._block = self.draft.new_block("")
        self._characters = self._expansions = self._depth = 0

    def read(self, path: str) -> None:
        if path in self._files:
            raise InputError(
                f"{self.project.name}: the files input each other in a cycle: {' -> '.join([*self._files, path])}."
            )
        text = self.project.read(path) or ""
        self._spend(len(text) + 100)
        if len(self._files) >= limits.INPUT_DEPTH:
            raise InputError(
                f"{self.project.name}: \\input is nested past the limit of {limits.INPUT_DEPTH}, at {path}."
            )
        text, nodes = parse(text, self._macros, self.printed_lists)
        line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
        self._files.append(path)
        self._walk(nodes, lambda offset: Place(None, path, bisect_right(line_starts, offset)))
        self._files.pop()

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.LATEX_BYTES:
            raise InputError(
                f"{self.project.name}: with its inputs and macros, the LaTeX is past the limit of "
                f"{limits.LATEX_BYTES // limits.MB} MB."
            )

    def _walk(self, nodes: Sequence[Node], locate: Locator) -> None:
        for node in filter(None, nodes):
            kind = type(node).__name__
            if kind == "LatexCharsNode":
                self._text(node.chars, node.pos, locate)
            elif kind == "LatexCommentNode" and node.comment_post_space.count("\n") > 1:
                self._break()
            elif kind == "LatexGroupNode":
                self._walk(node.nodelist, locate)
            elif kind == "LatexMathNode":
                self._formula(node, locate, node.displaytype == "display")
            elif kind == "LatexEnvironmentNode":
                self._environment(node, locate)
            elif kind == "LatexMacroNode":
                self._macro(node, locate)

    def _text(self, chars: str, start: int, locate: Locator) -> None:
        for piece in re.finditer(r"(\n[ \t]*\n)|[^\n]+|\n", chars):
            if piece[1]:
                self._break()
            else:
                self._block.add(typeset(piece[0]).replace("&", " "), locate(start + piece.start()))

    def _break(self) -> None:
        if self._block.length or (self._block.section, self._block.kind) != (self._section, self._kind):
            self._block = self.draft.new_block(self._section, self._kind)

    @contextmanager
    def _aside(self, kind: Kind) -> Iterator[None]:
        """Text that interrupts a sentence, which goes on afterwards."""
        outer = self._block, self._kind
        self._block, self._kind = self.draft.new_block(self._section, kind), kind
        yield
        self._block, self._kind = outer

    def _plain(self, node: Node, locate: Locator) -> str:
        """The text of an argument, which becomes no part of the paper's."""
        count, outer = len(self.draft.blocks), self._block
        self._block = first = Block(self._section, outer.kind)
        self._walk([node], locate)
        text = " ".join(block.text for block in [first, *self.draft.blocks[count:]] if block.kind == outer.kind)
        del self.draft.blocks[count:]
        self._block = outer
        return text.strip()

    def _formula(self, node: Node, locate: Locator, is_displayed: bool) -> None:
        source = node.latex_verbatim()
        if is_displayed:
            is_last = re.search(r"\.\s*(?:\\label\{[^{}]*\}\s*)?(?:\\end\{[\w*]+\}|\\\]|\$\$)$", source[-200:])
            self._block.add(" …. " if is_last else " … ")
        else:
            source = re.sub(
                r"\\([A-Za-z]+)",
                lambda found: each.body if (each := self._macros.get(found[1])) and not each.arity else found[0],
                source[:2000],
            )
            self._block.add(re.sub(r"\^([-−]?\d+)", lambda found: raised(found[1]), untex(source)), locate(node.pos))
        for keys in re.findall(r"\\cite[a-z]*\{([^{}]+)\}", source):
            self._cite([keys], False, locate(node.pos))

    def _environment(self, node: Node, locate: Locator) -> None:
        name = node.environmentname.rstrip("*")
        if name in commands.FORMULAS:
            self._formula(node, locate, is_displayed=True)
        elif name in commands.FLOATS or name in commands.TABLES:
            with self._aside("table"):
                self._walk(node.nodelist, locate)
        elif name == "abstract":
            self._abstract(node.nodelist, locate)
        else:
            if name == "document" and len(self._files) == 1:  # what the preamble left is no text
                self.draft.blocks[:] = [block for block in self.draft.blocks if block.section == ABSTRACT]
                self._block = self.draft.new_block("")
            self._break()
            self._walk([each for each in arguments(node) if "\\cite" in source_of(each)], locate)
            self._block.add(" ")
            self._walk(node.nodelist, locate)
            self._break()
            if name == "document" and len(self._files) == 1:
                self._block = Block()

    def _abstract(self, nodes: Sequence[Node], locate: Locator) -> None:
        outer, self._section = self._section, ABSTRACT
        self._break()
        self._walk(nodes, locate)
        self._section = outer
        self._break()

    def _macro(self, node: Node, locate: Locator) -> None:
        name, given, place = node.macroname, arguments(node), locate(node.pos)
        last = given[-1] if given else None
        if commands.CITE.fullmatch(name) and name not in self._macros:
            lists = [source_of(each) for each in given if getattr(each, "delimiters", "[")[0] == "{"]
            self._cite(lists, bool(commands.NARRATIVE_CITE.fullmatch(name)), place)
        elif name in commands.QUOTE_AND_CITE and len(given) > 1:
            self._walk([last], locate)
            self._block.add(" ")
            self._cite([source_of(given[-2])], False, place)
        elif name in self._macros:
            self._expand(self._macros[name], given, place)
            self._block.add(node.macro_post_space if "\\xspace" in self._macros[name].body else "")
        elif name in commands.INPUTS:
            self._input("/".join(source_of(each) for each in given if source_of(each) not in ("", "*")), name, place)
        elif name in commands.BIBLIOGRAPHIES:
            self.bibliographies += filter(None, map(str.strip, source_of(last).split(",")))
        elif name in commands.HEADINGS:
            self._section = self._plain(last, locate)
            self._break()
        elif name in commands.RUN_IN_HEADINGS or name in commands.BREAKS:
            self._break()
        elif name in commands.ASIDES:
            with self._aside(commands.ASIDES[name]):
                self._walk([last], locate)
        elif name == "title":
            self.draft.title, self.draft.title_place = self._plain(last, locate), place
        elif name == "author":
            people = re.split(r"\\(?:and|And|AND)\b", re.sub(r"\\thanks\{[^{}]*\}|\$[^$]*\$", "", source_of(last)))
            self.draft.authors += [
                each.strip() for person in people for each in re.split(r",| and ", untex(person.partition("\\\\")[0]))
            ]
        elif name == "abstract":
            self._abstract([last], locate)
        else:
            self._symbol(node, last, locate)

    def _symbol(self, node: Node, last: Node, locate: Locator) -> None:
        name, place = node.macroname, locate(node.pos)
        if name in commands.LAST_ARGUMENT_SHOWN:
            self._walk([last], locate)
        elif name in commands.CROSS_REFERENCES:
            self._block.add(f"‹{source_of(last)}›", place)
        elif name == "textsuperscript":
            self._block.add(raised(self._plain(last, locate)), place)
        elif name not in commands.DROPPED:
            if "cite" in name.lower():
                self.draft.warnings.append(
                    f"{place.file}, line {place.line}: \\{name} is unknown, so any citation in it is not read."
                )
            self._block.add(" " if name in commands.SPACES else untex(node.latex_verbatim()), place)
        if getattr(node, "macro_post_space", "").count("\n") > 1:
            self._break()

    def _cite(self, lists: list[str], is_narrative: bool, place: Place) -> None:
        if any(len(key.split()) > 3 for listed in lists for key in listed.split(",")):
            raise InputError(f"{place.file}, line {place.line}: the brace of this citation is not closed.")
        if keys := [key.lstrip("*") for listed in lists for key in re.sub(r"%|\s", "", listed).split(",") if key]:
            written = "; ".join(f"@{key}" for key in keys)
            self._block.cite(written if is_narrative else f"[{written}]", keys, place)

    def _expand(self, macro: Macro, given: list[Node], place: Place) -> None:
        self._expansions, self._depth = self._expansions + 1, self._depth + 1
        if self._depth > limits.MACRO_DEPTH or self._expansions > limits.MACRO_EXPANSIONS:
            raise InputError(f"{place.file}, line {place.line}: a macro expands without end, or past the limit.")
        text = macro.applied([None if each is None else source_of(each) for each in given])
        self._spend(len(text))
        self._walk(parse(text, self._macros, self.printed_lists)[1], lambda _: place)
        self._depth -= 1

    def _input(self, written: str, command: str, place: Place) -> None:
        own = posixpath.dirname(self._files[-1])
        path = self.project.find(written, own if command == "subimport" else self.base, [".tex"]) or self.project.find(
            written, own, [".tex"]
        )
        if path is None:
            self.draft.warnings.append(f"{place.file}, line {place.line}: the input {written} was not found.")
        else:
            self.read(path)
