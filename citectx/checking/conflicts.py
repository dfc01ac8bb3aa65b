"""Ways in which a claim departs from its evidence, each told in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from citectx.checking.evidence import Evidence
from citectx.text.markers import find_markers
from citectx.text.quantities import Quantity, quantities
from citectx.text.stance import HEDGE, OWN_WORK, denies, directions, negated_terms
from citectx.text.words import terms

KINDS = ("number differs", "number absent", "claim denies", "paper denies", "direction", "hedge", "indirect")


class Conflict(NamedTuple):
    """`strength`, from 0 to 1, is how much of the claim the conflicting sentence holds."""

    kind: str
    strength: float
    reason: str
    sentence: int | None = None


def conflicts(evidence: Evidence) -> list[Conflict]:
    # What the citing authors say of their own work is no claim about the paper.
    if not evidence.closest or OWN_WORK.search(evidence.claim):
        return []
    return [*_numbers(evidence), *_negation(evidence), *_direction(evidence), *_hedge(evidence), *_indirect(evidence)]


def claimed_quantities(evidence: Evidence) -> list[Quantity]:
    """Small bare numbers, as in "two groups", are the author's own count, unless the passage counts the same."""
    counted = {each.noun for number in evidence.closest[:1] for each in quantities(evidence.text(number))} - {""}
    return [
        each
        for each in quantities(evidence.claim)
        if each.dimension or (each.value > 9 and not each.is_spelled) or each.value % 1 or each.noun in counted
    ]


def _numbers(evidence: Evidence) -> Iterator[Conflict]:
    if not (claimed := claimed_quantities(evidence)):
        return
    count = len(evidence.profile.texts)
    stated = evidence.profile.index.derived(quantities, lambda: [*map(quantities, evidence.profile.texts)])
    # A long paper has most numbers somewhere, so one counts only where the sentence is about the claim.
    is_wordy = np.array([not key.isdigit() for key in evidence.terms])
    shares = evidence.present @ (evidence.importance * is_wordy) / (evidence.importance @ is_wordy + 1e-9)
    neighbours = {number + step for number in evidence.closest[:2] for step in (-1, 0, 1) if 0 <= number + step < count}
    tables = {
        number for number, sentence in enumerate(evidence.profile.index.paper.sentences) if sentence.kind == "table"
    }
    relevant = {*np.flatnonzero(shares >= 0.4 * shares.max()).tolist(), *neighbours, *tables}
    for own in claimed:
        holders = {
            number
            for number in range(count)
            for other in stated[number]
            if own.agrees_with(other)
            and (own.dimension == other.dimension or number in tables or own.value % 1 or own.value > 20)
        }
        # Beside a sentence that says nearly the same, a number in some table is a coincidence.
        is_plain = any(
            shares[number] > 0.75 and _is_comparable(own, other)
            for number in evidence.closest[:1]
            for other in stated[number]
        )
        if holders & (relevant - tables if is_plain else relevant):
            continue
        rivals = (
            (number, other)
            for number in evidence.closest
            for other in stated[number]
            if _is_comparable(own, other) and not any(each.agrees_with(other) for each in claimed)
        )
        if rival := min(
            rivals, key=lambda pair: (evidence.closest.index(pair[0]), abs(pair[1].value - own.value)), default=None
        ):
            yield Conflict(
                "number differs",
                float(shares[rival[0]]),
                f"A number differs: the citation says {own.text}, and the passage {rival[1].text}.",
                rival[0],
            )
        else:
            where = "gives the number {} only in another context" if holders else "never gives the number {}"
            yield Conflict("number absent", float(shares.max()), f"The paper {where.format(own.text)}.")


def _is_comparable(claimed: Quantity, stated: Quantity) -> bool:
    """Any two percentages or doses may be the same measurement; bare numbers only if they are of a size."""
    is_near = claimed.value / 12 < stated.value < claimed.value * 12 and not stated.is_spelled
    return claimed.dimension == stated.dimension and (
        bool(claimed.dimension) or is_near or (claimed.noun == stated.noun != "")
    )


def _negation(evidence: Evidence) -> Iterator[Conflict]:
    best, own = evidence.closest[0], negated_terms(evidence.claim)
    texts = [evidence.text(number) for number in evidence.closest]
    if own:
        is_echoed = any(own.keys() & negated_terms(evidence.text(number)).keys() for number in evidence.ranking)
        if not is_echoed and not denies(texts[0]):
            word = next(iter(own.values()))
            yield Conflict(
                "claim denies",
                evidence.coverage([best]),
                f'The citation has a negation (of "{word}") that the passage does not have.',
                best,
            )
    elif not denies(evidence.claim):
        theirs, their_terms = negated_terms(texts[0]), terms(texts[0])
        shared = [key for key in terms(evidence.claim) if key in theirs and their_terms.count(key) == 1]
        is_affirmed = any(set(shared) <= set(terms(text)) and not denies(text) for text in texts[1:])
        if shared and not is_affirmed:
            yield Conflict(
                "paper denies",
                evidence.coverage([best]),
                f'The passage has a negation (of "{theirs[shared[0]]}") that the citation does not have.',
                best,
            )


def _direction(evidence: Evidence) -> Iterator[Conflict]:
    own, best = directions(evidence.claim), evidence.closest[0]
    theirs = [directions(evidence.text(number)) for number in evidence.closest[:3]]
    for (pair, side), word in own.items():
        opposite = (pair, not side)
        if opposite in theirs[0] and opposite not in own and not any((pair, side) in each for each in theirs):
            yield Conflict(
                "direction",
                evidence.coverage([best]),
                f'The direction is opposite: the citation says "{word}", and the passage "{theirs[0][opposite]}".',
                best,
            )
            return


def _hedge(evidence: Evidence) -> Iterator[Conflict]:
    hedges = [HEDGE.search(evidence.text(number)) for number in evidence.closest]
    if hedges[0] and all(hedges) and not HEDGE.search(evidence.query.text):
        best = evidence.closest[0]
        yield Conflict(
            "hedge",
            evidence.coverage([best]),
            f'The paper hedges ("{hedges[0][0]}") what the citation states as fact.',
            best,
        )


def _indirect(evidence: Evidence) -> Iterator[Conflict]:
    paper = evidence.profile.index.paper
    citing = {citation.sentence for citation in paper.citations}

    def cites(number: int) -> bool:
        return number in citing or any(
            each.certain and each.style != "parenthesis" for each in find_markers(paper.sentences[number].text)
        )

    if all(map(cites, evidence.closest)):
        best = evidence.closest[0]
        yield Conflict(
            "indirect",
            evidence.coverage([best]),
            "The passage itself cites someone else for this, who may be the one to cite.",
            best,
        )
