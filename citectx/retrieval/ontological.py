"""`ont`: a mixture of `sem` and a model in which a word also occurs, in part, wherever a synonym does."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from citectx.retrieval.dirichlet import Counts, Mixture, explanation, log_likelihood, word_counts
from citectx.retrieval.explaining import Source, same_word_matches
from citectx.retrieval.index import Index, Matrix
from citectx.retrieval.query import Query, QueryWords
from citectx.retrieval.ranker import Explanation, Match, check_range
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.thesaurus import Thesaurus, default_ontology, term_of, thesaurus_of
from citectx.text.abbreviations import defined_abbreviations
from ontologies import Ontology

Abbreviations = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class SynonymPlaces:
    """Where in a paper the synonyms of each word occur: {word: {start: end}}, as places in `index.words`."""

    places: dict[str, dict[int, int]]
    starts: list[int]
    """One for each pair of an occurrence and a word in V that it counts for."""

    def with_those_of(self, thesaurus: Thesaurus, index: Index) -> "SynonymPlaces":
        found: dict[str, dict[int, int]] = defaultdict(dict)
        for start, end, synonym_words in thesaurus.occurrences(index):
            for word in synonym_words:
                found[word][start] = end
        starts = list(self.starts)
        for word, places in found.items():
            known = self.places.get(word, {})
            starts += places.keys() - known.keys() if term_of(word) in index.vocabulary else ()
            places.update(known)
        return SynonymPlaces(self.places | found, starts)

    def of(self, words: QueryWords) -> list[tuple[int, int, int]]:
        """(column, start, end) for each query word and occurrence of one of its synonyms."""
        get = self.places.get
        return [
            (column, start, end)
            for column, (key, short) in enumerate(zip(words.terms, words.abbreviations, strict=True))
            if short or key in self.places
            for start, end in (get(key, {}) | get(f"={short}", {})).items()
        ]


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
        synonyms = [
            Source(column, Match(words.words[column], " ".join(index.words[start:end]), "synonym", self.gamma))
            for column, start, end in self._places(index, own).of(words)
            if first <= index.word_sentences[start] < after
        ]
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
        plain, places = word_counts(index, words), self._places(index, own)
        columns, starts, _ = np.array(places.of(words), dtype=np.int64).reshape(-1, 3).T
        np.add.at(plain.of_words, (index.word_sentences[starts], columns), self.gamma)
        added = np.bincount(index.word_sentences[places.starts], minlength=len(plain.lengths))
        return Counts(plain.of_words, plain.lengths + self.gamma * added)

    def _places(self, index: Index, own: Abbreviations) -> SynonymPlaces:
        def of_paper() -> SynonymPlaces:
            places = SynonymPlaces({}, []).with_those_of(thesaurus_of(self.ontology), index)
            return places.with_those_of(Thesaurus(sorted(_defined_in(index))), index)

        places = index.derived(self.ontology, of_paper)
        return places.with_those_of(Thesaurus(sorted(own)), index) if own else places

    def _defined_by(self, index: Index, query: Query) -> Abbreviations:
        return frozenset(defined_abbreviations(query.text) if self.gamma > 0 else ()) - _defined_in(index)


def _defined_in(index: Index) -> Abbreviations:
    texts = (sentence.text for sentence in index.paper.sentences if "(" in sentence.text)
    return index.derived(
        defined_abbreviations, lambda: frozenset(pair for text in texts for pair in defined_abbreviations(text))
    )
