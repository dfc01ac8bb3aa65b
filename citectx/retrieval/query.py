"""A citation as a query."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from scipy import sparse

from citectx import limits
from citectx.errors import InputError
from citectx.text.characters import tidy
from citectx.text.clauses import own_clause
from citectx.text.markers import strip_markers
from citectx.text.words import term, words

OTHER_CLAUSE_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class Query:
    """A citing sentence, ready for rankers.

    Attributes:
        citation: the sentence as it was given.
        text: the sentence without markers and cited authors' names.
        clause: the part of `text` that belongs to the cited paper's marker; all of it where no marker is known.
        weights: each word that is no stop word, as written, with its count. Words outside the clause count less.
    """

    citation: str
    text: str
    clause: str
    weights: dict[str, float]

    @classmethod
    def of(cls, citation: str, marker: str | None = None) -> "Query":
        if not isinstance(citation, str):
            raise InputError(f"A citation must be a string, not {type(citation).__name__}.")
        if len(citation) > limits.CITATION_CHARACTERS:
            raise InputError(f"The citation is longer than the limit of {limits.CITATION_CHARACTERS:,} characters.")
        if not (tidied := tidy(citation)):
            raise InputError("The citation is empty. Give the sentence that cites the paper.")
        text, clause = own_clause(tidied, marker) if marker else (strip_markers(tidied),) * 2
        return cls.with_clause(citation, text, clause)

    @classmethod
    def with_clause(cls, citation: str, text: str, clause: str) -> "Query":
        weights: dict[str, float] = {}
        parts = [(text, 1.0)] if clause == text else [(text, OTHER_CLAUSE_WEIGHT), (clause, 1 - OTHER_CLAUSE_WEIGHT)]
        for part, weight in parts:
            for word in filter(term, words(part)):
                weights[word] = weights[word] + weight if word in weights else weight
        return cls(citation, text, clause, weights)


@dataclass(frozen=True, slots=True)
class QueryWords:
    """The distinct words of several queries, so that each is scored once."""

    words: list[str]
    terms: list[str]
    weights: sparse.csr_array
    """A row for each query, a column for each word."""

    @classmethod
    def of(cls, queries: Sequence[Query]) -> "QueryWords":
        column: dict[str, int] = defaultdict(count().__next__)
        columns = [*map(column.__getitem__, chain.from_iterable(query.weights for query in queries))]
        values = [*chain.from_iterable(query.weights.values() for query in queries)]
        starts = np.cumsum([0, *(len(query.weights) for query in queries)])
        weights = sparse.csr_array(
            (np.array(values), np.array(columns, int), starts), shape=(len(queries), len(column))
        )
        return cls(list(column), list(map(term, column)), weights)
