"""From a folder of papers to a survey draft."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from pathlib import Path

from citectx.bibliography.entries import free_key
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.library.graph import Mention, cited_by, mentions
from citectx.library.library import Library
from citectx.library.matching import Card
from citectx.paper import Paper, Reference
from citectx.parallel import Progress, silently
from citectx.retrieval.contexts import check_count
from citectx.retrieval.models import make_ranker
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.vectors import default_vectors
from citectx.survey.draft import Quotation, Survey, Theme, Work
from citectx.survey.reception import own_sentences, telling
from citectx.survey.themes import opening, themes_of
from citectx.text.words import fingerprint, terms

_ON_TOPIC = 0.5


def draft_survey(
    papers: Library | PathLike,
    topic: str = "",
    *,
    most: int = 50,
    scores: Mapping[str, float] | None = None,
    model: str | Ranker = "auto",
    workers: int = 1,
    progress: Progress = silently,
) -> Survey:
    """A draft on the `most` papers nearest the topic.

    `scores` has forecasts by path, file name or title. They then decide influence, in place of citations.
    """
    check_count("most", most)
    library, ranker = papers if isinstance(papers, Library) else Library(papers, workers, progress), make_ranker(model)
    forecasts = _forecasts(library.cards, scores or {})
    cards, left_out = _chosen(library, topic, most, forecasts)
    read = {card: paper for card in cards if (paper := library.entry(card).paper)}
    incoming: dict[Card, list[tuple[Card, Reference]]] = defaultdict(list)
    for card, paper in read.items():
        for cited, reference in cited_by(paper, library):
            incoming[cited].append((card, reference))
    taken: set[str] = set()
    references = {card: _reference(card, [each for _, each in incoming[card]], taken) for card in read}
    works = []
    for card, paper in read.items():
        found = [
            (references[other].key, each)
            for other, reference in incoming[card]
            for each in mentions(read[other], reference)
        ]
        citers = [*dict.fromkeys(references[other].key for other, _ in incoming[card])]
        works.append(
            _work(Work(references[card], card.path, [], None, [], citers, forecasts.get(card)), paper, found, ranker)
        )
        progress("Reading citations", len(works), len(read))
    place = {card: number for number, card in enumerate(read)}
    links = [(place[other], place[card]) for card in read for other, _ in incoming[card]]
    # A paper with no printed year is about as old as its newest reference.
    years = [
        work.reference.year or max((each.year or 0 for each in paper.references), default=0)
        for work, paper in zip(works, read.values(), strict=True)
    ]
    influence = [(work.forecast or 0) if forecasts else len(work.cited_by) for work in works]
    groups = sorted(
        themes_of([*read.values()], links, topic), key=lambda group: -sum(influence[each] for each in group[1])
    )
    themes = [
        Theme(heading, [works[each] for each in sorted(group, key=lambda each: (years[each], -influence[each]))])
        for heading, group in groups
    ]
    return Survey(" ".join(topic.split()), themes, left_out)


def _work(work: Work, paper: Paper, found: Sequence[tuple[str, Mention]], ranker: Ranker) -> Work:
    def quoted(source: Paper, key: str, number: int) -> Quotation:
        return Quotation(source.sentences[number].text, key, source.sentences[number].page)

    own, cited = own_sentences(paper, [mention for _, mention in found], ranker)
    return replace(
        work,
        quotations=[quoted(paper, work.reference.key, number) for number in own],
        most_cited=None if cited is None else quoted(paper, work.reference.key, cited),
        reception=[(stance, quoted(mention.paper, key, mention.sentence)) for stance, key, mention in telling(found)],
    )


def _chosen(library: Library, topic: str, most: int, forecasts: Mapping[Card, float]) -> tuple[list[Card], list[str]]:
    wanted = [*dict.fromkeys(terms(topic))]
    rarity = default_vectors().rarity(wanted) ** 2
    left_out, relevance, seen = [card.error for card in library.cards if card.error], {}, dict[str, Path]()
    for card, paper in library.papers():
        if (first := seen.setdefault(fingerprint(card.title) or str(card.path), card.path)) != card.path:
            left_out.append(f"{card.path} has the same title as {first}.")
            continue
        start, counts = (
            set(terms(f"{paper.title} {opening(paper)}")),
            Counter(terms(" ".join(each.text for each in paper.sentences))),
        )
        share = (
            float(rarity @ [1 if key in start else min(0.7, counts[key] / 15) for key in wanted] / rarity.sum())
            if wanted
            else 1
        )
        if share >= _ON_TOPIC:
            relevance[card] = (
                round(share, 1),
                forecasts.get(card, 0),
                len(set(wanted).intersection(terms(paper.title))),
            )
        else:
            left_out.append(f"{card.path} is not on the topic: it has too few of its words.")
    if not relevance:
        raise InputError(
            f"{library.folder} has no readable paper" + (f" on {topic!r}. Try other or fewer words." if seen else ".")
        )
    ranked = sorted(relevance, key=relevance.__getitem__, reverse=True)
    left_out += [f"{card.path} is past the limit of {most} papers." for card in ranked[most:]]
    return sorted(ranked[:most], key=lambda card: card.path), left_out


def _forecasts(cards: Sequence[Card], scores: Mapping[str, float]) -> dict[Card, float]:
    if not all(isinstance(value, Real) and math.isfinite(value) for value in scores.values()):
        raise InputError("Every score must be a finite number.")
    named = {
        name: float(value)
        for key, value in scores.items()
        for name in (Path(key).name, str(key), str(Path(key).resolve()))
    }
    names = {card: (str(card.path.resolve()), card.title, card.path.name, card.path.stem) for card in cards}
    found = {
        card: next(named[name] for name in own if name in named)
        for card, own in names.items()
        if not named.keys().isdisjoint(own)
    }
    if scores and not found:
        raise InputError("None of the scores is for a paper in this folder. Name each by its path, file name or title.")
    return found


def _reference(card: Card, as_cited: Sequence[Reference], taken: set[str]) -> Reference:
    """Those who cite a paper know its authors and year better than its first page tells them."""
    authors = Counter(each.authors for each in as_cited if each.authors).most_common(1)
    year = Counter(each.year for each in as_cited if each.year).most_common(1)
    own = tuple(
        " ".join(word.title() if word.isupper() and len(word) > 1 else word for word in name.split())
        for name in card.authors
    )
    reference = Reference(
        "",
        card.title or card.path.stem,
        authors[0][0] if authors else own,
        year[0][0] if year else card.year,
        card.doi,
        arxiv=card.arxiv,
    )
    return replace(reference, key=free_key(reference, taken))
