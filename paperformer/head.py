"""From scores to a typical count and its interval."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize, nnls

from citectx.retrieval.index import Vector

COVERAGE = 0.8
ENOUGH_PAPERS = 100  # for validation; on fewer, fitted weights would blow noise up
_BEND = 4.0
_PULL_TO_EQUAL = 0.15


@dataclass(frozen=True)
class Head:
    """score = Σ weights · parts. The median of log(c + 1) is a softplus of `line` at the score, so never 0 or tied.

    The interval is that median ± `spread` at it, scaled on validation papers to hold COVERAGE of them.
    """

    weights: dict[str, float]
    line: tuple[float, float] = (1.0, 0.0)
    spread: tuple[float, float] = (0.0, 1.0)

    def score(self, parts: Mapping[str, Vector]) -> Vector:
        return np.sum([weight * parts[name] for name, weight in self.weights.items()], axis=0)

    def median(self, score: Vector) -> Vector:
        return np.logaddexp(0, _BEND * (self.line[0] * score + self.line[1])) / _BEND

    def counts(self, score: Vector) -> tuple[Vector, Vector, Vector]:
        """The typical count, and the interval's ends."""
        median = self.median(score)
        reach = self.spread[0] * median + self.spread[1]
        return np.expm1(median), np.expm1(np.maximum(median - reach, 0)), np.expm1(median + reach)


def fit_head(parts: Mapping[str, Vector], targets: Vector) -> Head:
    """From the parts' scores of validation papers, and those papers' log(c + 1)."""
    x = np.column_stack([*parts.values()])
    scale = x.std(axis=0) + 1e-9
    # The parts are alike and the papers few, so least squares is pulled towards equal weights.
    pull, equal = np.sqrt(_PULL_TO_EQUAL * len(x)) * np.eye(len(parts)), 0.6 * targets.std() / len(parts)
    weights = (
        nnls(np.vstack([(x - x.mean(axis=0)) / scale, pull]), np.r_[targets - targets.mean(), pull.diagonal() * equal])[
            0
        ]
        / scale
    )
    is_learnable = len(parts) > 1 and weights.any() and len(x) >= ENOUGH_PAPERS
    head = Head(dict(zip(parts, weights.tolist() if is_learnable else [1 / len(parts)] * len(parts), strict=True)))
    score = head.score(parts)
    start = [1.0, float(np.median(targets - score))]
    line = minimize(
        lambda line: np.abs(replace(head, line=line).median(score) - targets).mean(),
        start,
        method="Nelder-Mead",
        bounds=[(0.1, 3 if len(x) >= ENOUGH_PAPERS else 1), (start[1] - 3, start[1] + 3)],
    ).x
    head = replace(head, line=(float(line[0]), float(line[1])))
    median = head.median(score)
    errors = np.abs(targets - median)
    slope, base = nnls(np.column_stack([median, np.ones(len(median))]), errors)[0] + [0, 0.01]
    factor = np.quantile(errors / (slope * median + base), min(1, COVERAGE * (1 + 1 / len(errors))), method="higher")
    return replace(head, spread=(float(factor * slope), float(factor * base)))
