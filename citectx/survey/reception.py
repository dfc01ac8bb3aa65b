"""What a paper did, and what later papers made of it, as quotations (model-written patterns)."""

import re
from collections.abc import Sequence

import numpy as np

from citectx.library.graph import Mention
from citectx.paper import ABSTRACT, Paper
from citectx.retrieval.index import Index
from citectx.retrieval.ranker import Ranker
from citectx.survey.draft import Stance
from citectx.survey.quotable import is_quotable
from citectx.survey.summaries import pointers, worth
from citectx.text.words import terms

_CONTRIBUTION = re.compile(
    r"(?i)\b(?:we|this (?:paper|work|study|article))\b(?: \w+){0,2} (?:propos|present|introduc|describ"
    r"|develop|investigat|explor|stud|appl|address|report|design|test|follow|film|assign)"
)
_FINDING = re.compile(
    r"(?i)\b(?:we|our|experiments?|evaluations?|results?)\b.{0,80}\b(?:shows?|showed|found|find|outperform|achiev|obtain|reach|demonstrat|indicat)"
)
_OUTCOME = re.compile(r"(?i)outperform|better|improve|significant|accuracy|f-?(?:measure|score|1)|\d ?%|\d\.\d")
_DISPUTE = re.compile(
    r"(?i)\b(?:unlike|in contrast|contrary to|differs? from|different from|fails? to|suffers?|drawback"
    r"|limitation|shortcoming|disagree|contradict|problem with|our \w+(?: \w+){0,3} outperforms?|(?:does"
    r"|do|did) not (?:consider|address|capture|work|help))\b"
)
_USE = re.compile(
    r"(?i)\b(?:we|our)\b(?! would| will| plan).{0,30}\b(?:us(?:e|ed|ing)|adopt|follow|employ|extend"
    r"|based on|buil[dt]|borrow"
    r"|adapt|same|re-?implement)|^(?:following|as in|inspired|motivated)\b"
)
_COMPARES = re.compile(r"(?i)\b(?:we|our|their|they|unlike|contrast|contrary)\b")
_OPENING = 40  # sentences, within which a paper says what it does
_MOST_RECEPTION = 3


def own_sentences(paper: Paper, mentions: Sequence[Mention], ranker: Ranker) -> tuple[list[int], int | None]:
    """What it did and what it found; and the sentence that later papers point at most, if that is another."""
    index = Index(paper)
    quotable = [number for number in range(len(paper.sentences)) if is_quotable(paper, number)]
    merit = worth(index) + 0.15 * np.array([each.section == ABSTRACT for each in paper.sentences])
    chosen: list[int] = []

    def is_new(number: int) -> bool:
        own = set(terms(paper.sentences[number].text))
        return all(
            number != other and len(own.intersection(terms(paper.sentences[other].text))) < 0.55 * len(own)
            for other in chosen
        )

    for cue, early in ((_CONTRIBUTION, 0.03), (_FINDING, 0.0)):
        fitting = [number for number in quotable if is_new(number) and cue.search(paper.sentences[number].text)]
        if candidates := [number for number in fitting if chosen or number < _OPENING] or ([] if chosen else quotable):
            chosen.append(
                max(
                    candidates,
                    key=lambda number: (
                        merit[number]
                        - early * min(number, 8)
                        + 0.2 * (not early and bool(_OUTCOME.search(paper.sentences[number].text)))
                    ),
                )
            )
    pointing = pointers(index, [each.query for each in mentions], ranker).sum(axis=0)
    cited = max(quotable, key=pointing.__getitem__, default=None)
    return chosen, cited if cited is not None and len(mentions) > 2 and is_new(cited) else None


def stance_of(mention: Mention) -> Stance:
    return (
        "disputed"
        if _DISPUTE.search(mention.citation) and _COMPARES.search(mention.citation)
        else "used"
        if _USE.search(mention.citation)
        else "described"
    )


def telling(mentions: Sequence[tuple[str, Mention]]) -> list[tuple[Stance, str, Mention]]:
    """A few citing sentences from different papers, of different stances if possible.

    One of many in a list tells nothing.
    """
    candidates = [
        (stance_of(each), key, each)
        for key, each in mentions
        if each.company < 2 and len(terms(each.clause)) > 4 and is_quotable(each.paper, each.sentence)
    ]
    chosen: list[tuple[Stance, str, Mention]] = []

    def merit(candidate: tuple[Stance, str, Mention]) -> float:
        stance, _, mention = candidate
        said = {key for *_, other in chosen for key in terms(other.text)}
        is_repeat = any(stance == other for other, *_ in chosen)
        return (
            (stance != "described")
            - 1.5 * is_repeat
            - mention.company
            + min(len(set(terms(mention.clause)) - said), 14) / 10
        )

    while candidates and len(chosen) < _MOST_RECEPTION:
        chosen.append(best := max(candidates, key=merit))
        own = set(terms(best[2].text))
        candidates = [
            each
            for each in candidates
            if each[1] != best[1] and len(own.intersection(terms(each[2].text))) < 0.6 * len(own)
        ]
    return sorted(chosen, key=lambda each: ("described", "used", "disputed").index(each[0]))
