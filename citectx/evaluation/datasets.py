"""The records of a labelled data set."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from citectx.errors import InputError
from citectx.paper import Paper


@dataclass(frozen=True, slots=True)
class Example:
    """A citing sentence and what is known about it. `gold` holds indices into the cited paper's sentences."""

    id: str
    text: str
    gold: frozenset[int] = frozenset()
    marker: str | None = None
    facets: tuple[str, ...] = ()
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Topic:
    """A cited paper with its citations, and a summary of it where people wrote one."""

    id: str
    paper: Paper
    examples: tuple[Example, ...]
    summary: str = ""

    def __post_init__(self) -> None:
        count = len(self.paper.sentences)
        for example in self.examples:
            if not all(number in range(count) for number in example.gold):
                raise InputError(
                    f"The gold sentences of {example.id} must be indices from 0 to {count - 1}, not "
                    f"{set(example.gold)}."
                )


def folds(topics: Sequence[Topic], count: int = 5, seed: int = 0) -> list[int]:
    """The fold of each topic. Folds go by cited paper, so that no paper is both learned from and tested on."""
    order = sorted(range(len(topics)), key=lambda number: topics[number].id)
    random.Random(seed).shuffle(order)
    fold = {number: place % count for place, number in enumerate(order)}
    return [fold[number] for number in range(len(topics))]
