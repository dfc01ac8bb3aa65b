"""Running heads, page numbers and line numbers."""

import re
from collections import defaultdict

from citectx.readers.pdf.layout import Segment

_PAGE_NUMBER = re.compile(r"(?:page )?[-–— ]*\d{1,5}[-–— ]*(?:(?:of|/) ?\d{1,4})?", re.IGNORECASE)
_EDGE_ROWS = 3
_LINE_NUMBERS = 8  # rising numbers in one margin, at least


def without_furniture(pages: list[list[Segment]]) -> tuple[list[list[Segment]], list[str]]:
    """The pages without it, and the text of the running heads, which often give the year and DOI."""
    pages = [_without_line_numbers(page) for page in pages]
    edges = [_edge_segments(page) for page in pages]
    pages_with: dict[tuple[str, int], dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, found in enumerate(edges):
        for segment, _ in found:
            pages_with[_wording(segment)][round(segment.y / 6)].add(number)

    def is_furniture(segment: Segment, is_outermost: bool, is_apart: bool) -> bool:
        heights, height = pages_with[_wording(segment)], round(segment.y / 6)
        repeats = len(heights[height - 1] | heights[height] | heights[height + 1])
        if _PAGE_NUMBER.fullmatch(segment.text):
            return is_outermost or repeats > 2
        return is_apart and repeats >= max(2, min(4, len(pages) // 4)) and len(segment.text) > 2

    kept, heads = [], []
    for page, found in zip(pages, edges, strict=True):
        dropped = {segment for segment, place in found if is_furniture(segment, *place)}
        kept.append([segment for segment in page if segment not in dropped])
        heads += [segment.text for segment in page if segment in dropped and not segment.text.isdigit()]
    return (kept if any(kept) else pages), list(dict.fromkeys(heads))


def _wording(segment: Segment) -> tuple[str, int]:
    return re.sub(r"[\W\d]+", "", segment.text.lower()), round(segment.size)


def _edge_segments(page: list[Segment]) -> list[tuple[Segment, tuple[bool, bool]]]:
    """Those in the first and last rows; with whether the row is the outermost, and whether space sets it apart."""
    rows: list[list[Segment]] = []
    for segment in sorted(page, key=lambda segment: segment.y):
        if rows and segment.y - rows[-1][0].y < 3:
            rows[-1].append(segment)
        else:
            rows.append([segment])
    found: dict[Segment, tuple[bool, bool]] = {}
    for inwards in (rows, rows[::-1]):
        edge = inwards[: _EDGE_ROWS + 1]
        gaps = [
            abs(inner[0].y - row[0].y) > 1.5 * max(row[0].size, inner[0].size)
            for row, inner in zip(edge, edge[1:], strict=False)
        ]
        for depth, row in enumerate(edge[:_EDGE_ROWS]):
            for segment in row:
                outermost, apart = found.get(segment, (False, False))
                found[segment] = (outermost or depth == 0, apart or any(gaps[depth:]))
    return list(found.items())


def _without_line_numbers(page: list[Segment]) -> list[Segment]:
    """A manuscript under review numbers its lines in the margin."""
    prose = [segment for segment in page if len(segment.text) > 20]
    if not prose:
        return page
    lefts, rights = sorted(segment.left for segment in prose), sorted(segment.right for segment in prose)
    left, right = lefts[len(lefts) // 10], rights[-1 - len(rights) // 10]
    numbers = [segment for segment in page if segment.text.isdecimal() and len(segment.text) < 6]
    dropped: set[Segment] = set()
    for margin in ([each for each in numbers if each.right < left], [each for each in numbers if each.left > right]):
        values = [int(segment.text) for segment in sorted(margin, key=lambda segment: segment.y)]
        if sum(0 < after - before <= 5 for before, after in zip(values, values[1:], strict=False)) >= _LINE_NUMBERS:
            dropped.update(margin)
    return [segment for segment in page if segment not in dropped]
