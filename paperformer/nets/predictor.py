"""Stage 2: the key segments and contexts, read again as one text."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from citectx.errors import InputError
from paperformer.data.records import Context, Record
from paperformer.nets.encoder import TextEncoder, Tokens
from paperformer.settings import Horizon, Settings

CONTEXT_MARKS = {"outgoing": ("we cite:", "their passage:"), "incoming": ("cited as:", "our passage:")}
_CONTEXT_PART = 40  # tokens of a citing sentence, and of its passage


class Reading(NamedTuple):
    """Everything that stage 2 sees of a paper; and for people, which segments and contexts that is."""

    ids: list[int]
    year: int | None
    early: int
    segments: list[int]
    contexts: list[Context]


def checked_tokens(settings: Settings) -> Tokens:
    tokens = Tokens(settings.encoder)
    if settings.budget > tokens.limit:
        raise InputError(
            f"The budget of {settings.budget} tokens is above the limit of {settings.encoder}, which is {tokens.limit}."
        )
    return tokens


def reading(
    record: Record,
    segments: Sequence[list[int]],
    attention: Sequence[float],
    horizon: Horizon,
    settings: Settings,
    tokens: Tokens,
) -> Reading:
    """Contexts take up to their share of the budget. Segments fill the rest, by falling attention."""
    room, kinds = settings.budget - tokens.specials, settings.kinds(horizon)
    tail: list[int] = []
    read, share = [], int(settings.context_share * room)
    for context in sorted(
        (each for each in record.contexts if each.kind in kinds), key=lambda each: kinds.index(each.kind)
    ):
        if len(tail) < share - 8:
            first, sentence, second, passage = tokens.of(
                [CONTEXT_MARKS[context.kind][0], context.sentence, CONTEXT_MARKS[context.kind][1], context.passage]
            )
            tail += [
                *tokens.separator,
                *first,
                *sentence[:_CONTEXT_PART],
                *(second + passage[:_CONTEXT_PART] if passage else []),
            ]
            read.append(context)
    room -= len(tail[:share])
    chosen = {}
    for number in sorted(
        range(len(segments)), key=lambda each: -attention[each] if settings.selection == "attention" else each
    ):
        if room > 0:
            chosen[number] = segments[number][:room]
            room -= len(chosen[number])
    ids = [token for number in (sorted(chosen) if settings.order == "paper" else chosen) for token in chosen[number]]
    return Reading(
        ids + tail[:share], record.paper.year, (record.early or 0) * (horizon == "later"), list(chosen), read
    )


class Predictor(nn.Module):
    """A linear layer on the encoded text, the year one-hot, and log(1 + the early count) where that is known."""

    def __init__(self, settings: Settings, years: Sequence[int]) -> None:
        super().__init__()
        self.tokens, self.years = checked_tokens(settings), list(years)
        self.encoder = TextEncoder(settings.encoder, settings.pretrained, settings.tuned_layers)
        self.head = nn.Linear(self.encoder.width + len(years) + 1, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def year_slot(self, year: int | None) -> int:
        """That of the nearest training year, and the last for a missing one."""
        return (
            len(self.years) - 1
            if year is None
            else min(range(len(self.years)), key=lambda slot: abs(self.years[slot] - year))
        )

    def collate(self, readings: Sequence[Reading]) -> tuple[Tensor, Tensor, Tensor]:
        facts = torch.zeros(len(readings), len(self.years) + 1)
        for row, each in enumerate(readings):
            # One weight has to keep up with hundreds, hence the factor.
            facts[row, self.year_slot(each.year)], facts[row, -1] = 1, 4 * math.log1p(each.early)
        return *self.tokens.batch([each.ids for each in readings]), facts

    def forward(self, ids: Tensor, mask: Tensor, facts: Tensor) -> Tensor:
        return self.head(torch.cat([self.encoder(ids, mask), facts], dim=1)).squeeze(-1)
