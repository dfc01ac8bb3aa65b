"""From a draft to a `Paper`: sentences, and each citation in its sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from citectx.errors import InputError
from citectx.paper import TITLE, Citation, Paper, Sentence
from citectx.readers.draft import Anchor, Block, Draft
from citectx.readers.linking import contradicted, typed_citations
from citectx.text.characters import DASHES, RAISED_DIGITS, damaged_words, lowered, tidy
from citectx.text.markers import expand
from citectx.text.sentences import split_sentences

_NUMERIC = re.compile(rf"[\[( ]*[\d{RAISED_DIGITS}][\d{RAISED_DIGITS}\[\](), ;{DASHES[::-1]}]*")
_BETWEEN = re.compile(rf"[\]) ]{{0,3}}(?:[,;]|([{DASHES}⁻]{{1,2}}))?[\[( ]{{0,3}}")


def assemble(draft: Draft, name: str) -> Paper:
    title = tidy(draft.title)
    page, file, line = draft.title_place
    sentences = [Sentence(title, TITLE, page, "text", file, line)] if title else []
    order = [reference.key for reference in draft.references]
    number_of = {key: number for number, key in enumerate(order)}
    citations: list[Citation] = []
    for block in draft.blocks:
        text = block.text.rstrip()
        anchors = list(_grouped(block, text, order, number_of))
        spans = [(0, len(text))] if block.kind == "table" and text else split_sentences(_masked(text, anchors))
        if anchors and not spans and not sentences:
            continue
        starts = [start for start, _ in spans]
        for start, end, keys, marker in anchors:
            # A footnote's mark takes no room, and belongs to what comes before it.
            own = bisect_right(starts, max(0, start - (start == end))) - 1
            known = tuple(key for key in keys if key in number_of)
            marker = text[start:end] or marker
            unknown = tuple(key for key in keys if key not in number_of) if keys else (marker,)
            citations.append(
                Citation(len(sentences) + own, marker, known, unknown, start - starts[own] if spans else 0)
            )
        for start, end in spans:
            page, file, line = block.place(start)
            sentences.append(Sentence(text[start:end], block.section, page, block.kind, file, line))
    if not sentences and not draft.references:
        raise InputError(f"{name} has no text.")
    warnings = list(map(tidy, draft.warnings))
    if wrong := contradicted(sentences, draft.references, citations):
        example = sentences[wrong[0].sentence].text[max(0, wrong[0].start - 30) : wrong[0].start + len(wrong[0].marker)]
        warnings.append(
            f"Links in the file that lead to an entry by other authors than the text names: {len(wrong)}, "
            f"such as {example!r}."
        )
    if draft.typed_markers:
        citations = sorted(
            citations + typed_citations(sentences, draft.references, citations),
            key=lambda each: (each.sentence, each.start),
        )
    if damaged := [word for sentence in sentences for word in damaged_words(sentence.text)]:
        warnings.append(
            f"Words that hold a private-use glyph, which names no letter, will not match: {len(damaged)}, "
            f"such as {damaged[0]!r}."
        )
    return Paper(
        tuple(sentences),
        title,
        draft.year,
        draft.doi,
        draft.arxiv,
        tuple(filter(None, map(tidy, draft.authors))),
        tuple(draft.references),
        tuple(citations),
        tuple(warnings),
    )


def _grouped(block: Block, text: str, order: list[str], number_of: dict[str, int]) -> Iterator[Anchor]:
    """Numbers side by side are one marker, with its brackets. A range means every entry between its ends."""
    last: Anchor | None = None
    for anchor in block.anchors:
        written = text[anchor.start : anchor.end]
        start = min(len(text), anchor.start + len(written) - len(written.lstrip()))
        anchor = anchor._replace(start=start, end=start + len(written.strip()))
        if not _NUMERIC.fullmatch(written):
            yield from [_bracketed(last, text)] * bool(last) if last else ()
            yield anchor
            last = None
            continue
        numbers = expand(lowered(written))
        if 0 < len(anchor.keys) < len(numbers) and anchor.keys[0] in number_of and max(numbers) < 1600:
            places = (number_of[anchor.keys[0]] + number - numbers[0] for number in numbers)
            anchor = anchor._replace(
                keys=tuple(
                    order[place] if 0 <= place < len(order) else str(number)
                    for place, number in zip(places, numbers, strict=True)
                )
            )
        if last and (between := _BETWEEN.fullmatch(text, last.end, anchor.start)):
            is_range = between[1] or text[last.end - 1] in DASHES
            ends = [number_of.get(key) for key in (*last.keys[-1:], *anchor.keys[:1])]
            inside = order[ends[0] : ends[1]] if is_range and len(ends) == 2 and None not in ends else []
            last = Anchor(last.start, anchor.end, tuple(dict.fromkeys([*last.keys, *inside, *anchor.keys])))
        else:
            if last:
                yield _bracketed(last, text)
            last = anchor
    if last:
        yield _bracketed(last, text)


def _bracketed(anchor: Anchor, text: str) -> Anchor:
    before, after = (
        re.search(r"[\[(] ?$", text[max(0, anchor.start - 2) : anchor.start]),
        re.match(r" ?[\])]", text[anchor.end : anchor.end + 2]),
    )
    return (
        anchor._replace(start=anchor.start - len(before[0]), end=anchor.end + len(after[0]))
        if before and after
        else anchor
    )


def _masked(text: str, anchors: list[Anchor]) -> str:
    """For the sentence splitter: no sentence ends within a citation, and a key looks like a printed marker."""
    pieces, position = [], 0
    for start, end, *_ in anchors:
        if start >= position and (written := text[start:end]):
            inner = len(written) - 2
            mask = (
                "X" * len(written)
                if written[0] == "@"
                else f"[{'1' * inner}]"
                if written[0] == "[" and inner > 0
                else written[:-1].replace(".", "_") + written[-1]
            )
            pieces += [text[position:start], mask]
            position = end
    return "".join([*pieces, text[position:]])
