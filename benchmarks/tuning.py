"""The grids that the language models' settings are chosen from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from rich.console import Console
from rich.progress import track

from citectx.evaluation.datasets import Topic
from citectx.evaluation.runs import Run, rank
from citectx.retrieval.bm25 import BM25
from citectx.retrieval.dirichlet import LanguageModel
from citectx.retrieval.index import Index
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.vectors import WordVectors
from ontologies import Ontology

MU = (25, 50, 100, 200, 400)
DEVIATIONS = (2, 3, 4, 5)
CAP = (0.9, 0.99, 0.9999)
LAMBDA = (0.1, 0.3, 0.5, 0.7, 0.9)
GAMMA = (0.1, 0.25, 0.5, 0.75, 1.0)


def bm25_grid() -> list[Ranker]:
    return [BM25(k1, b) for k1, b in product((0.6, 1.2), (0.1, 0.3, 0.5, 0.75))]


def lm_grid() -> list[Ranker]:
    return [LanguageModel(mu) for mu in MU]


def sem_grid(vectors: WordVectors) -> list[Ranker]:
    return [SemanticModel(mu, None, deviations, cap, vectors) for mu, deviations, cap in product(MU, DEVIATIONS, CAP)]


def ont_grid(ontology: Ontology) -> list[Ranker]:
    """`sem`'s part keeps its default τ and cap, to keep the grid small."""
    return [
        OntologyModel(lam, gamma, ontology, replace(SemanticModel(), mu=mu))
        for mu, lam, gamma in product(MU[1:4], LAMBDA, GAMMA)
    ]


def runs_of(grid: Sequence[Ranker], topics: Sequence[Topic], name: str) -> list[Run]:
    runs = [Run(topics, {}) for _ in grid]
    for topic in track(topics, name, console=Console(stderr=True), transient=True):
        index = Index(topic.paper)
        for ranker, run in zip(grid, runs, strict=True):
            run.rankings.update(rank(ranker, topic, index=index))
    return runs


def best_of(grid: Sequence[Ranker], runs: Sequence[Run]) -> Ranker:
    """The settings that do best on all papers."""
    return max(zip(grid, runs, strict=True), key=lambda pair: pair[1].figures()["nDCG@10"])[0]
