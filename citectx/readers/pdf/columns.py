"""Reading order, from where text stands and not from the order in which the file draws it."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from citectx.readers.pdf.layout import Line, Segment, line_of

_DEEPEST = 2  # splits within splits: up to four columns
_CANDIDATES = 10

Band = tuple[list[Segment], list[Segment], list[Segment]]
"""What stands left and right of a gutter, and then what crosses the gutter below them."""


def reading_order(segments: list[Segment], page: int) -> list[Line]:
    lines = []
    for region, column in _regions(segments, _edges(segments), _DEEPEST) if segments else ():
        rows: list[list[Segment]] = []
        for segment in sorted(region, key=lambda segment: segment.y):
            main = max(rows[-1], key=lambda other: other.right - other.left) if rows else None
            if main and segment.y - main.y < 0.55 * max(main.size, segment.size):
                rows[-1].append(segment)
            else:
                rows.append([segment])
        lines += [line for row in rows if (line := line_of(row, page, column)).text]
    return lines


def _regions(
    segments: list[Segment], edges: tuple[float, float], depth: int
) -> Iterator[tuple[list[Segment], tuple[float, float]]]:
    """Stretches of one column each, in order, with that column's edges."""
    # By the amount of text, or the cells of a table would crowd out the column below it.
    starts = Counter[int]()
    for segment in segments:
        if segment.left > edges[0] + 30:
            starts[int(segment.left)] += len(segment.text) + 3
    candidates = [_bands(segments, start - 1.5) for start, _ in sorted(starts.most_common(_CANDIDATES if depth else 0))]
    best = max(map(_side_by_side, candidates), default=0)
    if not best:
        yield segments, edges
        return
    # The leftmost of the good gutters, so that hanging labels stay with their column.
    bands = next(bands for bands in candidates if _side_by_side(bands) >= 0.93 * best)
    sides = [[segment for band in bands if _side_by_side([band]) for segment in band[side]] for side in (0, 1)]
    across: list[Segment] = []
    for band in bands:
        left, right, crossing = band
        if _side_by_side([band]) or _is_below_columns(band, bands):
            yield from _regions(across, edges, depth - 1)
            for side, whole in zip((left, right), sides, strict=True):
                yield from _regions(side, _edges(whole), depth - 1)
            across = list(crossing)
        else:
            across += left + right + crossing
    yield from _regions(across, edges, depth - 1)


def _is_below_columns(band: Band, bands: list[Band]) -> bool:
    """Several lines on one side only are a column whose neighbour holds a figure."""
    return max(len(band[0]), len(band[1])) > 5 and sum(len(crossing) for *_, crossing in bands) < 15


def _bands(segments: list[Segment], gutter: float) -> list[Band]:
    crossing = sorted(
        (segment for segment in segments if segment.left < gutter < segment.right), key=lambda segment: segment.y
    )
    heights = [segment.y for segment in crossing]
    bands: list[Band] = [([], [], [segment]) for segment in crossing] + [([], [], [])]
    for segment in segments:
        if not segment.left < gutter < segment.right:
            below = bisect_left(heights, segment.y - 0.5 * segment.size)
            is_beside = below < len(heights) and heights[below] < segment.y + 0.5 * segment.size
            bands[below][2 if is_beside else int(segment.left >= gutter)].append(segment)
    return bands


def _side_by_side(bands: list[Band]) -> int:
    """How much running text has running text beside it."""
    total = 0
    for left, right, _ in bands:
        sides = [
            [segment for segment in side if " " in segment.text and not segment.text[-1].isdigit()]
            for side in (left, right)
        ]
        if min(map(len, sides)) >= 2 and _overlap(*sides):
            total += min(sum(len(segment.text) for segment in side) for side in sides)
    return total


def _overlap(left: list[Segment], right: list[Segment]) -> bool:
    heights = [[segment.y for segment in side] for side in (left, right)]
    return max(map(min, heights)) < min(map(max, heights)) or min(map(len, heights)) > 8


def _edges(segments: list[Segment]) -> tuple[float, float]:
    """Where a column's text begins and ends, apart from a few lines that stick out."""
    longest = max(len(segment.text) for segment in segments)
    long = [segment for segment in segments if len(segment.text) >= min(25, longest)]
    spare = len(long) // 8
    return sorted(segment.left for segment in long)[spare], sorted(segment.right for segment in long)[-1 - spare]
