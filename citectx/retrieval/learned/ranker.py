"""The learned ranker and its weights."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np

from citectx.errors import InputError
from citectx.files import PathLike
from citectx.retrieval.encoder import Encoder, default_encoder
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.learned.matching import MATCH_FEATURES, MATCH_SIGNALS, Matching, matchings
from citectx.retrieval.learned.profile import PRIOR_FEATURES, PRIOR_SIGNALS, Profile
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import NO_MATCH, Explanation, Signal
from citectx.weights import load_weights, save_weights

FORMAT, FORMAT_VERSION = "citectx ranker weights", 1
BUNDLED = {True: Path(__file__).parent / "with_encoder.json", False: Path(__file__).parent / "without_encoder.json"}

# Set and not learned, since the labelled papers do not mark these.
KIND_PENALTY = {"text": 0.0, "caption": 0.7, "footnote": 0.7, "table": 2.5}
_LEAST_SHARE_OF_WINDOW = 0.5


def sigmoid(logits: Vector) -> Vector:
    return np.exp(-np.logaddexp(0, -logits))


def log_softmax(logits: Vector) -> Vector:
    return logits - np.logaddexp.reduce(logits)


def by_name(weights: dict[str, float], names: Sequence[str]) -> Vector:
    return np.array([weights.get(name, 0.0) for name in names], dtype=np.float64)


@dataclass(frozen=True)
class Weights:
    """logit = match · x + (g · prior + (1 − g) · general_prior) · z, where x matches and z describes the sentence.

    Fields cite different parts of a paper, so g = sigmoid(field · subject + field_bias) says how much the paper is
    like those that `prior` was learned from. `calibration` turns logits into probabilities.
    """

    uses_encoder: bool
    match: dict[str, float]
    prior: dict[str, float]
    general_prior: dict[str, float] = field(default_factory=dict)
    field_direction: list[float] = field(default_factory=list)
    field_bias: float = 0.0
    pool: float = 0.0
    calibration: list[float] = field(default_factory=lambda: [1.0, 0.0, 0.0, 0.0])

    def prior_for(self, profile: Profile) -> Vector:
        own, general = by_name(self.prior, PRIOR_FEATURES), by_name(self.general_prior, PRIOR_FEATURES)
        likeness = sigmoid(profile.subject @ self.field_direction + self.field_bias) if self.field_direction else 1.0
        return likeness * own + (1 - likeness) * general

    def logits(self, profile: Profile, found: Sequence[Matching], pool: bool = False) -> Matrix:
        """Log-probabilities over the paper's sentences, with a row for each citation."""
        prior = profile.prior @ self.prior_for(profile) - _penalties(profile)
        match = by_name(self.match, MATCH_FEATURES)
        logits = np.array([log_softmax(each.features @ match + prior) for each in found])
        if pool:
            logits = np.array([log_softmax(row) for row in logits + self.pool * pooled(logits, found)])
        return logits

    def probabilities(self, logits: Vector, found: Matching) -> Vector:
        return sigmoid(calibration_features(logits, found) @ self.calibration)


def pooled(logits: Matrix, found: Sequence[Matching]) -> Matrix:
    """How much more than by chance the other citations point at each sentence. Those that say the same count more."""
    directions = np.array([each.direction for each in found])
    closeness = np.maximum(directions @ directions.T, 0) ** 2
    np.fill_diagonal(closeness, 0)
    return np.log((1 + logits.shape[1] * closeness @ np.exp(logits)) / (1 + closeness.sum(axis=1, keepdims=True)))


def calibration_features(logits: Vector, found: Matching) -> Matrix:
    """Every paper has a best sentence, so how good the best match is counts too."""
    return np.column_stack(np.broadcast_arrays(logits, found.best("cosine"), found.best("telling words"), 1.0))


def _penalties(profile: Profile) -> Vector:
    return np.array([KIND_PENALTY[sentence.kind] for sentence in profile.index.paper.sentences])


