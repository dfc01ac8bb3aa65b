"""One ranker's results on a data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from citectx.evaluation.datasets import Topic, folds
from citectx.evaluation.measures import MEASURES
from citectx.retrieval.index import Index
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.search import scored

DEPTH = 100


@dataclass(frozen=True)
class Run:
    """`rankings` has the best sentences for each example's id, best first."""

    topics: Sequence[Topic]
    rankings: dict[str, list[int]]

    @cached_property
    def totals(self) -> NDArray[np.float64]:
        """topics × measures × (numerator, denominator), over the examples that have gold sentences."""
        totals = np.zeros((len(self.topics), len(MEASURES), 2))
        for total, topic in zip(totals, self.topics, strict=True):
            for example in topic.examples:
                if example.gold:
                    total += [measure(self.rankings[example.id], example.gold) for measure in MEASURES.values()]
        return totals

    def figures(self, chosen: Sequence[int] | None = None) -> dict[str, float]:
        """Every measure, over all topics or the chosen ones."""
        total = (self.totals if chosen is None else self.totals[list(chosen)]).sum(axis=0)
        return dict(zip(MEASURES, (total[:, 0] / np.maximum(total[:, 1], 1)).tolist(), strict=True))

    def to_trec(self, name: str) -> str:
        """A TREC run file. Its scores only restate the ranks, so that every tool breaks ties as we did."""
        tag = "_".join(name.split())
        return "".join(
            f"{trec_id(example)} Q0 {sentence} {rank} {DEPTH - rank + 1} {tag}\n"
            for example, ranking in self.rankings.items()
            for rank, sentence in enumerate(ranking, 1)
        )


def trec_id(name: str) -> str:
    return "_".join(name.split())


def rank(ranker: Ranker, topic: Topic, markers: bool = False, index: Index | None = None) -> dict[str, list[int]]:
    queries = [Query.of(example.text, example.marker if markers else None) for example in topic.examples]
    rankings = {}
    for example, scores in zip(topic.examples, scored(index or Index(topic.paper), queries, ranker), strict=True):
        best = np.argsort(-scores, kind="stable")[:DEPTH]
        rankings[example.id] = best[scores[best] > -np.inf].tolist()
    return rankings


def run(ranker: Ranker, topics: Sequence[Topic], markers: bool = False) -> Run:
    return Run(topics, {name: ranking for topic in topics for name, ranking in rank(ranker, topic, markers).items()})


def chosen_in_folds(candidates: Sequence[Run], measure: str = "nDCG@10", count: int = 5) -> Run:
    """Cross-validated tuning: each fold takes the results of the candidate that did best on the other folds."""
    topics = candidates[0].topics
    rankings: dict[str, list[int]] = {}
    fold_of = folds(topics, count)
    for fold in range(count):
        others = [number for number, own in enumerate(fold_of) if own != fold]
        best = candidates[int(np.argmax([candidate.figures(others)[measure] for candidate in candidates]))]
        held_out = (topic for topic, own in zip(topics, fold_of, strict=True) if own == fold)
        rankings |= {example.id: best.rankings[example.id] for topic in held_out for example in topic.examples}
    return Run(topics, rankings)
