"""What a reader gathers: paragraphs with their places and citations, and a reference list."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from citectx.bibliography.entries import Bibliography
from citectx.paper import Kind, Reference
from citectx.text.characters import mend
from citectx.text.hyphens import LineJoiner


class Place(NamedTuple):
    page: int | None = None
    file: str | None = None
    line: int | None = None


class Anchor(NamedTuple):
    """A citation that the format itself marks, at [start, end) of its block.

    `marker` stands in where it has no text there, as for a footnote's.
    """

    start: int
    end: int
    keys: tuple[str, ...]
    marker: str = ""


class Block:
    """A paragraph under construction, with single spaces, that remembers where each piece came from."""

    def __init__(self, section: str = "", kind: Kind = "text") -> None:
        self.section, self.kind = section, kind
        self.anchors: list[Anchor] = []
        self.length = 0
        self._pieces: list[str] = []
        self._offsets, self._places = [0], [Place()]

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def add(self, text: str, place: Place | None = None) -> None:
        text = mend(text)
        piece = " ".join(text.split())
        if text[:1].isspace() and self._pieces and not self._pieces[-1].endswith(" "):
            self._append(" ")
        if piece:
            if place is not None and place != self._places[-1]:
                self._offsets.append(self.length)
                self._places.append(place)
            self._append(piece + " " * text[-1].isspace())

    def add_lines(self, lines: list[tuple[str, Place]], joiner: LineJoiner) -> None:
        """Printed lines, with the words that their ends broke mended."""
        for (line, place), (following, _) in zip(lines, [*lines[1:], ("", Place())], strict=True):
            self.add(joiner.continued(line, following) if following else line, place)

    def cite(self, text: str, keys: Iterable[str], place: Place | None = None) -> None:
        start = self.length
        self.add(text, place)
        self.mark(start, keys)

    def mark(self, start: int, keys: Iterable[str], marker: str = "") -> None:
        """Make a citation of what was added since the block had this length."""
        self.anchors.append(Anchor(start, self.length, tuple(keys), marker))

    def place(self, offset: int) -> Place:
        return self._places[bisect_right(self._offsets, offset) - 1]

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self.length += len(piece)


@dataclass
class Draft:
    title: str = ""
    title_place: Place = field(default_factory=Place)
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    authors: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    typed_markers: bool = False
    """Markers are plain text, to be found by their look."""

    def new_block(self, section: str, kind: Kind = "text") -> Block:
        self.blocks.append(Block(section, kind))
        return self.blocks[-1]

    def take(self, bibliography: Bibliography) -> None:
        self.references += bibliography.references
        self.warnings += bibliography.problems

    def take_cited(self, bibliography: Bibliography) -> None:
        """The entries that the anchors name, in the order of their first citation. BibTeX ignores a key's case."""
        exact = {reference.key: reference for reference in reversed(bibliography.references)}
        folded = {key.lower(): reference for key, reference in exact.items()}
        folded = {alias: exact[key] for alias, key in bibliography.aliases.items()} | folded
        cited = {reference.key: reference for reference in self.references}
        for block in self.blocks:
            for number, anchor in enumerate(block.anchors):
                found = [cited.get(key) or exact.get(key) or folded.get(key.lower()) for key in anchor.keys]
                cited |= {reference.key: reference for reference in found if reference}
                keys = (reference.key if reference else key for reference, key in zip(found, anchor.keys, strict=True))
                block.anchors[number] = anchor._replace(keys=tuple(keys))
        self.references = list(cited.values())
        self.warnings += bibliography.problems
