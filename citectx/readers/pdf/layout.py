"""Text on a page. Positions are in points, and y is the baseline, growing downwards."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from citectx.text.characters import accented, attach_accents, raised, tidy


class Font(NamedTuple):
    name: str
    size: float
    bold: bool
    italic: bool


class Piece(NamedTuple):
    """A word, or the part of one that is in one font."""

    text: str
    left: float
    right: float
    y: float
    font: Font
    spaced: bool
    """White space comes before it."""


class Segment:
    """Pieces side by side, with no wide gap between them."""

    __slots__ = ("left", "pieces", "right", "size", "text", "y")

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.left, self.right = pieces[0].left, max(piece.right for piece in pieces)
        main = max(pieces, key=lambda piece: piece.font.size * min(len(piece.text), 2))
        self.y, self.size = main.y, main.font.size
        self.text = "".join([" " + piece.text if piece.spaced else piece.text for piece in pieces]).strip()


@dataclass(frozen=True, slots=True)
class Line:
    """A line of one column.

    `column` has the left and right edge of that column's text, `gaps` counts gaps as wide as a table's,
    `cells` is the text cut at wide gaps and small type,
    and `lead` is a bold beginning that the rest of the line does not share.
    """

    text: str
    page: int
    left: float
    right: float
    y: float
    font: Font
    gaps: int
    lead: str
    column: tuple[float, float]
    cells: tuple[str, ...]

    @property
    def is_full(self) -> bool:
        return self.column[1] - self.right < max(3 * self.font.size, 0.12 * (self.column[1] - self.column[0]))


def _with_accents(pieces: list[Piece]) -> list[Piece]:
    """TeX may draw an accent after its word, back above its letter."""
    for accent in [piece for piece in pieces if len(piece.text) == 1 and not piece.text.isascii()]:
        middle = (accent.left + accent.right) / 2
        for number, host in enumerate(pieces):
            if (
                host is not accent
                and host.left <= middle < host.right
                and (
                    text := accented(
                        host.text, accent.text, len(host.text) * (middle - host.left) / (host.right - host.left)
                    )
                )
            ):
                pieces[number] = host._replace(text=text)
                pieces = [piece for piece in pieces if piece is not accent]
                break
    return pieces


def line_of(segments: list[Segment], page: int, column: tuple[float, float]) -> Line:
    """Segments on one baseline, from left to right."""
    pieces = _with_accents([piece for segment in segments for piece in segment.pieces])
    if len(segments) > 1:
        pieces.sort(key=lambda piece: piece.left)
    fonts: Counter[Font] = Counter()
    for piece in pieces:
        fonts[piece.font] += len(piece.text)
    font = max(fonts, key=lambda each: fonts[each] * each.size**4)
    y = next(piece.y for piece in pieces if piece.font == font)
    text, gaps, lead, right = "", 0, None, pieces[0].left
    cuts: list[int] = []
    was_raised = False
    for piece in pieces:
        gap = (piece.left - right) / font.size
        cuts += [len(text)] * (gap > 0.8 or (piece.font.size < 0.8 * font.size))
        if lead is None and not piece.font.bold and any(map(str.isalpha, piece.text)):
            lead = text
        is_apart = gap > 0.25 or (piece.spaced and (gap > 0.12 or (piece.font.size == font.size and not was_raised)))
        is_apart = is_apart and not (was_raised and piece.text[0] in ".,;:)")
        was_raised = piece.y < y - 0.15 * font.size and piece.font.size < 0.92 * font.size
        text += " " * is_apart + (raised(piece.text) if was_raised else piece.text)
        gaps, right = gaps + (gap > 1.6), max(right, piece.right)
    if lead is not None:
        font = font._replace(bold=False)
    soft_hyphen = "\u00ad" * text.endswith("\u00ad")
    return Line(
        tidy(attach_accents(text)) + soft_hyphen,
        page,
        pieces[0].left,
        right,
        y,
        font,
        gaps,
        tidy(lead or ""),
        column,
        tuple(tidy(attach_accents(text[start:end])) for start, end in zip([0, *cuts], [*cuts, None], strict=True)),
    )
