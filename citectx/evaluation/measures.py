"""Measures of a ranking against gold sentences.

Each gives a numerator and a denominator for one citation. Summing both over citations and dividing gives the
figure, so that F1 is pooled and the others are means.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial

Ratio = tuple[float, float]
Measure = Callable[[Sequence[int], frozenset[int]], Ratio]


def f1(ranking: Sequence[int], gold: frozenset[int], k: int) -> Ratio:
    """F1@k = 2 TP / (2 TP + FP + FN), predicting the top k sentences."""
    return 2 * len(gold.intersection(ranking[:k])), len(ranking[:k]) + len(gold)


def reciprocal_rank(ranking: Sequence[int], gold: frozenset[int]) -> Ratio:
    """1 / the rank of the first gold sentence."""
    return next((1 / rank for rank, sentence in enumerate(ranking, 1) if sentence in gold), 0.0), 1


def hit(ranking: Sequence[int], gold: frozenset[int], k: int) -> Ratio:
    return float(not gold.isdisjoint(ranking[:k])), 1


def ndcg(ranking: Sequence[int], gold: frozenset[int], k: int) -> Ratio:
    """Σ 1 / log2(rank + 1) over gold sentences in the top k, as a share of the best possible."""
    gained = sum(1 / math.log2(rank + 1) for rank, sentence in enumerate(ranking[:k], 1) if sentence in gold)
    return gained / sum(1 / math.log2(rank + 1) for rank in range(1, min(k, len(gold)) + 1)), 1


MEASURES: dict[str, Measure] = {
    "F1@1": partial(f1, k=1),
    "F1@2": partial(f1, k=2),
    "F1@3": partial(f1, k=3),
    "MRR": reciprocal_rank,
    "hit@5": partial(hit, k=5),
    "nDCG@10": partial(ndcg, k=10),
}
