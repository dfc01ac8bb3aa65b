"""`ont`: a mixture of `sem` and a model in which a word also occurs, in part, wherever a synonym does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from citectx.retrieval.dirichlet import Counts, Mixture, explanation, log_likelihood, word_counts
from citectx.retrieval.explaining import Source, same_word_matches
from citectx.retrieval.index import Index, Matrix
from citectx.retrieval.lexicon import Indices
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import Explanation, Match, check_range
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.thesaurus import Occurrences, Thesaurus, default_ontology, term_of, thesaurus_of
from citectx.text.abbreviations import defined_abbreviations
from citectx.text.words import abbreviation
from ontologies import Ontology

Abbreviations = frozenset[tuple[str, str]]


class Synonyms:
    """The terms of a paper that have synonyms, and the words that they count for."""

    def __init__(self, index: Index, found: Occurrences) -> None:
        self.found = found
        self.sentences = index.word_sentences[found.starts]
        self._words = frozenset[str]().union(*found.kinds)
        in_vocabulary = {word for word in self._words if term_of(word) in index.vocabulary}
        sizes = np.array([len(kind & in_vocabulary) for kind in found.kinds])
        self.lengths = np.bincount(self.sentences, sizes[found.kind_numbers], len(index.lengths))
        """For each sentence, the number of pairs of an occurrence and a word in V that it counts for."""

    def matches(self, words: QueryWords) -> tuple[Indices, Indices]:
        """The occurrence and the column of each such pair with a query word."""
        counts_for = np.zeros((len(self.found.kinds), len(words.terms)), bool)
        columns_of: dict[str, list[int]] = defaultdict(list)
        for column, (key, word) in enumerate(zip(words.terms, words.words, strict=True)):
            for name in (key,) if word.islower() else (key, f"={abbreviation(word)}"):
                if name in self._words:
                    columns_of[name].append(column)
        wanted = set(columns_of)
        for number, kind in enumerate(self.found.kinds):
            for name in kind & wanted:
                for column in columns_of[name]:
                    counts_for[number, column] = True
        return np.divmod(np.flatnonzero(counts_for[self.found.kind_numbers]), max(1, len(words.terms)))


@dataclass(frozen=True)
class OntologyModel:
    """p(w|d) = λ p_sem(w|d) + (1 − λ) p_2(w|d), where p_2 counts f_ont(w, d) = Σ_{d_j∈d} s_2(w, d_j).

    s_2 is 1 for the same term and γ for a synonym. A phrase in d counts γ for each word of its synonyms.
    Abbreviations that the paper or the citation defines are synonyms too.
    """

    lam: float = 0.3
    gamma: float = 0.5
    ontology: Ontology = field(default_factory=default_ontology, repr=False)
    semantic: SemanticModel = field(default_factory=SemanticModel)

    def __post_init__(self) -> None:
        check_range("lam", self.lam, 0, 1)
        check_range("gamma", self.gamma, 0, 1)

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        # A citation's own abbreviations must not reach other citations, so such a citation is scored apart.
        groups: dict[Abbreviations, list[int]] = defaultdict(list)
        for number, query in enumerate(queries):
            groups[self._defined_by(index, query)].append(number)
        scores = np.empty((len(queries), len(index)))
        for own, numbers in groups.items():
            words = QueryWords.of([queries[number] for number in numbers])
            scores[numbers] = log_likelihood(words, self._mixture(index, words, own))
        return scores

    def explain(self, index: Index, query: Query, passage: int) -> Explanation:
        words, own = QueryWords.of([query]), self._defined_by(index, query)
        first, after = index.spans[passage]
        known, synonyms = self._synonyms(index, own), []
        for number, column in zip(*known.matches(words), strict=True):
            if first <= known.sentences[number] < after:
                wording = " ".join(index.wording(known.found.starts[number], known.found.ends[number]))
                synonyms.append(Source(column, Match(words.words[column], wording, "synonym", self.gamma)))
        sources = [self.semantic.sources(index, words, passage)] if self.lam > 0 else []
        sources += [same_word_matches(index, words, passage) + synonyms] if self.lam < 1 else []
        return explanation(query, passage, self._mixture(index, words, own), sources)

    def counts(self, index: Index, query: Query) -> Matrix:
        """f_ont, with a row for each sentence and a column for each of the query's words."""
        return self._counts(index, QueryWords.of([query]), self._defined_by(index, query)).of_words

    def _mixture(self, index: Index, words: QueryWords, own: Abbreviations) -> Mixture:
        mixture = [(self.lam, self.semantic.estimate(index, words))] if self.lam > 0 else []
        if self.lam < 1:
            mixture.append((1 - self.lam, self._counts(index, words, own).smoothed(index, self.semantic.mu)))
        return mixture

    def _counts(self, index: Index, words: QueryWords, own: Abbreviations) -> Counts:
        plain, synonyms = word_counts(index, words), self._synonyms(index, own)
        occurrences, columns = synonyms.matches(words)
        np.add.at(plain.of_words, (synonyms.sentences[occurrences], columns), self.gamma)
        return Counts(plain.of_words, plain.lengths + self.gamma * synonyms.lengths)

    def _synonyms(self, index: Index, own: Abbreviations) -> Synonyms:
        def of_paper() -> Synonyms:
            found = thesaurus_of(self.ontology).occurrences(index)
            return Synonyms(index, found | _occurrences(index, _defined_in(index)) if _defined_in(index) else found)

        synonyms = index.derived(self.ontology, of_paper)
        return Synonyms(index, synonyms.found | _occurrences(index, own)) if own else synonyms

    def _defined_by(self, index: Index, query: Query) -> Abbreviations:
        """The citation's own abbreviations, where they are new and the paper has their short or long form."""
        own = frozenset(defined_abbreviations(query.text) if self.gamma > 0 and "(" in query.text else ())
        return own if own and not own <= _defined_in(index) and len(_occurrences(index, own).starts) else frozenset()


def _occurrences(index: Index, abbreviations: Abbreviations) -> Occurrences:
    return index.derived(abbreviations, lambda: Thesaurus(sorted(abbreviations)).occurrences(index))


def _defined_in(index: Index) -> Abbreviations:
    texts = (sentence.text for sentence in index.paper.sentences if "(" in sentence.text)
    return index.derived(
        defined_abbreviations, lambda: frozenset(pair for text in texts for pair in defined_abbreviations(text))
    )
