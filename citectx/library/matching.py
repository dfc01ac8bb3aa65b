"""Whether a reference means a given paper. A wrong paper is worse than none."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from citectx.paper import Reference
from citectx.text.names import family_name, name_parts
from citectx.text.words import fingerprint

_SAME_TITLE = 0.93
_SIMILAR_TITLE = 0.82
_TELLING_TITLE = 25  # letters; a shorter title needs an author to confirm it


@dataclass(frozen=True, eq=False)
class Card:
    """What identifies a file of the library, or why it cannot be read."""

    path: Path
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    keywords: frozenset[str] = frozenset()
    """The terms of its opening, and its commonest ones."""
    error: str | None = None


@dataclass(frozen=True)
class Source:
    """A file that a reference means, by `rule`. With a `doubt`, it may be another work and must not be used."""

    card: Card
    rule: str
    doubt: str | None = None


def title_likeness(reference: Reference, card: Card) -> float:
    """From 0 to 1. The title of a printed entry may have been cut in the wrong place, so its whole text counts too."""
    ours, theirs = fingerprint(reference.title), fingerprint(card.title)
    if not theirs or not (ours or reference.raw):
        return 0
    clauses = [fingerprint(clause) for clause in re.split(r"[.?!“”\"]|, |\d{4}\W", reference.raw[:1000])]
    runs = ("".join(clauses[start:end]) for start in range(len(clauses)) for end in range(start + 1, start + 6))
    if ours == theirs or (len(theirs) >= _TELLING_TITLE and theirs not in ours[:-20] and theirs in runs):
        return 1
    mains = [fingerprint(title.partition(":")[0]) for title in (reference.title, card.title)]
    if min(map(len, (ours, theirs))) >= _TELLING_TITLE and (ours == mains[1] or theirs == mains[0]):
        return _SAME_TITLE  # one of them leaves out the subtitle
    return SequenceMatcher(None, ours[:300], theirs[:300], autojunk=False).ratio()


def by_title(reference: Reference, card: Card) -> Source | None:
    likeness = title_likeness(reference, card)
    if likeness < _SIMILAR_TITLE:
        return None
    listed = fingerprint(" ".join(card.authors))
    names = [name_parts(family_name(name)) | name_parts(name) for name in reference.authors[:4]]
    shared = [
        any(part in listed for part in name if len(part) > 3) or any(name & name_parts(each) for each in card.authors)
        for name in names
    ]
    is_confirmed = any(shared) or (bool(reference.year) and reference.year == card.year and not card.authors)
    doubts = {
        "the titles differ": likeness < _SAME_TITLE
        or (likeness < 1 and _differs_in_a_word(reference.title, card.title)),
        "the authors differ": bool(card.authors and names) and not any(shared),
        "the years differ": bool(reference.year and card.year) and abs((reference.year or 0) - (card.year or 0)) > 1,
        "the DOIs differ": bool(reference.doi and card.doi) and _are_other_dois(reference.doi or "", card.doi or ""),
        "nothing but the title confirms it": not is_confirmed
        and (likeness < 1 or len(fingerprint(card.title)) < _TELLING_TITLE),
    }
    return Source(card, "title", " and ".join(doubt for doubt, holds in doubts.items() if holds) or None)


def _differs_in_a_word(first: str, second: str) -> bool:
    """A typing error leaves a title the same. "Part II", "2.0" or "in mice" for "in men" do not."""
    if ":" in first + second and (":" in first) != (":" in second):
        first, second = first.partition(":")[0], second.partition(":")[0]
    ours, theirs = (
        {fingerprint(word) for word in re.split(r"[\s/-]+", title)} - {"", "a", "an", "the"}
        for title in (first, second)
    )
    whole = fingerprint(first), fingerprint(second)

    def is_absent(word: str, others: set[str], text: str) -> bool:
        is_split = len(word) > 2 and word in text and not word.isdigit()
        return not is_split and not any(
            len(word) > 4 and word[0] == other[0] and SequenceMatcher(None, word, other).ratio() > 0.8
            for other in others
        )

    return any(is_absent(word, theirs - ours, whole[1]) for word in ours - theirs) or any(
        is_absent(word, ours - theirs, whole[0]) for word in theirs - ours
    )


def _are_other_dois(first: str, second: str) -> bool:
    """A preprint's DOI and the article's differ for one work, and a printed DOI may be cut short."""
    is_preprint = any(doi.startswith(("10.48550/", "10.1101/")) for doi in (first, second))
    return not (is_preprint or first.startswith(second) or second.startswith(first))
