"""The learned ranker by cross-validation, for `benchmarks.retrieval`."""

from collections.abc import Sequence

import numpy as np

from benchmarks.rebuild.ranker import fit, samples_of
from citectx.evaluation.datasets import Topic, folds
from citectx.evaluation.runs import Run, rank
from citectx.retrieval.contexts import contextualize_many
from citectx.retrieval.encoder import Encoder
from citectx.retrieval.learned.ranker import LearnedRanker


def fold_rankers(topics: Sequence[Topic], weak: Sequence[Topic], encoder: Encoder | None) -> list[LearnedRanker]:
    """For each topic, a ranker that was fitted without its fold."""
    gold_samples, weak_samples, fold_of = (
        samples_of(topics, encoder),
        samples_of(weak, encoder, markers=True),
        folds(topics),
    )
    fitted = {
        fold: LearnedRanker(
            fit([each for each, own in zip(gold_samples, fold_of, strict=True) if own != fold], weak_samples)
        )
        for fold in set(fold_of)
    }
    return [fitted[fold] for fold in fold_of]


def run_each(
    rankers: Sequence[LearnedRanker], topics: Sequence[Topic], markers: bool = False, pool: bool = False
) -> Run:
    rankings: dict[str, list[int]] = {}
    for ranker, topic in zip(rankers, topics, strict=True):
        rankings |= rank(LearnedRanker(ranker.weights, pool=pool), topic, markers)
    return Run(topics, rankings)


def calibration_table(rankers: Sequence[LearnedRanker], topics: Sequence[Topic]) -> str:
    """Among the top five passages: how often those with a given score are gold."""
    pairs = []
    for ranker, topic in zip(rankers, topics, strict=True):
        examples = [example for example in topic.examples if example.gold]
        found = contextualize_many([example.text for example in examples], topic.paper, 5, ranker)
        pairs += [
            (each.score, each.sentences[0] in example.gold)
            for example, passages in zip(examples, found, strict=True)
            for each in passages
        ]
    scores, gold = np.array(pairs).T
    lines = ["| score | passages | mean score | gold |", "| --- | --- | --- | --- |"]
    for low, high in ((0, 0.1), (0.1, 0.2), (0.2, 0.4), (0.4, 1)):
        inside = (scores >= low) & (scores < high)
        lines.append(f"| {low} to {high} | {inside.sum()} | {scores[inside].mean():.2f} | {gold[inside].mean():.2f} |")
    return "\n".join(lines) + "\n"
