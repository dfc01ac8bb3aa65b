"""The Paperformer paper's tables on the virology set: python -m benchmarks.key_sentences [--plot FILE]"""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from benchmarks import virology
from paperformer.data.records import Dataset
from paperformer.evaluation import as_table, baselines, compared
from paperformer.model import Encoded, Stages
from paperformer.nets.running import scores_of
from paperformer.settings import Settings
from paperformer.training.fitting import fit_attention, targets

BASE = Settings(refit=True)
VARIANTS = {
    "leading 256 tokens": replace(BASE, selection="leading"),
    "stage 2": BASE,
    "stage 2, in the paper's order": replace(BASE, order="paper"),
    "stage 2, frozen": replace(BASE, tuned_layers=0),
    "stage 2, from scratch": replace(BASE, pretrained=False),
    "leading 512 tokens": replace(BASE, selection="leading", budget=512),
    "stage 2, 512 tokens": replace(BASE, budget=512),
}
SEGMENT_PAPERS = 1000


def main(plot: Path = Path("out/positions.png")) -> None:
    data = virology.dataset()
    papers = virology.papers_of(data, BASE)
    test = virology.part(papers, "test")
    scores = baselines(data.part("train", "validation"), data.part("test"), "submission")
    for name, settings in VARIANTS.items():
        stages = virology.trained(data, papers, settings).stages
        parts = stages.parts(test, "submission")
        scores |= {"stage 1": parts["stage 1"], name: parts["stage 2"]}
        if settings == BASE:
            draw(stages, test, plot)
    for baseline in ("leading 256 tokens", "stage 1"):
        print(as_table(compared(scores, targets(test), baseline), baseline), end="\n\n", flush=True)
    segment_lengths(data)


def segment_lengths(data: Dataset) -> None:
    """Stage 1 alone, fitted on a seeded sample of the training papers. Each length sees about as many words."""
    sample = replace(
        data, records=random.Random(0).sample(data.part("train"), SEGMENT_PAPERS) + data.part("validation", "test")
    )
    scores = {}
    for name, words, most in (
        ("32 words", 32, 80),
        ("64 words", 64, 40),
        ("128 words", 128, 20),
        ("sentences", 0, 100),
    ):
        settings = replace(BASE, segment_words=words, most_segments=most)
        papers = virology.papers_of(sample, settings)
        fitted, validation, test = (virology.part(papers, split) for split in ("train", "validation", "test"))
        net, _ = fit_attention(virology.trainer(settings), fitted, validation, settings.attention_epochs)
        scores[name] = scores_of(net, [each.vectors for each in test])
    print(as_table(compared(scores, targets(test), "64 words"), "64 words"))


def draw(stages: Stages, papers: Sequence[Encoded], file: Path) -> None:
    from matplotlib.figure import Figure

    readings = stages.readings(papers, "submission")
    places = [
        (number + 0.5) / len(paper.segments)
        for paper, each in zip(papers, readings, strict=True)
        for number in each.segments
    ]
    figure = Figure(figsize=(6, 2.6), layout="constrained")
    axis = figure.subplots()
    axis.hist(places, bins=20, range=(0, 1), weights=np.full(len(places), 100 / len(places)))
    axis.set(xlabel="place in the paper, from start to end", ylabel="% of key segments")
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)


if __name__ == "__main__":
    typer.run(main)
