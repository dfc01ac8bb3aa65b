"""From scores to the best passages."""

from collections.abc import Iterator, Sequence

import numpy as np

from citectx.errors import InputError
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import NO_MATCH, Passage, Ranker

_BATCH_CELLS = 200_000
_BATCH_QUERIES = 200


def search(
    index: Index, queries: Sequence[Query], ranker: Ranker, k: int, explain: bool = False
) -> list[list[Passage]]:
    """For each query, up to k passages that match it and do not overlap, best first."""
    explainer = getattr(ranker, "explain", None) if explain else None
    if explain and not explainer:
        raise InputError(f"{type(ranker).__name__} has no `explain` method. Add one, or leave explain off.")
    sentences, results = index.paper.sentences, []
    for batch, scores in _batches(index, queries, ranker):
        for query, best in zip(batch, _best(index, scores, k), strict=True):
            passages = []
            for passage, start, end, score in best:
                first, why = sentences[start], explainer(index, query, passage) if explainer else None
                text = first.text if end - start == 1 else index.text(passage)
                passages.append(Passage(text, score, [*range(start, end)], first.section, first.page, why))
            results.append(passages)
    return results


def scored(index: Index, queries: Sequence[Query], ranker: Ranker) -> Iterator[Vector]:
    """Each query's scores."""
    return (row for _, scores in _batches(index, queries, ranker) for row in scores)


def _batches(index: Index, queries: Sequence[Query], ranker: Ranker) -> Iterator[tuple[Sequence[Query], Matrix]]:
    """Queries and their scores, in batches whose size keeps memory flat for the longest paper."""
    size = max(1, len(queries) if getattr(ranker, "pool", False) else min(_BATCH_QUERIES, _BATCH_CELLS // len(index)))
    for start in range(0, len(queries), size):
        batch = queries[start : start + size]
        scores: Matrix = np.asarray(ranker.score(index, batch), dtype=np.float64)
        if scores.shape != (len(batch), len(index)):
            raise InputError(
                f"{type(ranker).__name__}.score returned the shape {scores.shape}; "
                f"it must have a row for each query and a column for each passage: {(len(batch), len(index))}."
            )
        yield batch, scores


def _best(index: Index, scores: Matrix, k: int) -> list[list[tuple[int, int, int, float]]]:
    """(passage, start, end, score) for each query. Of equal scores, the earlier passage comes first."""
    scores, rows = np.fmax(scores, -np.inf), np.arange(len(scores))
    found = []
    for _ in range(min(k, len(index.lengths))):
        passages = scores.argmax(axis=1)
        starts, ends = index.spans[passages].T
        found.append(
            zip(passages.tolist(), starts.tolist(), ends.tolist(), scores[rows, passages].tolist(), strict=True)
        )
        if len(index) > len(index.lengths):
            scores[(index.spans[:, 0] < ends[:, None]) & (index.spans[:, 1] > starts[:, None])] = -np.inf
        scores[rows, passages] = -np.inf
    return [[best for best in ranked if best[3] > NO_MATCH] for ranked in zip(*found, strict=True)]
