"""Sharing out what a query word added to a score among the things that it matched."""

from typing import NamedTuple

from citectx.retrieval.index import Index, Vector
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import Explanation, Match
from citectx.text.words import term, words


class Source(NamedTuple):
    """A match whose `gain` is still its share, in any unit, of the count of the query word in this column."""

    column: int
    match: Match


def passage_words(index: Index, passage: int) -> list[str]:
    start, end = index.spans[passage]
    return [word for sentence in index.paper.sentences[start:end] for word in words(sentence.text) if term(word)]


def same_word_matches(index: Index, query_words: QueryWords, passage: int) -> list[Source]:
    found = passage_words(index, passage)
    return [
        Source(column, Match(word, other, "same", 1.0))
        for column, word in enumerate(query_words.words)
        for other in found
        if term(other) == term(word)
    ]


def shared_out(query: Query, gains: Vector, sources: list[Source]) -> Explanation:
    """One match for each query word and thing matched. The gains of one word sum to what it added."""
    matches = []
    for column, (word, weight) in enumerate(query.weights.items()):
        own = [source.match for source in sources if source.column == column and source.match.gain > 0]
        total = sum(match.gain for match in own)
        for matched, kind, similarity in dict.fromkeys((match.matched, match.kind, match.similarity) for match in own):
            share = sum(match.gain for match in own if (match.matched, match.kind) == (matched, kind)) / total
            matches.append(Match(word, matched, kind, float(weight * gains[column] * share), similarity))
        if not own:
            matches.append(Match(word, "", "none", 0.0))
    return Explanation(tuple(matches))
