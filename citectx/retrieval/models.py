"""From a model's name and settings to a ranker."""

import os
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import ontologies
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.retrieval.bm25 import BM25
from citectx.retrieval.dirichlet import LanguageModel
from citectx.retrieval.learned.ranker import LearnedRanker
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.ranker import Ranker, check_range
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.vector_files import load_vectors
from citectx.retrieval.vectors import WordVectors
from ontologies import Ontology

MODELS = ("auto", "lm", "sem", "ont", "bm25")

OntologySource = Ontology | PathLike | Sequence[PathLike]


def make_ranker(
    model: str | Ranker = "auto",
    *,
    mu: float | None = None,
    tau: float | None = None,
    lam: float | None = None,
    gamma: float | None = None,
    vectors: WordVectors | PathLike | None = None,
    ontology: OntologySource | None = None,
) -> Ranker:
    """The named model with these settings, of which it takes those that its formula has. None means the default.

    A name that ends in .json is a file of refitted weights for `auto`.
    """
    if not isinstance(model, str):
        if not isinstance(model, Ranker) or isinstance(model, type):
            raise InputError(f"model must be one of {', '.join(MODELS)}, or an object with score(index, queries).")
        if given := _given(mu=mu, tau=tau, lam=lam, gamma=gamma, vectors=vectors, ontology=ontology):
            raise InputError(f"A ranker object has its own settings. Give {', '.join(given)} to its constructor.")
        return model
    name, weights = model.lower(), None
    if name.endswith(".json"):
        name, weights = "auto", LearnedRanker.load(model).weights
    if name not in MODELS:
        raise InputError(f"Unknown model {model!r}. Choose from {', '.join(MODELS)}.")
    for setting, value in _given(tau=tau, lam=lam, gamma=gamma).items():
        check_range(setting, value, 0, 1)
    plain = LanguageModel(**_given(mu=mu))
    vectors = vectors if vectors is None or isinstance(vectors, WordVectors) else load_vectors(vectors)
    ontology = None if ontology is None else as_ontology(ontology)
    if name in ("lm", "bm25"):
        return plain if name == "lm" else BM25()
    semantic = SemanticModel(**_given(mu=mu, tau=tau, vectors=vectors))
    if name == "sem":
        return semantic
    mixed = OntologyModel(semantic=semantic, **_given(lam=lam, gamma=gamma, ontology=ontology))
    return mixed if name == "ont" else LearnedRanker(weights, mixed)


def as_ontology(source: OntologySource, scopes: str = "exact", languages: str = "en") -> Ontology:
    if isinstance(source, Ontology):
        return source
    paths: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise InputError("ontology must be a path, a list of paths, or the result of ontologies.load.")
    stamps = tuple(
        (os.stat(path).st_mtime_ns, os.stat(path).st_size, os.path.abspath(path))
        for path in paths
        if os.path.exists(path)
    )
    return _loaded(tuple(paths), scopes, languages, stamps)


@lru_cache(maxsize=2)
def _loaded(paths: tuple[PathLike, ...], scopes: str, languages: str, _stamps: object) -> Ontology:
    try:
        return ontologies.load(*paths, scopes=scopes, languages=languages)
    except ontologies.OntologyError as error:
        raise InputError(str(error)) from error


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}
