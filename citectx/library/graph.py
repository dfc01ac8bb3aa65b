"""Who cites whom within a library."""

from collections.abc import Iterator
from dataclasses import dataclass

from citectx import limits
from citectx.library.library import Library
from citectx.library.matching import Card, by_title
from citectx.paper import Paper, Reference
from citectx.retrieval.query import Query
from citectx.text.clauses import clause_query
from citectx.text.words import fingerprint, terms


@dataclass(frozen=True)
class Mention:
    """A sentence of `paper` that cites another paper. `text` and `clause` are without markers."""

    paper: Paper
    sentence: int
    reference: Reference
    text: str
    clause: str
    company: int
    """How many other works the sentence cites."""

    @property
    def query(self) -> Query:
        return Query.with_clause(self.citation, self.text, self.clause)

    @property
    def citation(self) -> str:
        return self.paper.sentences[self.sentence].text


def mentions(paper: Paper, reference: Reference) -> Iterator[Mention]:
    """Each sentence of the paper that cites the reference, once."""
    for number in dict.fromkeys(each.sentence for each in paper.citations if reference.key in each.references):
        text = paper.sentences[number].text[: limits.CITATION_CHARACTERS]
        markers = [each for each in paper.citations if each.sentence == number]
        own = next(place for place, each in enumerate(markers) if reference.key in each.references)
        company = sum(len(each.references) + len(each.unresolved) for each in markers) - 1
        yield Mention(
            paper, number, reference, *clause_query(text, [each.span(text) for each in markers], own), company
        )


def cited_by(paper: Paper, library: Library) -> Iterator[tuple[Card, Reference]]:
    """The library's papers that this one surely refers to."""
    for reference in paper.references:
        source = library.find(reference)
        if source and not source.doubt and not source.card.error and not is_same(paper, source.card):
            yield source.card, reference


def citing(paper: Paper, library: Library) -> Iterator[tuple[Card, Mention]]:
    """The sentences of the library's papers that cite this one, which need not be in the library itself."""
    card, words = (
        Card(library.folder, paper.title, paper.authors, paper.year, paper.doi, paper.arxiv),
        set(terms(paper.title)),
    )

    def means(reference: Reference) -> bool:
        if (paper.doi and reference.doi == paper.doi) or (paper.arxiv and reference.arxiv == paper.arxiv):
            return True
        source = by_title(reference, card) if 2 * len(words.intersection(terms(reference.raw))) > len(words) else None
        return source is not None and not source.doubt

    seen = set()
    for other_card, other in library.papers():
        identity = fingerprint(other.title) or other_card.path
        if not is_same(paper, other_card) and identity not in seen:  # a second download cites nothing anew
            seen.add(identity)
            yield from (
                (other_card, each)
                for reference in filter(means, other.references)
                for each in mentions(other, reference)
            )


def is_same(paper: Paper, card: Card) -> bool:
    return bool(paper.title) and fingerprint(paper.title) == fingerprint(card.title)
