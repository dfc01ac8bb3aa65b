"""Rebuild the verdict's weights: python -m benchmarks.rebuild.verdicts

They are learned on Citation-Integrity train, with model-labelled errors made from it at a lower weight.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from benchmarks import corpora
from benchmarks.perturbations import negated, perturbed, swapped, with_other_number
from citectx.checking.conflicts import conflicts
from citectx.checking.evidence import gather
from citectx.checking.features import features
from citectx.checking.verdicts import BUNDLED, LABELS, Judge
from citectx.evaluation.datasets import Topic
from citectx.evaluation.integrity import load_integrity
from citectx.retrieval.encoder import Encoder, default_encoder
from citectx.retrieval.index import Index
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query

# Chosen on the dev split.
STRENGTH = 0.1
WEIGHT_OF = {"number": 1.0, "negation": 0.25, "swap": 0.06}
FOLDS = 5


class Row(NamedTuple):
    values: dict[str, float]
    label: str
    paper: int
    weight: float


def rows_of(topics: Sequence[Topic], encoder: Encoder | None, weight: float = 1.0) -> list[Row]:
    rows = []
    for number, topic in enumerate(topics):
        queries = [Query.of(example.text, example.marker) for example in topic.examples]
        for example, evidence in zip(
            topic.examples, gather(Index(topic.paper), queries, OntologyModel(), encoder), strict=True
        ):
            rows.append(Row(features(evidence, conflicts(evidence)), example.label or "", number, weight))
    return rows


def regression(rows: Sequence[Row]) -> Judge:
    x = np.array([[*row.values.values()] for row in rows])
    mean, scale = x.mean(axis=0), x.std(axis=0) + 0.05
    model = LogisticRegression(C=STRENGTH, max_iter=1000)
    model.fit((x - mean) / scale, [LABELS.index(row.label) for row in rows], sample_weight=[row.weight for row in rows])
    weights = model.coef_ / scale
    named = dict(zip(rows[0].values, weights.T.round(4).tolist(), strict=True))
    return Judge(named, (model.intercept_ - weights @ mean).round(4).tolist(), [0, 0, 0], [1, 0], 0)


def fit(real: Sequence[Row], made: Sequence[Row]) -> Judge:
    """The leaning, the calibration and the false-alarm rate come from held-out predictions on the real labels."""
    of_fold = [regression([row for row in (*real, *made) if row.paper % FOLDS != fold]) for fold in range(FOLDS)]
    logits = np.array([of_fold[row.paper % FOLDS].logits(row.values) for row in real])
    gold = np.array([LABELS.index(row.label) for row in real])

    def merit(leaning: list[float]) -> float:
        return sum(f1_score(gold, (logits + leaning).argmax(axis=1), average=each) for each in ("macro", "micro"))

    leaning = max(
        ([0.0, first / 10, second / 10] for first, second in product(range(-5, 8), range(-10, 14, 2))), key=merit
    )
    platt = LogisticRegression(C=100).fit((logits[:, 0] - np.logaddexp(logits[:, 1], logits[:, 2]))[:, None], gold == 0)
    calibration = [round(float(platt.coef_[0, 0]), 4), round(float(platt.intercept_[0]), 4)]
    judge = replace(regression([*real, *made]), leaning=leaning, calibration=calibration)
    alarms = [
        judge.decide(row.values, own)[0] != "supported"
        for row, own in zip(real, logits, strict=True)
        if row.label == "supported"
    ]
    return replace(judge, false_alarms=round(float(np.mean(alarms)), 3))


def main() -> None:
    if not (encoder := default_encoder()):
        raise SystemExit("The sentence encoder is needed.")
    train = load_integrity(corpora.INTEGRITY, "train")
    errors = {
        "number": perturbed(train, with_other_number),
        "negation": perturbed(train, negated),
        "swap": swapped(train),
    }
    for used in (encoder, None):
        made = [row for name, topics in errors.items() for row in rows_of(topics, used, WEIGHT_OF[name])]
        fit(rows_of(train, used), made).save(BUNDLED[used is not None])
        print(f"Wrote {BUNDLED[used is not None].name}", flush=True)


if __name__ == "__main__":
    main()
