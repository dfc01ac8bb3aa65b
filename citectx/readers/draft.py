"""What a reader gathers, and its assembly into a `Paper`."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from citectx.errors import InputError
from citectx.paper import TITLE, Kind, Paper, Sentence
from citectx.text.characters import damaged_words, mend, tidy
from citectx.text.hyphens import LineJoiner
from citectx.text.sentences import split_sentences


class Place(NamedTuple):
    page: int | None = None
    file: str | None = None
    line: int | None = None


class Block:
    """A paragraph under construction, with single spaces, that remembers where each piece came from."""

    def __init__(self, section: str = "", kind: Kind = "text") -> None:
        self.section, self.kind = section, kind
        self._pieces: list[str] = []
        self._length = 0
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
                self._offsets.append(self._length)
                self._places.append(place)
            self._append(piece + " " * text[-1].isspace())

    def add_lines(self, lines: list[tuple[str, Place]], joiner: LineJoiner) -> None:
        """Printed lines, with the words that their ends broke mended."""
        for (line, place), (following, _) in zip(lines, [*lines[1:], ("", Place())], strict=True):
            self.add(joiner.continued(line, following) if following else line, place)

    def place(self, offset: int) -> Place:
        return self._places[bisect_right(self._offsets, offset) - 1]

    def _append(self, piece: str) -> None:
        self._pieces.append(piece)
        self._length += len(piece)


@dataclass
class Draft:
    title: str = ""
    title_place: Place = Place()  # noqa: RUF009
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    authors: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def new_block(self, section: str, kind: Kind = "text") -> Block:
        self.blocks.append(Block(section, kind))
        return self.blocks[-1]


def assemble(draft: Draft, name: str) -> Paper:
    title = tidy(draft.title)
    page, file, line = draft.title_place
    sentences = [Sentence(title, TITLE, page, "text", file, line)] if title else []
    for block in draft.blocks:
        text = block.text.rstrip()
        for start, end in [(0, len(text))] if block.kind == "table" and text else split_sentences(text):
            page, file, line = block.place(start)
            sentences.append(Sentence(text[start:end], block.section, page, block.kind, file, line))
    if not sentences:
        raise InputError(f"{name} has no text.")
    warnings = list(draft.warnings)
    if damaged := [word for sentence in sentences for word in damaged_words(sentence.text)]:
        warnings.append(
            f"{len(damaged)} words hold a private-use glyph that names no letter, such as {damaged[0]!r}; "
            "they will not match."
        )
    return Paper(
        tuple(sentences), title, draft.year, draft.doi, draft.arxiv, tuple(draft.authors), warnings=tuple(warnings)
    )
