"""Verdicts on Citation-Integrity, and the cost of a check: python -m benchmarks.checking [--split test]"""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, confusion_matrix, f1_score

import citectx
from benchmarks import corpora
from benchmarks.perturbations import negated, perturbed, swapped, with_other_number
from benchmarks.processes import cost
from benchmarks.rebuild.verdicts import rows_of
from citectx.checking.verdicts import LABELS, Verdict, verdicts
from citectx.evaluation.datasets import Topic
from citectx.evaluation.integrity import load_integrity
from citectx.library.library import Library
from citectx.retrieval.query import Query
from citectx.text.escaping import markdown


def judged(topics: Sequence[Topic]) -> list[Verdict]:
    return [
        each
        for topic in topics
        for each in verdicts([Query.of(example.text, example.marker) for example in topic.examples], topic.paper)
    ]


def by_coverage(topics: Sequence[Topic]) -> list[str]:
    """The baseline: a class-balanced regression on word coverage alone."""
    train, test = (rows_of(each, None) for each in (load_integrity(corpora.INTEGRITY, "train"), topics))
    x, tested = (
        [[value for name, value in row.values.items() if name.endswith("coverage")] for row in rows]
        for rows in (train, test)
    )
    return list(LogisticRegression(class_weight="balanced").fit(x, [row.label for row in train]).predict(tested))


def accuracy(split: str) -> None:
    topics = load_integrity(corpora.INTEGRITY, split)
    gold, found = [example.label for topic in topics for example in topic.examples], judged(topics)
    labels = [verdict.label for verdict in found]
    print(f"Citation-Integrity {split}, {len(gold)} citations\n\n| system | macro-F1 | micro-F1 |\n| --- | --- | --- |")
    for name, predicted in {
        "always supported": ["supported"] * len(gold),
        "word coverage": by_coverage(topics),
        "verify": labels,
    }.items():
        print(
            f"| {name} | {f1_score(gold, predicted, average='macro'):.3f} | "
            f"{f1_score(gold, predicted, average='micro'):.3f} |"
        )
    print(f"\n| annotators \\ verify | {' | '.join(LABELS)} |\n| --- | --- | --- | --- |")
    matrix = confusion_matrix(gold, labels, labels=LABELS)
    for label, row in zip(LABELS, matrix, strict=True):
        print(f"| {label} | {' | '.join(map(str, row))} |")
    accurate = np.array(gold) == "supported"
    brier = brier_score_loss(accurate, [verdict.support for verdict in found])
    print(
        f"\nFalse alarms: {1 - matrix[0, 0] / matrix[0].sum():.0%}. Brier score of support: {brier:.3f}; "
        f"of a constant: {accurate.var():.3f}.\n"
    )
    for name, changed in {
        "paper swapped": swapped(topics),
        "number changed": perturbed(topics, with_other_number),
        "claim negated": perturbed(topics, negated),
    }.items():
        flagged = [verdict.label != "supported" for verdict in judged(changed)]
        print(f"{name}: {np.mean(flagged):.0%} of {len(flagged)} flagged", flush=True)


def speed() -> None:
    """A manuscript with three sentences on each of 30 PDFs; every third cites the wrong paper."""
    folder = corpora.SAMPLES / "libraries" / "P05-1053"
    files = [card.path for card in Library(folder).cards if not card.error][:30]
    sentences = [
        f"{markdown(citectx.read(file).sentences[place].text.rstrip('.'))} [@{files[number - (place == 3)].stem}]."
        for number, file in enumerate(files)
        for place in (1, 2, 3)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "references.bib").write_text(
            "".join(f"@misc{{{file.stem}, file={{{file.name}}}}}\n" for file in files)
        )
        for name, extra in (
            ("first time", ""),
            ("after an edit", f"Kernels help to extract relations [@{files[0].stem}]."),
        ):
            (manuscript := Path(scratch, "paper.md")).write_text("\n\n".join([*sentences, extra]))
            measured = cost(
                "-m",
                "citectx",
                "check",
                manuscript,
                "--papers",
                folder,
                "--html",
                Path(scratch, "report.html"),
                cache=scratch,
            )
            print(f"Checking {len(sentences)} citations of 30 PDFs, {name}: {measured}")


def main(split: str = "dev") -> None:
    accuracy(split)
    if split == "dev":
        speed()


if __name__ == "__main__":
    typer.run(main)
