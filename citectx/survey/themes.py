"""Papers grouped into themes, each named by the phrases that set it apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from citectx.paper import Paper
from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.index import Matrix
from citectx.retrieval.vectors import default_vectors, unit
from citectx.text.stopwords import STOP_WORDS
from citectx.text.words import abbreviation, term, terms

# Words that name no subject (a model-written list).
GENERIC = frozenset(
    terms(
        """paper propose present approach method show result use new novel task performance improve experiment study
        experimental work achieve outperform state art previous describe investigate explore exploit significantly
        effective various different system problem demonstrate evaluate evaluation based simple better best provide
        introduce via towards case automatic information extracting"""
    )
)
_TITLE_WEIGHT = 3
_LINK_WEIGHT = 0.05
_PAPERS_IN_THEME = 3.5

Phrases = dict[tuple[str, ...], tuple[str, float]]


def opening(paper: Paper) -> str:
    return paper.abstract or " ".join(each.text for each in paper.sentences[:8] if each.kind == "text")


def themes_of(papers: Sequence[Paper], links: Sequence[tuple[int, int]], topic: str) -> list[tuple[str, list[int]]]:
    """(heading, papers), by Ward's clustering of titles and abstracts. Papers that cite each other count as nearer."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    labels = np.ones(len(papers), int)
    if len(papers) > 3:
        likeness = _likeness(papers)
        for first, second in links:
            likeness[[first, second], [second, first]] += _LINK_WEIGHT
        distances = squareform(np.sqrt(np.clip(1 - likeness, 0, None)), checks=False)
        labels = fcluster(
            linkage(distances, "ward"), min(12, max(2, round(len(papers) / _PAPERS_IN_THEME))), "maxclust"
        )
    groups = [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
    phrases, taken = [*map(_phrases, papers)], list[str]()
    for group in groups:
        taken.append(_heading(group, phrases, set(terms(topic)), taken))
    return list(zip(taken, groups, strict=True))


def _likeness(papers: Sequence[Paper]) -> Matrix:
    """Cosines by shared terms, and by what sets the papers apart for the sentence encoder."""
    bags = [
        Counter(key for key in terms(paper.title) * _TITLE_WEIGHT + terms(opening(paper)) if key not in GENERIC)
        for paper in papers
    ]
    frequency = Counter(key for bag in bags for key in bag)
    shared = [key for key, count in frequency.items() if count > 1]
    weights = np.log(len(papers) / np.array([frequency[key] for key in shared])) * default_vectors().rarity(shared)
    views = [(np.log1p([[bag[key] for key in shared] for bag in bags]) * weights).astype(np.float32)]
    if encoder := default_encoder():
        encodings = encoder.encode_each([f"{paper.title}. {opening(paper)}" for paper in papers])
        views.append(encodings - encodings.mean(axis=0))
    return np.mean([unit(view) @ unit(view).T for view in views], axis=0, dtype=np.float64)


def _phrases(paper: Paper) -> Phrases:
    """{terms: (wording, weight)} for runs of two or three content words that end like a noun phrase."""
    found = {}
    for text, weight in ((opening(paper), 1.0), (paper.title, 3.0)):
        for clause in re.split(r"[^\w\s-]+", text):
            run: list[str] = []
            for word in [*clause.split(), "the"]:
                if word.lower() in STOP_WORDS or term(word) in GENERIC or not word[0].isalpha() or word.endswith("-"):
                    for size in (
                        range(2, min(3, len(run)) + 1)
                        if run and not re.search(r"(?:ed|ly|ive|al|ic)$", run[-1])
                        else ()
                    ):
                        wording = " ".join(each if abbreviation(each) else each.lower() for each in run[-size:])
                        # The end of a longer phrase may be only half a name.
                        found[tuple(terms(wording))] = wording, weight * (1 if size == len(run) else 0.7)
                    run = []
                else:
                    run.append(word)
    return found


def _heading(group: list[int], phrases: Sequence[Phrases], topic: set[str], taken: list[str]) -> str:
    """The phrase whose words the theme's papers share most, and others least; and a second for the papers it misses."""
    vocabularies = [{key for phrase in own for key in phrase} - topic for own in phrases]

    def holders(phrase: tuple[str, ...], among: Iterable[int]) -> set[int]:
        return {number for number in among if set(phrase) - topic <= vocabularies[number]}

    def merit(phrase: tuple[str, ...], among: set[int]) -> float:
        weight = max(phrases[number][phrase][1] for number in group if phrase in phrases[number])
        return weight * len(holders(phrase, among)) ** 2.5 / len(holders(phrase, range(len(phrases)))) ** 0.7

    wordings = {
        key: wording
        for number in group
        for key, (wording, _) in phrases[number].items()
        if set(key) - topic and wording not in " ".join(taken).lower()
    }
    names, rest = list[str](), set(group)
    while wordings and len(names) < 2 and len(rest) > len(group) / 3:
        best = max(wordings, key=lambda phrase: merit(phrase, rest))
        names.append(wordings[best])
        rest -= holders(best, group)
        wordings = {key: wording for key, wording in wordings.items() if not set(key) & set(best) - topic}
    heading = " and ".join(names) or "other work"
    return heading[0].upper() + heading[1:]
