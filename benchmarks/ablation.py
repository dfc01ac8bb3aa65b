"""What vectors and ontologies add to `lm`: python -m benchmarks.ablation [--plot FILE]"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

import ontologies
from benchmarks import corpora, tuning
from citectx.evaluation.comparison import Comparison
from citectx.evaluation.datasets import Example, Topic
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.runs import Run, chosen_in_folds, run
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.dirichlet import LanguageModel
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.retrofitting import retrofit
from citectx.retrieval.semantic import SemanticModel
from citectx.retrieval.thesaurus import default_ontology
from citectx.retrieval.vectors import default_vectors
from citectx.text.words import terms


def main(plot: Path = Path("out/ablation.png")) -> None:
    scisumm, dev = load_scisumm(corpora.SCISUMM), load_integrity(corpora.INTEGRITY, "dev")
    wordnet = ontologies.load("wordnet")
    for title, topics, field, file in (
        ("CL-SciSumm", scisumm, "CSO", "cso-synonyms.tsv"),
        ("Citation-Integrity dev", dev, "Symptom Ontology", "symp.obo"),
    ):
        sources = {field: ontologies.load(corpora.SAMPLES / "ontology" / file), "WordNet": wordnet}
        grids = {"lm": tuning.lm_grid(), "sem": tuning.sem_grid(default_vectors())}
        grids |= {
            f"sem retrofitted, {name}": tuning.sem_grid(retrofit(default_vectors(), each))
            for name, each in sources.items()
        }
        grids |= {
            f"ont, {name}": tuning.ont_grid(each)
            for name, each in ({"bundled table": default_ontology()} | sources).items()
        }
        runs = {name: chosen_in_folds(tuning.runs_of(grid, topics, name)) for name, grid in grids.items()}
        print(f"{title}, settings chosen in 5 folds\n\n{Comparison(runs, 'MRR').to_markdown()}")
        hard = hardest_quarter(topics)
        on_hard = Comparison({name: Run(hard, each.rankings) for name, each in runs.items()}, "MRR")
        print(f"{title}, the quarter with the fewest shared words\n\n{on_hard.to_markdown()}", flush=True)
    draw({"CL-SciSumm": scisumm, "Citation-Integrity dev": dev}, plot)


def hardest_quarter(topics: Sequence[Topic]) -> list[Topic]:
    def shared_words(topic: Topic, example: Example) -> int:
        own = set(terms(Query.of(example.text).text))
        return max(len(own.intersection(terms(topic.paper.sentences[gold].text))) for gold in example.gold)

    counts = {
        example.id: shared_words(topic, example) for topic in topics for example in topic.examples if example.gold
    }
    hard = set(sorted(counts, key=counts.__getitem__)[: len(counts) // 4])
    return [replace(topic, examples=tuple(each for each in topic.examples if each.id in hard)) for topic in topics]


def draw(datasets: dict[str, list[Topic]], file: Path) -> None:
    """MRR as one setting moves and the others keep their defaults."""
    from matplotlib.figure import Figure

    sweeps: dict[str, dict[float, Ranker]] = {
        "τ (sem)": {tau: SemanticModel(tau=tau) for tau in np.linspace(0.5, 1, 11)},
        "λ (ont)": {lam: OntologyModel(lam=lam) for lam in np.linspace(0, 1, 11)},
        "γ (ont)": {gamma: OntologyModel(gamma=gamma) for gamma in np.linspace(0, 1, 11)},
    }
    figure = Figure(figsize=(9, 5), layout="constrained")
    for axes, (name, topics) in zip(figure.subplots(2, 3, sharey="row"), datasets.items(), strict=True):
        baseline = run(LanguageModel(), topics).figures()["MRR"]
        axes[0].set_ylabel(f"MRR, {name}")
        for axis, (setting, rankers) in zip(axes, sweeps.items(), strict=True):
            axis.plot(list(rankers), [run(ranker, topics).figures()["MRR"] for ranker in rankers.values()], marker="o")
            axis.axhline(baseline, color="grey", linestyle="--", label="lm")
            axis.set_xlabel(setting)
        axes[0].legend()
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=90)


if __name__ == "__main__":
    typer.run(main)
