"""What a cited paper has to say about a claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citectx.retrieval.encoder import Encoder
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.learned.matching import Matching, matchings
from citectx.retrieval.learned.profile import Profile
from citectx.retrieval.learned.ranker import bundled_weights
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.vectors import default_vectors
from citectx.text.markers import strip_markers
from citectx.text.words import term, terms

# How a citing author reports a claim, which is no part of it (a model-written list).
REPORTING = frozenset(
    terms(
        """show shown showed found find report study studies recent recently previous previously demonstrate observe
        suggest indicate according work paper author colleagues known described reveal evidence research
        example instance addition interestingly similarly consistent line noted conclude claim argue
        use used see review details following"""
    )
)


@dataclass(frozen=True)
class Evidence:
    """A claim beside the paper. `ranking` has the sentences that match, best first."""

    query: Query
    profile: Profile
    matching: Matching
    ranking: list[int]
    probabilities: Vector
    counts: Matrix
    """f_ont for each sentence and each word of the query."""

    @property
    def claim(self) -> str:
        return self.query.clause

    @cached_property
    def terms(self) -> list[str]:
        return [*map(term, self.query.weights)]

    @cached_property
    def importance(self) -> Vector:
        """How much each word of the query belongs to the claim: by rarity, and nothing outside its clause."""
        own = set(terms(self.claim))
        own = own - REPORTING or own
        return default_vectors().rarity(self.terms) ** 2 * np.array([key in own for key in self.terms])

    @cached_property
    def present(self) -> Matrix:
        """1 where a sentence has the word, and nearly that for a synonym."""
        return np.minimum(1.6 * self.counts, 1)

    def share(self, found: Vector) -> float:
        return float(found @ self.importance / (self.importance.sum() + 1e-9))

    def coverage(self, sentences: Sequence[int] | slice) -> float:
        """The share of the claim that these sentences hold between them."""
        return self.share(self.present[sentences].max(axis=0, initial=0))

    @cached_property
    def closest(self) -> list[int]:
        """The few best sentences that hold nearly as much of the claim as any of them, the fullest first."""
        shares = {number: self.coverage([number]) for number in self.ranking[:6]}
        best = max(shares.values(), default=0)
        return sorted(
            (number for number, share in shares.items() if share > 0.7 * best), key=lambda number: -shares[number]
        )

    def text(self, sentence: int) -> str:
        return self.profile.index.derived(("plain", sentence), lambda: strip_markers(self.profile.texts[sentence]))


def gather(index: Index, queries: Sequence[Query], model: OntologyModel, encoder: Encoder | None) -> Iterator[Evidence]:
    profile, weights = Profile.of(index, encoder), bundled_weights(encoder is not None)
    for query, matching in zip(queries, matchings(profile, queries, model), strict=True):
        probabilities = weights.probabilities(weights.logits(profile, [matching])[0], matching) * matching.matched
        best = np.argsort(-probabilities, kind="stable")[:10]
        yield Evidence(
            query, profile, matching, best[probabilities[best] > 0].tolist(), probabilities, model.counts(index, query)
        )
