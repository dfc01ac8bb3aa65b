"""Markers that are plain text, linked to the reference list. A document cites in one style, so one is followed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from citectx.paper import TITLE, Citation, Reference, Sentence
from citectx.text.identifiers import YEAR
from citectx.text.markers import Marker, author_year_markers, numeric_markers
from citectx.text.names import family_name, name_parts
from citectx.text.stopwords import STOP_WORDS
from citectx.text.words import fingerprint

_NUMBERED_THING = re.compile(
    r"\b(?:eqs?|eqn|equations?|formula|step|example|case|item|in|figs?|figures?|table|and|or)\.? $", re.IGNORECASE
)
_BRACKETS = re.compile(r"\[([^\[\]]{2,200})\]")
_NAME_BEFORE = re.compile(r"([A-Z][\w-]+), $")
_SAME_NAME = 0.82


def typed_citations(
    sentences: Sequence[Sentence], references: Sequence[Reference], marked: Sequence[Citation]
) -> list[Citation]:
    """Citations in the document's main style, apart from those that the format has already marked."""
    styles: dict[str, list[Citation]] = defaultdict(list)
    linker, taken = _Linker(references), defaultdict(list)
    for citation in marked:
        taken[citation.sentence].append(range(citation.start, citation.start + len(citation.marker)))
    for number, sentence in enumerate(sentences):
        for style, start, end, known, unknown in linker.candidates(sentence) if sentence.section != TITLE else ():
            if not any(start < span.stop and span.start < end for span in taken[number]):
                styles[style].append(Citation(number, sentence.text[start:end], known, unknown, start))
    if marked:
        return styles["author-year"]

    def evidence(style: str) -> tuple[float, int]:
        # Parentheses also number equations and lists, and superscripts footnotes.
        weight = {"parenthesis": 0.6, "superscript": 0.8}.get(style, 1)
        linked = {key for citation in styles[style] for key in citation.references}
        return weight * len(linked), len(styles[style]) if style in ("bracket", "author-year") else 0

    style = max(styles, key=evidence, default="")
    is_guess = style in ("parenthesis", "superscript") and not evidence(style)[0]
    if is_guess and (references or style == "parenthesis"):
        return []
    return styles[style]


def contradicted(
    sentences: Sequence[Sentence], references: Sequence[Reference], citations: Sequence[Citation]
) -> list[Citation]:
    """Author-year citations that a file links to an entry none of whose authors the sentence names."""
    names = {
        each.key: {part for name in each.authors[:2] for part in name_parts(family_name(name))} for each in references
    }
    return [
        citation
        for citation in citations
        if "@" not in citation.marker and YEAR.search(citation.marker)
        for text in [fingerprint(f"{sentences[citation.sentence].text} {citation.marker}")]
        if any(names[key] and not any(part in text for part in names[key]) for key in citation.references)
    ]