@dataclass(frozen=True)
class LearnedRanker:
    """`auto`. A score is the probability that a reader would mark the passage as what the citation refers to.

    Without `weights`, the bundled ones serve: with the sentence encoder, or without where it cannot be had.
    """

    weights: Weights | None = field(default=None, repr=False)
    model: OntologyModel = field(default_factory=OntologyModel)
    pool: bool = False

    @classmethod
    def load(cls, path: PathLike) -> "LearnedRanker":
        return cls(_read(path))

    def save(self, path: PathLike) -> None:
        save_weights(path, FORMAT, FORMAT_VERSION, asdict(self.parts()[0]))

    def parts(self) -> tuple[Weights, Encoder | None]:
        encoder = default_encoder() if self.weights is None or self.weights.uses_encoder else None
        if self.weights and self.weights.uses_encoder and not encoder:
            raise InputError(
                "These weights were fitted with the sentence encoder, which cannot be had. Go online "
                "once, or fit them with CITECTX_ENCODER=off."
            )
        return self.weights or bundled_weights(encoder is not None), encoder

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        weights, encoder = self.parts()
        profile = Profile.of(index, encoder)
        found = list(matchings(profile, queries, self.model))
        rows = zip(weights.logits(profile, found, self.pool), found, strict=True)
        return np.array(
            [_of_passages(index, weights.probabilities(logits, each) * each.matched) for logits, each in rows]
        )

    def explain(self, index: Index, query: Query, passage: int) -> Explanation:
        """Signals are measured against the paper's average sentence. The words share what the word signals add."""
        weights, encoder = self.parts()
        profile = Profile.of(index, encoder)
        (found,) = index.derived(
            (self.model, query.text, query.clause), lambda: list(matchings(profile, [query], self.model))
        )
        features, own = np.hstack([found.features, profile.prior]), slice(*index.spans[passage])
        slopes = weights.calibration[0] * np.r_[by_name(weights.match, MATCH_FEATURES), weights.prior_for(profile)]
        gains = dict(
            zip(
                MATCH_FEATURES + PRIOR_FEATURES,
                slopes * (features[own].mean(axis=0) - features.mean(axis=0)),
                strict=True,
            )
        )
        signals = {
            name: float(sum(map(gains.__getitem__, names))) for name, names in (MATCH_SIGNALS | PRIOR_SIGNALS).items()
        }
        signals["caption, footnote or table"] = float(-weights.calibration[0] * _penalties(profile)[own].mean())
        matches = self.model.explain(index, query, passage).matches
        scale = max(0.0, signals["language models"] + signals["shared words"]) / (
            sum(match.gain for match in matches) or 1
        )
        return Explanation(
            tuple(replace(match, gain=match.gain * scale) for match in matches),
            tuple(Signal(name, gain) for name, gain in sorted(signals.items(), key=lambda item: -item[1]) if gain),
        )


def _of_passages(index: Index, probabilities: Vector) -> Vector:
    """A window scores the chance that any of its sentences is meant, if those at its ends earn their place."""
    scores = np.r_[probabilities, np.zeros(len(index) - len(probabilities))]
    for passage in range(len(probabilities), len(index)):
        inside = probabilities[slice(*index.spans[passage])]
        if min(inside[0], inside[-1]) >= _LEAST_SHARE_OF_WINDOW * inside.max():
            scores[passage] = 1 - np.prod(1 - inside)
    return np.where(scores > 0, scores, NO_MATCH)


@cache
def bundled_weights(with_encoder: bool) -> Weights:
    return _read(BUNDLED[with_encoder])


def _read(path: PathLike) -> Weights:
    try:
        return Weights(**load_weights(path, FORMAT, FORMAT_VERSION))
    except TypeError as error:
        raise InputError(f"{path} is damaged: it lacks some of the ranker's weights.") from error
