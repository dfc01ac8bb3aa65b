"""Facets, summaries of 250 words, and the cost of a survey: python -m benchmarks.summaries [--plot FILE]"""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import typer
from rouge_score.rouge_scorer import RougeScorer
from sklearn.metrics import f1_score

from benchmarks import corpora
from benchmarks.processes import cost
from benchmarks.rebuild.summaries import fit_facets, fit_worth
from citectx.evaluation.datasets import Topic, folds
from citectx.evaluation.fitting import Sample, fit_weights
from citectx.evaluation.scisumm import load_scisumm, load_scisummnet
from citectx.paper import ABSTRACT
from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.learned.ranker import LearnedRanker
from citectx.retrieval.query import Query
from citectx.survey.facets import FACETS, facet_of
from citectx.survey.summaries import BALANCE, choose, pointers, worth

WORDS = 250
BALANCES = (0, 0.2, BALANCE, 0.5, 0.65, 0.8, 1)
SCISUMMNET_STEP = 9  # every ninth paper
ROUGE = RougeScorer(["rouge2"], use_stemmer=True)


class Scores:
    """For each system: ROUGE-2 F1 of each paper, and whether each citation's gold passage is in the summary."""

    def __init__(self) -> None:
        self.rouge: dict[str, list[float]] = defaultdict(list)
        self.covered: dict[str, list[bool]] = defaultdict(list)

    def add(self, topic: Topic, worths: Vector, pointing: Matrix, balances: Sequence[float]) -> None:
        sentences = topic.paper.sentences

        def within(numbers: Iterable[int]) -> list[int]:
            numbers = list(numbers)
            return [
                each
                for each, total in zip(
                    numbers, accumulate(len(sentences[each].text.split()) for each in numbers), strict=True
                )
                if total <= WORDS
            ]

        systems = {
            "abstract": within(number for number, each in enumerate(sentences) if each.section == ABSTRACT),
            "leading words": within(range(len(sentences))),
        }
        systems |= {f"balance {balance}": choose(topic.paper, worths, pointing, WORDS, balance) for balance in balances}
        texts = {name: " ".join(sentences[each].text for each in chosen) for name, chosen in systems.items()}
        texts["citing sentences"] = " ".join(" ".join(each.text for each in topic.examples).split()[:WORDS])
        for name, text in texts.items():
            self.rouge[name].append(ROUGE.score(topic.summary, text)["rouge2"].fmeasure)
            self.covered[name] += [
                not each.gold.isdisjoint(systems.get(name, ())) for each in topic.examples if each.gold
            ]

    def show(self, title: str) -> None:
        print(f"{title}\n\n| summary | ROUGE-2 F1 | coverage |\n| --- | --- | --- |")
        for name, values in self.rouge.items():
            print(
                f"| {name} | {np.mean(values):.3f} | "
                f"{f'{np.mean(self.covered[name]):.0%}' if self.covered[name] else ''} |",
                flush=True,
            )


def pointing_of(index: Index, topic: Topic, ranker: LearnedRanker) -> Matrix:
    return pointers(index, [Query.of(each.text) for each in topic.examples], ranker)


def cross_validated() -> Scores:
    topics, scores = load_scisumm(corpora.SCISUMM), Scores()
    samples, fold_of = [Sample.of(topic, default_encoder()) for topic in topics], folds(topics)
    gold, predicted = [], defaultdict(list)
    for fold in set(fold_of):
        others = [topic for topic, own in zip(topics, fold_of, strict=True) if own != fold]
        ranker = LearnedRanker(
            fit_weights([each for each, own in zip(samples, fold_of, strict=True) if own != fold], 200.0)
        )
        worth_weights, facet_weights = fit_worth(others), fit_facets(others)
        for topic in (topic for topic, own in zip(topics, fold_of, strict=True) if own == fold):
            index = Index(topic.paper)
            scores.add(topic, worth(index, worth_weights), pointing := pointing_of(index, topic, ranker), BALANCES)
            for example, row in zip(topic.examples, pointing, strict=True):
                gold.append([facet in example.facets for facet in FACETS])
                predicted["always method"].append("method")
                for name, sentence in (
                    ("with the context found", row.argmax()),
                    ("with the gold context", min(example.gold)),
                ):
                    predicted[name].append(facet_of(example.text, topic.paper.sentences[sentence], facet_weights))
    for name, labels in predicted.items():
        answers = [[each == facet for facet in FACETS] for each in labels]
        print(f"Facets, macro-F1, {name}: {f1_score(gold, answers, average='macro'):.3f}")
    return scores


def draw(scores: Scores, file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axis = figure.subplots()
    points = {
        name: (100 * float(np.mean(scores.covered[name])), float(np.mean(values)))
        for name, values in scores.rouge.items()
    }
    axis.plot(*zip(*(point for name, point in points.items() if name.startswith("balance")), strict=True), marker="o")
    for name, point in points.items():
        if name != "citing sentences":
            axis.plot(*point, "k.")
            axis.annotate(name.removeprefix("balance "), point, (4, 4), textcoords="offset points")
    axis.set(xlabel="coverage (%)", ylabel="ROUGE-2 F1", title="balance from 0 to 1")
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)


def main(plot: Path = Path("out/summaries.png")) -> None:
    scores, unseen = cross_validated(), Scores()
    scores.show("Training-Set-2018, 5 folds")
    draw(scores, plot)
    topics = [
        topic
        for topic in load_scisummnet(corpora.SCISUMM)[::SCISUMMNET_STEP]
        if topic.summary and topic.paper.sentences
    ]
    for topic in topics:
        index = Index(topic.paper)
        unseen.add(topic, worth(index), pointing_of(index, topic, LearnedRanker()), (0, BALANCE))
    unseen.show(f"ScisummNet, {len(topics)} papers")
    with tempfile.TemporaryDirectory() as scratch:
        folder = corpora.SAMPLES / "libraries" / "P05-1053"
        print(
            "A survey of 36 files:",
            cost(
                "-m",
                "citectx",
                "survey",
                folder,
                "--topic",
                "relation extraction",
                "-o",
                Path(scratch, "s.md"),
                cache=scratch,
            ),
        )


if __name__ == "__main__":
    typer.run(main)
