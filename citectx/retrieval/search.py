"""From scores to the best passages."""

from collections.abc import Iterator, Sequence

import numpy as np

from citectx.errors import InputError
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Passage, Ranker

_BATCH_CELLS = 200_000
_BATCH_QUERIES = 200


def search(
    index: Index, queries: Sequence[Query], ranker: Ranker, k: int, explain: bool = False
) -> list[list[Passage]]:
    """For each query, up to k passages that match it and do not overlap, best first."""
    explainer = getattr(ranker, "explain", None) if explain else None
    if explain and not explainer:
        raise InputError(f"{type(ranker).__name__} has no `explain` method. Add one, or leave explain off.")
    results = []
    for query, scores in zip(queries, scored(index, queries, ranker), strict=True):
        passages = []
        for passage, sentences in _best(index, scores, k):
            first = index.paper.sentences[sentences[0]]
            why = explainer(index, query, passage) if explainer else None
            passages.append(
                Passage(index.text(passage), float(scores[passage]), sentences, first.section, first.page, why)
            )
        results.append(passages)
    return results


def scored(index: Index, queries: Sequence[Query], ranker: Ranker) -> Iterator[Vector]:
    """Each query's scores, computed in batches whose size keeps memory flat for the longest paper."""
    size = max(1, len(queries) if getattr(ranker, "pool", False) else min(_BATCH_QUERIES, _BATCH_CELLS // len(index)))
    for start in range(0, len(queries), size):
        batch = queries[start : start + size]
        scores: Matrix = np.asarray(ranker.score(index, batch), dtype=np.float64)
        if scores.shape != (len(batch), len(index)):
            raise InputError(
                f"{type(ranker).__name__}.score returned the shape {scores.shape}; "
                f"it must have a row for each query and a column for each passage: {(len(batch), len(index))}."
            )
        yield from scores


def _best(index: Index, scores: Vector, k: int) -> Iterator[tuple[int, list[int]]]:
    taken: set[int] = set()
    for passage in np.argsort(-scores, kind="stable"):
        if not k or not scores[passage] > -np.inf:
            return
        sentences = list(range(*index.spans[passage].tolist()))
        if taken.isdisjoint(sentences):
            taken.update(sentences)
            k -= 1
            yield int(passage), sentences
