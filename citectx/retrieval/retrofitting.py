"""Retrofitting (Faruqui et al. 2015): vectors of synonyms are pulled together."""

from itertools import permutations

import numpy as np
from scipy import sparse

from citectx.errors import InputError
from citectx.retrieval.ranker import check_range
from citectx.retrieval.vectors import WordVectors, unit
from citectx.text.words import terms
from ontologies import Ontology


def retrofit(vectors: WordVectors, ontology: Ontology, iterations: int = 10, alpha: float = 1.0) -> WordVectors:
    """New vectors, from repeating q_i = (α q̂_i + mean of q_j over the synonyms j of i) / (α + 1).

    q̂ are the given vectors. A phrase takes part with the mean of its words' vectors, and moves none of them.
    """
    check_range("iterations", iterations, 1, 1000)
    check_range("alpha", alpha, 0, strict=True)
    nodes: dict[tuple[int, ...], int] = {}
    edges: set[tuple[int, int]] = set()
    for concept in ontology.concepts:
        known = {rows for text in concept if (rows := tuple(vectors.rows(terms(text)).tolist())) and min(rows) >= 0}
        if len(known) > 1 and min(map(len, known)) == 1:
            edges.update(permutations([nodes.setdefault(rows, len(nodes)) for rows in sorted(known)], 2))
    if not edges:
        raise InputError("The vectors cover no pair of the ontology's synonyms, so there is nothing to retrofit.")
    graph = sparse.csr_array((np.ones(len(edges), np.float32), tuple(np.array(sorted(edges)).T)))
    original = current = unit(np.array([vectors.matrix[list(rows)].sum(axis=0) for rows in nodes]))
    for _ in range(int(iterations)):
        current = (alpha * original + graph @ current / graph.sum(axis=1)[:, None]) / (alpha + 1)
    matrix = vectors.matrix.copy()
    for rows, node in nodes.items():
        if len(rows) == 1:
            matrix[rows[0]] = current[node]
    return WordVectors(vectors.words, matrix)
