"""Fitting the learned ranker's weights to labelled citations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from citectx.errors import InputError
from citectx.evaluation.datasets import Topic
from citectx.retrieval.encoder import Encoder, default_encoder
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.learned.matching import MATCH_FEATURES, Matching, matchings
from citectx.retrieval.learned.profile import PRIOR_FEATURES, Profile
from citectx.retrieval.learned.ranker import (
    LearnedRanker,
    Weights,
    bundled_weights,
    by_name,
    calibration_features,
    pooled,
    sigmoid,
)
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import check_range

Bounds = list[tuple[float | None, None]]
_CALIBRATED_RANKS = 20


@dataclass(frozen=True)
class Sample:
    """One paper's features, and for each citation which sentences are gold."""

    profile: Profile
    found: list[Matching]
    gold: NDArray[np.bool_]

    @classmethod
    def of(cls, topic: Topic, encoder: Encoder | None, markers: bool = False) -> "Sample":
        profile = Profile.of(Index(topic.paper), encoder)
        queries = [Query.of(example.text, example.marker if markers else None) for example in topic.examples]
        gold = np.array([np.isin(np.arange(len(profile.texts)), list(example.gold)) for example in topic.examples])
        return cls(profile, list(matchings(profile, queries, OntologyModel())), gold)


def fit_ranker(topics: Sequence[Topic], regularization: float = 200.0) -> LearnedRanker:
    """A ranker fitted to these labelled citations.

    It starts from the bundled weights, and `regularization` holds it near them, so a few dozen citations do no harm.
    """
    check_range("regularization", regularization, 0, strict=True)
    encoder = default_encoder()
    samples = [Sample.of(topic, encoder, markers=True) for topic in topics if any(each.gold for each in topic.examples)]
    if not samples:
        raise InputError("No citation has gold sentences, so there is nothing to fit.")
    bundled = bundled_weights(encoder is not None)
    prior = np.mean([bundled.prior_for(sample.profile) for sample in samples], axis=0)
    return LearnedRanker(fit_weights(samples, regularization, np.r_[by_name(bundled.match, MATCH_FEATURES), prior]))


def fit_weights(samples: Sequence[Sample], regularization: float, start: Vector | None = None) -> Weights:
    features = [np.hstack([each.features, sample.profile.prior]) for sample in samples for each in sample.found]
    gold = [row for sample in samples for row in sample.gold]
    # A better match never makes a sentence less likely, whatever a small sample suggests.
    bounds: Bounds = [(0.0, None)] * len(MATCH_FEATURES) + [(None, None)] * len(PRIOR_FEATURES)
    fitted = fit_listwise(features, gold, regularization, bounds, start)
    named = dict(zip(MATCH_FEATURES + PRIOR_FEATURES, fitted.round(5).tolist(), strict=True))
    weights = Weights(
        samples[0].profile.encoder is not None,
        match={name: named[name] for name in MATCH_FEATURES},
        prior={name: named[name] for name in PRIOR_FEATURES},
    )
    logits = [weights.logits(sample.profile, sample.found) for sample in samples]
    both = [
        np.column_stack(pair)
        for rows, sample in zip(logits, samples, strict=True)
        for pair in zip(rows, pooled(rows, sample.found), strict=True)
    ]
    own, others = fit_listwise(both, gold, 1.0, [(0.1, None), (0.0, None)], np.array([1.0, 0.0]))
    return replace(weights, pool=round(float(others / own), 5), calibration=_calibration(samples, logits))


def fit_listwise(
    features: Sequence[Matrix],
    gold: Sequence[NDArray[np.bool_]],
    regularization: float,
    bounds: Bounds,
    start: Vector | None = None,
) -> Vector:
    """Maximise Σ log (the softmax probability of any gold sentence), with an L2 penalty on the way from `start`."""
    labelled = [number for number, row in enumerate(gold) if row.any()]
    x, y = (
        np.concatenate([features[number] for number in labelled]),
        np.concatenate([gold[number] for number in labelled]),
    )
    sizes = np.array([len(gold[number]) for number in labelled])
    starts, scale = np.cumsum(sizes) - sizes, np.maximum(x.std(axis=0), 0.01)
    x = (x - x.mean(axis=0)) / scale
    centre = np.zeros(len(scale)) if start is None else start * scale

    def loss(weights: Vector) -> tuple[float, Vector]:
        logits = x @ weights
        odds = np.exp(np.maximum(logits - np.repeat(np.maximum.reduceat(logits, starts), sizes), -200))
        total, on_gold = np.add.reduceat(odds, starts), np.add.reduceat(odds * y, starts)
        slope = odds / np.repeat(total, sizes) - odds * y / np.repeat(on_gold, sizes)
        away = weights - centre
        return np.log(total / on_gold).sum() + regularization * away @ away / 2, slope @ x + regularization * away

    return minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x / scale


def _calibration(samples: Sequence[Sample], logits: Sequence[Matrix]) -> list[float]:
    """Logistic regression on each citation's best sentences, which are those that users see."""
    rows, labels = [], []
    for sample, of_paper in zip(samples, logits, strict=True):
        for found, own, gold in zip(sample.found, of_paper, sample.gold, strict=True):
            best = np.argsort(-own)[: _CALIBRATED_RANKS if gold.any() else 0]
            rows.append(calibration_features(own, found)[best])
            labels.append(gold[best])
    x, y, centre = np.concatenate(rows), np.concatenate(labels), np.array([1.0, 0, 0, 0])

    def loss(weights: Vector) -> tuple[float, Vector]:
        z, away = x @ weights, weights - centre
        return (np.logaddexp(0, z) - y * z).sum() + away @ away / 2, (sigmoid(z) - y) @ x + away

    bounds = [(0.1, None), (0, None), (0, None), (None, None)]
    return minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x.round(5).tolist()
