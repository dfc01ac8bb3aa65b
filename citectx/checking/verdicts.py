"""Whether a cited paper supports a citation."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from citectx.checking.conflicts import Conflict, conflicts
from citectx.checking.evidence import Evidence, gather
from citectx.checking.features import features
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.paper import Paper
from citectx.readers.reading import as_paper
from citectx.retrieval.contexts import as_queries
from citectx.retrieval.encoder import Encoder, default_encoder
from citectx.retrieval.index import Index, Vector
from citectx.retrieval.learned.ranker import by_name, log_softmax, sigmoid
from citectx.retrieval.models import OntologySource, as_ontology
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Explanation, Match, Passage
from citectx.weights import load_weights, save_weights

Label = Literal["supported", "questionable", "unrelated"]
LABELS: tuple[Label, ...] = ("supported", "questionable", "unrelated")

FORMAT, FORMAT_VERSION = "citectx verdict weights", 1
BUNDLED = {True: Path(__file__).parent / "with_encoder.json", False: Path(__file__).parent / "without_encoder.json"}

_PASSAGES = 3
_PLAIN_CONFLICT = 0.6  # a sentence that holds this much of a claim is surely the one meant
_TELLING_CONFLICT = 0.3
_POINTER_TERMS = 8
_POINTER_COVERAGE = 0.35


@dataclass(frozen=True, slots=True)
class Verdict:
    """`support` is the probability that a careful reader would find the citation accurate."""

    label: Label
    support: float
    passages: list[Passage]
    reasons: list[str]

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Verdict":
        passages = [
            replace(
                Passage(**row), explanation=Explanation(tuple(Match(**each) for each in row["explanation"]["matches"]))
            )
            for row in values["passages"]
        ]
        return cls(values["label"], values["support"], passages, values["reasons"])


@dataclass(frozen=True)
class Judge:
    """Multinomial logistic regression over `features`, with a weight for each of LABELS.

    `leaning` shifts the decision towards the rarer labels. `calibration` maps the log-odds of "supported" to
    `support`. `false_alarms` is the share of accurate citations that it flagged in cross-validation.
    """

    weights: dict[str, list[float]]
    intercepts: list[float]
    leaning: list[float]
    calibration: list[float]
    false_alarms: float

    def logits(self, values: dict[str, float]) -> Vector:
        return log_softmax(by_name(values, list(self.weights)) @ np.array([*self.weights.values()]) + self.intercepts)

    def decide(self, values: dict[str, float], logits: Vector) -> tuple[Label, float]:
        label = LABELS[int(np.argmax(logits + self.leaning))]
        support = float(sigmoid(self.calibration[0] * (logits[0] - np.logaddexp(*logits[1:])) + self.calibration[1]))
        contradiction = max(
            values[f"{kind}, strength"]
            for kind in ("number differs", "number absent", "claim denies", "paper denies", "direction", "hedge")
        )
        if contradiction >= _PLAIN_CONFLICT:
            return "questionable", min(support, 0.4)
        if _is_mere_pointer(values) and not contradiction:
            return "supported", max(support, 0.5)
        if not values["paper coverage"] or (values["pointer"] and values["frequent coverage"] < _POINTER_COVERAGE):
            return "unrelated", min(support, 0.1)
        return (
            "questionable" if label == "unrelated" and values["best coverage"] >= _PLAIN_CONFLICT else label
        ), support

    def save(self, path: PathLike) -> None:
        save_weights(path, FORMAT, FORMAT_VERSION, asdict(self))


@cache
def bundled_judge(with_encoder: bool) -> Judge:
    return Judge(**load_weights(BUNDLED[with_encoder], FORMAT, FORMAT_VERSION))


def verify(
    citation: str, paper: Paper | PathLike, marker: str | None = None, *, ontology: OntologySource | None = None
) -> Verdict:
    """Whether the paper supports the citing sentence, or the clause of it that `marker` belongs to.

    A verdict is a prompt to look at its passages, not a finding of fact.
    """
    return verdicts(as_queries([citation], [marker]), as_paper(paper), ontology)[0]


def verdicts(queries: Sequence[Query], paper: Paper, ontology: OntologySource | None = None) -> list[Verdict]:
    if not paper.sentences:
        raise InputError("The cited paper has no sentences.")
    encoder: Encoder | None = default_encoder()
    model = OntologyModel() if ontology is None else OntologyModel(ontology=as_ontology(ontology))
    judge = bundled_judge(encoder is not None)
    return [_verdict(evidence, judge, model) for evidence in gather(Index(paper), queries, model, encoder)]


def _verdict(evidence: Evidence, judge: Judge, model: OntologyModel) -> Verdict:
    found = conflicts(evidence)
    values = features(evidence, found)
    label, support = judge.decide(values, judge.logits(values))
    told = [
        each
        for each in found
        if label == "questionable" or (label == "supported" and each.strength >= _TELLING_CONFLICT)
    ]
    # The sentences that the reasons speak of come first.
    shown = [*dict.fromkeys([*(each.sentence for each in told if each.sentence is not None), *evidence.ranking])][
        :_PASSAGES
    ]
    index, own = (
        evidence.profile.index,
        replace(
            evidence.query,
            weights={
                word: weight
                for (word, weight), share in zip(evidence.query.weights.items(), evidence.importance, strict=True)
                if share
            },
        ),
    )
    passages = [
        Passage(
            sentence.text,
            float(evidence.probabilities[number]),
            [number],
            sentence.section,
            sentence.page,
            model.explain(index, own, number),
        )
        for number in shown
        for sentence in [index.paper.sentences[number]]
    ]
    return Verdict(label, round(support, 4), passages, _reasons(label, evidence, values, told))


def _is_mere_pointer(values: dict[str, float]) -> bool:
    """It says where something comes from, and claims little. What it names must still be in the paper."""
    length = round(np.expm1(values["claim length"]))
    return length == 0 or (
        bool(values["pointer"])
        and length <= _POINTER_TERMS
        and (length == 1 or values["frequent coverage"] >= _POINTER_COVERAGE)
    )


def _reasons(label: Label, evidence: Evidence, values: dict[str, float], told: list[Conflict]) -> list[str]:
    absent = [
        word
        for word, share, held in zip(
            evidence.query.weights, evidence.importance, evidence.present.max(axis=0), strict=True
        )
        if share and not held and word.isalpha()
    ]
    lacks = [f"The paper does not use the words: {', '.join(absent[:6])}."] if absent else []
    reasons = [*dict.fromkeys(conflict.reason for conflict in told)]
    if label == "unrelated":
        return ["Nothing in the paper seems to be on this subject.", *lacks]
    if label == "questionable":
        return reasons or ["The paper is on this subject, but no passage clearly says this.", *lacks]
    return ["This only points to the paper, and claims little."] if _is_mere_pointer(values) else reasons
