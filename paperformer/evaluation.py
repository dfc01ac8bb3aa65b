"""Spearman's rank correlation, with paired bootstrap intervals, beside the baselines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from citectx.retrieval.index import Matrix, Vector
from paperformer.data.records import Record
from paperformer.settings import Horizon
from paperformer.words import fit_words

RESAMPLES = 1000
_FOLDS = 5


class Row(NamedTuple):
    """A predictor's correlation and its paired difference from the baseline, each with its 95% interval."""

    name: str
    spearman: float
    interval: list[float]
    difference: float
    difference_interval: list[float]


def _correlations(first: Matrix, second: Matrix) -> Vector:
    from scipy.stats import rankdata

    x, y = (
        ranks - ranks.mean(axis=-1, keepdims=True) for ranks in (rankdata(first, axis=-1), rankdata(second, axis=-1))
    )
    return (x * y).sum(axis=-1) / np.maximum(np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1)), 1e-12)


def spearman(scores: Vector, targets: Vector) -> float:
    """0 where either side is constant."""
    return float(_correlations(scores, targets))


def compared(scores: Mapping[str, Vector], targets: Vector, baseline: str) -> list[Row]:
    count = len(targets)
    draws = np.vstack([np.arange(count), np.random.default_rng(0).integers(count, size=(RESAMPLES, count))])
    values = {name: _correlations(own[draws], targets[draws]) for name, own in scores.items()}

    def summary(samples: Vector) -> tuple[float, list[float]]:
        return float(samples[0]), np.percentile(samples[1:], [2.5, 97.5]).tolist()

    return [Row(name, *summary(own), *summary(own - values[baseline])) for name, own in values.items()]


def as_table(rows: Sequence[Row], baseline: str) -> str:
    lines = [f"| predictor | Spearman (95%) | against {baseline} (95%) |", "| --- | --- | --- |"]
    for row in rows:
        paired = (
            ""
            if row.name == baseline
            else "{:+.3f} ({:+.3f}, {:+.3f})".format(row.difference, *row.difference_interval)
        )
        lines.append(f"| {row.name} | {row.spearman:.3f} ({row.interval[0]:.3f}, {row.interval[1]:.3f}) | {paired} |")
    return "\n".join(lines)


def baselines(fitted: Sequence[Record], tested: Sequence[Record], horizon: Horizon) -> dict[str, Vector]:
    """Simple predictors' scores for the tested papers; the strongest is last.

    After two years, they get the early count.
    """

    def tf_idf(training: Sequence[Record], others: Sequence[Record]) -> Vector:
        return fit_words(training, [horizon], {"text": 1.0}).scores([each.paper for each in others], horizon)

    scores = {
        "year": np.array([each.paper.year or 0 for each in tested], float),
        "length": np.array(
            [sum(len(sentence.text.split()) for sentence in each.paper.sentences) for each in tested], float
        ),
        "TF-IDF": tf_idf(fitted, tested),
    }
    if horizon == "later":
        held_out = np.zeros(len(fitted))
        for fold in range(min(_FOLDS, len(fitted))):
            held_out[fold::_FOLDS] = tf_idf(
                [each for number, each in enumerate(fitted) if number % _FOLDS != fold], fitted[fold::_FOLDS]
            )
        own_early, scores["early count"] = (np.log1p([each.early or 0 for each in part]) for part in (fitted, tested))
        line = np.linalg.lstsq(
            np.column_stack([held_out, own_early, np.ones(len(fitted))]),
            np.log1p([each.target(horizon) for each in fitted]),
        )[0]
        scores["TF-IDF with early count"] = line[0] * scores["TF-IDF"] + line[1] * scores["early count"]
    return scores


def covered(low: Vector, high: Vector, counts: Vector) -> float:
    return float(np.mean((low <= counts) & (counts <= high)))
