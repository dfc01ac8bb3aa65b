"""Slow, literal transcriptions of the formulas, against the fast path."""

import math
import random

import bm25s
import numpy as np
import pytest

from citectx import Paper
from citectx.retrieval.bm25 import BM25
from citectx.retrieval.dirichlet import LanguageModel
from citectx.retrieval.index import Index
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.vectors import WordVectors
from ontologies import Ontology

WORDS = [f"w{number}" for number in range(24)]


class World:
    """A random paper, queries, vectors and synonyms. Some words are in no passage, and some have no vector."""

    def __init__(self, seed):
        rng = random.Random(seed)
        self.sentences = [rng.choices(WORDS[:18], k=rng.randint(0, 9)) for _ in range(rng.randint(3, 8))] + [["w0"]]
        self.queries = [rng.choices(WORDS, k=rng.randint(1, 6)) for _ in range(4)]
        self.embedding = {word: np.array([rng.gauss(0, 1) for _ in range(3)]) for word in rng.sample(WORDS, 20)}
        self.concepts = [rng.sample(WORDS, rng.randint(2, 3)) for _ in range(6)]
        self.mu, self.tau, self.cap = rng.uniform(1, 200), rng.uniform(0.3, 0.95), rng.choice([0.9, 0.9999])
        self.lam, self.gamma = rng.random(), rng.random()
        self.index = Index(Paper.from_sentences(map(" ".join, self.sentences)), window=rng.randint(1, 3))
        self.passages = [
            [word for each in self.sentences[start:end] for word in each] for start, end in self.index.spans
        ]

    def same(self, a, b):
        return float(a == b)

    def near(self, a, b):
        if a == b or a not in self.embedding or b not in self.embedding:
            return float(a == b)
        u, v = self.embedding[a], self.embedding[b]
        cosine = min(u @ v / math.hypot(*u) / math.hypot(*v), 1)
        x = min(cosine, self.cap)
        return math.log(x / (1 - x)) / math.log(self.cap / (1 - self.cap)) if cosine > max(self.tau, 0.5) else 0

    def synonym(self, a, b):
        return 1 if a == b else self.gamma * any(a in concept and b in concept for concept in self.concepts)

    def p(self, s, word, passage):
        collection = [each for sentence in self.sentences for each in sentence]

        def f(w, d):
            return sum(s(w, d_j) for d_j in d)

        background = f(word, collection) / sum(f(w, collection) for w in set(collection))
        return (f(word, passage) + self.mu * background) / (sum(f(w, passage) for w in set(collection)) + self.mu)

    def literal(self, *mixture):
        def score(query, passage):
            if not any(s(word, other) for _, s in mixture for word in query for other in passage):
                return -math.inf
            probabilities = [sum(weight * self.p(s, word, passage) for weight, s in mixture) for word in query]
            return sum(math.log(p) for p in probabilities if p)

        return np.array([[score(query, passage) for passage in self.passages] for query in self.queries])

    def fast(self, ranker):
        return ranker.score(self.index, [Query.of(" ".join(query)) for query in self.queries])

    def sem(self, tau=None):
        return SemanticModel(
            self.mu, tau or self.tau, cap=self.cap, vectors=WordVectors([*self.embedding], [*self.embedding.values()])
        )

    def ont(self, lam, gamma):
        return OntologyModel(lam, gamma, Ontology(self.concepts), self.sem())


@pytest.fixture(params=range(12))
def world(request):
    return World(request.param)


def test_lm(world):
    assert world.fast(LanguageModel(world.mu)) == pytest.approx(world.literal((1, world.same)))


def test_sem(world):
    assert world.fast(world.sem()) == pytest.approx(world.literal((1, world.near)), rel=1e-4)


def test_ont(world):
    literal = world.literal((world.lam, world.near), (1 - world.lam, world.synonym))
    assert world.fast(world.ont(world.lam, world.gamma)) == pytest.approx(literal, rel=1e-4)


def test_the_identities(world):
    lm = world.fast(LanguageModel(world.mu))
    assert world.fast(world.sem(tau=1)) == pytest.approx(lm)
    assert world.fast(world.ont(1, world.gamma)) == pytest.approx(world.fast(world.sem()))
    assert world.fast(world.ont(0, 0)) == pytest.approx(lm)


def test_probabilities_sum_to_one_over_the_vocabulary(world):
    queries = [Query.of(word) for word in world.index.vocabulary]
    for passage, words in enumerate(world.passages):
        if words:
            # Adding a word of the passage to each query keeps the passage from being dropped as no match.
            anchored = [Query.of(f"{query.text} {words[0]}") for query in queries]
            scores = world.ont(world.lam, world.gamma).score(world.index, [Query.of(words[0]), *anchored])[:, passage]
            assert np.exp(scores[1:] - scores[0]).sum() == pytest.approx(1, rel=1e-5)


def test_bm25_agrees_with_bm25s(world):
    outside = bm25s.BM25(k1=1.4, b=0.6, method="lucene")
    outside.index(world.sentences, show_progress=False)
    ours = np.maximum(world.fast(BM25(1.4, 0.6))[:, : len(world.sentences)], 0)
    assert ours == pytest.approx(np.array([outside.get_scores(query) for query in world.queries]), rel=1e-5)


def test_tau_comes_from_the_statistics_of_word_pairs():
    vectors = WordVectors(WORDS, np.random.default_rng(0).normal(0.2, 1, (len(WORDS), 30)))
    cosines = (vectors.matrix @ vectors.matrix.T)[~np.eye(len(WORDS), dtype=bool)]
    assert vectors.threshold(2) == pytest.approx(cosines.mean() + 2 * cosines.std(), rel=1e-4)
