"""An ontology as this project needs it: sets of terms that name one concept."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property


class Ontology:
    """Concepts, each a set of terms. Two concepts that share a term stay two.

    >>> ontology = Ontology([["cold", "chill"], ["cold", "coryza"]])
    >>> sorted(ontology.synonyms("Cold")), ontology.synonyms("chill")
    (['chill', 'coryza'], {'cold'})
    """

    def __init__(self, concepts: Iterable[Iterable[str]] = ()) -> None:
        distinct = (tuple(sorted(set(terms))) for terms in concepts)
        self.concepts: tuple[tuple[str, ...], ...] = tuple(dict.fromkeys(terms for terms in distinct if len(terms) > 1))

    def __len__(self) -> int:
        return len(self.concepts)

    def __repr__(self) -> str:
        return f"<Ontology: {len(self)} concepts with synonyms>"

    def __or__(self, other: "Ontology") -> "Ontology":
        return Ontology(self.concepts + other.concepts)

    def synonyms(self, term: str) -> set[str]:
        """The other terms of every concept that has this one, as the source spells them. Letter case is ignored."""
        key = " ".join(term.split()).casefold()
        return {other for concept in self._concepts_of.get(key, ()) for other in concept if other.casefold() != key}

    @cached_property
    def _concepts_of(self) -> dict[str, list[tuple[str, ...]]]:
        concepts = defaultdict(list)
        for concept in self.concepts:
            for term in concept:
                concepts[term.casefold()].append(concept)
        return concepts
