"""Rebuild the learned ranker's weights: python -m benchmarks.rebuild.ranker

Matching weights and the prior for computing papers come from CL-SciSumm's gold sentences. The general prior comes
from weak labels on Citation-Integrity train: the sentence that matches each citation best. No dev label is used.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import corpora
from citectx.evaluation.datasets import Topic
from citectx.evaluation.fitting import Sample, fit_listwise, fit_weights
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.encoder import Encoder, default_encoder
from citectx.retrieval.learned.matching import MATCH_FEATURES
from citectx.retrieval.learned.profile import PRIOR_FEATURES, PRIOR_SIGNALS
from citectx.retrieval.learned.ranker import BUNDLED, LearnedRanker, Weights, by_name

REGULARIZATION = (50.0, 200.0, 800.0)
# Weak labels favour long and central sentences for no better reason than that these match more.
WEAK_SIGNALS = ("section", "position", "self-description")
WEAK_SHARE = 0.4  # chosen on Citation-Integrity dev


def fit(gold: Sequence[Sample], weak: Sequence[Sample]) -> Weights:
    """Everything that is chosen is chosen within `gold`, so cross-validation may call this on its training folds."""
    weights = fit_weights(gold, min(REGULARIZATION, key=lambda strength: held_out_loss(gold, strength)))
    if not weak:
        return weights
    names = [name for signal in WEAK_SIGNALS for name in PRIOR_SIGNALS[signal]]
    columns, match = [PRIOR_FEATURES.index(name) for name in names], by_name(weights.match, MATCH_FEATURES)
    features = [prior for sample in weak for prior in [sample.profile.prior[:, columns]] * len(sample.found)]
    labels = [(scores := found.features @ match) == scores.max() for sample in weak for found in sample.found]
    general = WEAK_SHARE * fit_listwise(features, labels, 200.0, [(None, None)] * len(names))
    subjects = [sample.profile.subject for sample in (*gold, *weak)]
    field = LogisticRegression(C=20, class_weight="balanced").fit(subjects, [1] * len(gold) + [0] * len(weak))
    return replace(
        weights,
        general_prior=dict(zip(names, general.round(5).tolist(), strict=True)),
        field_direction=field.coef_[0].round(4).tolist(),
        field_bias=round(float(field.intercept_[0]), 4),
    )


def held_out_loss(samples: Sequence[Sample], regularization: float, parts: int = 3) -> float:
    loss = 0.0
    for part in range(parts):
        weights = fit_weights([each for number, each in enumerate(samples) if number % parts != part], regularization)
        for sample in samples[part::parts]:
            for logits, gold in zip(weights.logits(sample.profile, sample.found), sample.gold, strict=True):
                loss -= np.logaddexp.reduce(logits[gold])
    return loss


def samples_of(topics: Sequence[Topic], encoder: Encoder | None, markers: bool = False) -> list[Sample]:
    return [Sample.of(topic, encoder, markers) for topic in topics]


def main() -> None:
    if not (encoder := default_encoder()):
        raise SystemExit("The sentence encoder is needed.")
    gold, weak = load_scisumm(corpora.SCISUMM), load_integrity(corpora.INTEGRITY, "train")
    for used in (encoder, None):
        LearnedRanker(fit(samples_of(gold, used), samples_of(weak, used, markers=True))).save(BUNDLED[used is not None])
        print(f"Wrote {BUNDLED[used is not None].name}")


if __name__ == "__main__":
    main()