class _Linker:
    def __init__(self, references: Sequence[Reference]) -> None:
        self._keys = {reference.key for reference in references}
        self._labels = {fingerprint(key): key for key in self._keys if not key.isdigit()}
        self._highest = max((int(key) for key in self._keys if key.isdecimal() and len(key) < 5), default=0)
        self._of_year: dict[str, list[tuple[Reference, str, list[set[str]]]]] = defaultdict(list)
        for reference in references:
            names = [name_parts(name) for name in reference.authors[:3] or reference.raw.split()[:1]]
            years = dict(reversed(YEAR.findall(reference.raw[:600]))) | (
                {} if not reference.year or str(reference.year) in reference.raw else {str(reference.year): ""}
            )
            for year, letter in years.items():
                self._of_year[year].append((reference, letter, names))

    def candidates(self, sentence: Sentence) -> Iterator[tuple[str, int, int, tuple[str, ...], tuple[str, ...]]]:
        """(style, start, end, keys, unresolved) for whatever may be a marker."""
        text = sentence.text
        for marker in numeric_markers(text):
            if self._is_plausible(marker, sentence):
                keys = tuple(map(str, marker.numbers))
                known = tuple(key for key in keys if key in self._keys)
                yield marker.style, marker.start, marker.end, known, tuple(key for key in keys if key not in known)
        for marker in author_year_markers(text):
            # In "Roe, Ash 2001" the marker has only the last name.
            before = _NAME_BEFORE.search(text, max(0, marker.start - 40), marker.start)
            longer = marker._replace(authors=(before[1], *marker.authors)) if before else marker
            found = {year: self._entries(longer, year) or self._entries(marker, year) for year in marker.years}
            known = tuple(dict.fromkeys(key for keys in found.values() for key in keys))
            if known or marker.certain:
                unknown = tuple(f"{marker.authors[0]} {year}" for year, keys in found.items() if not keys)
                yield marker.style, marker.start, marker.end, known, unknown
        for bracket in _BRACKETS.finditer(text) if self._labels else ():
            labels = {
                label.strip(): self._labels.get(fingerprint(label)) for label in re.split(r"[;,](?! ?\d)", bracket[1])
            }
            if any(labels.values()):
                yield (
                    "label",
                    *bracket.span(),
                    tuple(filter(None, labels.values())),
                    tuple(label for label, key in labels.items() if not key),
                )

    def _is_plausible(self, marker: Marker, sentence: Sentence) -> bool:
        if marker.style == "bracket":
            return max(marker.numbers) < 1600
        before = sentence.text[max(0, marker.start - 12) : marker.start]
        if sentence.kind == "table" or (self._highest and max(marker.numbers) > self._highest + 5):
            return False
        if marker.style == "parenthesis":
            is_listing = (
                "(1) " in sentence.text and "(2) " in sentence.text and before.rstrip().rpartition(" ")[2] in STOP_WORDS
            )
            is_item = sentence.text[marker.end :][1:2].isalpha() and (before.rstrip()[-1:] in ":;," or is_listing)
            return not is_item and not _NUMBERED_THING.search(before)
        return marker.certain or (marker.numbers[0] > 3 and not re.search(r"(?<![\w-])(?:10|\d)$", before))

    def _entries(self, marker: Marker, year: str) -> list[str]:
        """The one entry that fits best. Two that fit equally leave the marker unresolved."""
        cited = [name_parts(name) for name in marker.authors]
        fits: dict[tuple[float, ...], list[str]] = defaultdict(list)
        for reference, letter, names in self._of_year.get(year[:4], ()):
            # Words before the real first author may have been taken for names, as in "Methods, Roe and Ash".
            for skip in range(max(1, len(cited) - 1)):
                own = cited[skip:]
                likeness = _likeness(own[0], names[0]) if names else 0
                if likeness and not (letter and year[4:] and letter != year[4:]):
                    is_second = len(own) > 1 and len(names) > 1 and _likeness(own[1], names[1]) > 0
                    fits_count = len(names) > 2 if marker.et_al else len(names) == min(3, len(own))
                    is_family = bool(reference.authors) and fingerprint(family_name(reference.authors[0])) in own[0]
                    fits[
                        str(reference.year) == year[:4], likeness, is_second, letter == year[4:], fits_count, is_family
                    ].append(reference.key)
                    break
        best = fits[max(fits)] if fits else []
        if len(best) > 1 and year[4:] and (place := ord(year[4]) - ord("a")) < len(best):
            return [best[place]]
        return best if len(best) == 1 else []


def _likeness(cited: set[str], listed: set[str]) -> float:
    """1 for the same name, 0.5 for one with a typing or scanning error, else 0."""
    if cited & listed:
        return 1
    pairs = ((one, other) for one in cited for other in listed if min(len(one), len(other)) > 4 and one[0] == other[0])
    return 0.5 * any(SequenceMatcher(None, one, other).ratio() >= _SAME_NAME for one, other in pairs)
