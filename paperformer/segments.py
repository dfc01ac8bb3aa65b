"""Cutting a paper into segments."""

from typing import NamedTuple

import numpy as np

from citectx.errors import InputError
from citectx.paper import Paper


class Segment(NamedTuple):
    """`sentences` are the indices of those that it holds, whole or in part."""

    text: str
    sentences: tuple[int, ...]


def segments_of(paper: Paper, words: int = 64, most: int = 0) -> list[Segment]:
    """Runs of so many words, or sentences for 0. With `most`, that many, evenly spread from the first to the last."""
    prose = [
        (number, each.text) for number, each in enumerate(paper.sentences) if each.kind == "text" and each.text.strip()
    ]
    if not prose:
        raise InputError("The paper has no running text.")
    if not words:
        return [Segment(prose[place][1], (prose[place][0],)) for place in _spread(len(prose), most)]
    split = [text.split() for _, text in prose]
    tokens, owners = (
        [word for each in split for word in each],
        np.repeat([number for number, _ in prose], [*map(len, split)]),
    )
    starts = (words * place for place in _spread(-(-len(tokens) // words), most))
    return [
        Segment(" ".join(tokens[start : start + words]), tuple(dict.fromkeys(owners[start : start + words].tolist())))
        for start in starts
    ]


def _spread(count: int, most: int) -> list[int]:
    return (
        list(range(count))
        if not most or count <= most
        else np.linspace(0, count - 1, most).round().astype(int).tolist()
    )
