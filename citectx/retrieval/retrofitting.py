"""Retrofitting (Faruqui et al. 2015): vectors of synonyms are pulled together."""

from itertools import permutations

import numpy as np
from scipy import sparse

from citectx.errors import InputError
from citectx.retrieval.ranker import check_range
from citectx.retrieval.vectors import WordVectors
from citectx.text.words import term, words
from ontologies import Ontology


def retrofit(vectors: WordVectors, ontology: Ontology, iterations: int = 10, alpha: float = 1.0) -> WordVectors:
    """New vectors, from repeating q_i = (α q̂_i + mean of q_j over the synonyms j of i) / (α + 1).

    q̂ are the given vectors. Only terms of one word take part, since a phrase has no vector.
    """
    check_range("iterations", iterations, 1, 1000)
    check_range("alpha", alpha, 0, strict=True)
    edges: set[tuple[int, int]] = set()
    for concept in ontology.concepts:
        rows = vectors.rows({term(parts[0]) for parts in map(words, concept) if len(parts) == 1})
        edges.update(permutations(rows[rows >= 0].tolist(), 2))
    if not edges:
        raise InputError(
            "No two one-word synonyms of the ontology both have a vector, so there is nothing to retrofit."
        )
    linked, places = np.unique(np.array(sorted(edges)), return_inverse=True)
    graph = sparse.csr_array((np.ones(len(edges), np.float32), tuple(places.reshape(-1, 2).T)))
    original = current = vectors.matrix[linked]
    for _ in range(int(iterations)):
        current = (alpha * original + graph @ current / graph.sum(axis=1)[:, None]) / (alpha + 1)
    matrix = vectors.matrix.copy()
    matrix[linked] = current
    return WordVectors(vectors.words, matrix)
