"""Ranking quality beside the peers: python -m benchmarks.retrieval [--scisumm CLONE] [--out FOLDER]"""

from pathlib import Path

import typer

from benchmarks import corpora, peers, tuning
from citectx.evaluation.comparison import Comparison
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.runs import chosen_in_folds, run
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.models import make_ranker
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.thesaurus import default_ontology
from citectx.retrieval.vectors import default_vectors


def main(scisumm: Path = corpora.SCISUMM, integrity: Path = corpora.INTEGRITY, out: Path = Path("out")) -> None:
    topics = load_scisumm(scisumm)
    outside: dict[str, Ranker] = {"bm25s": peers.Bm25s(), "rank-bm25": peers.RankBm25()}
    runs = {name: run(ranker, topics) for name, ranker in outside.items()}
    grids = {
        "bm25": tuning.bm25_grid(),
        "lm": tuning.lm_grid(),
        "sem": tuning.sem_grid(default_vectors()),
        "ont": tuning.ont_grid(default_ontology()),
    }
    for name, grid in grids.items():
        candidates = tuning.runs_of(grid, topics, name)
        runs[name] = chosen_in_folds(candidates)
        print(f"Best on all papers: {tuning.best_of(grid, candidates)}")
    report(
        f"CL-SciSumm, {sum(len(topic.examples) for topic in topics)} citations, 5 folds",
        Comparison(runs),
        out / "scisumm",
    )
    if integrity.is_dir():
        dev = load_integrity(integrity, "dev")
        runs = {
            name: run(ranker, dev) for name, ranker in (outside | {name: make_ranker(name) for name in grids}).items()
        }
        report("Citation-Integrity dev, default settings", Comparison(runs, "MRR"), out / "integrity")


def report(title: str, comparison: Comparison, folder: Path) -> None:
    comparison.write_trec(folder)
    print(f"\n{title} (TREC runs in {folder})\n\n{comparison.to_markdown()}")


if __name__ == "__main__":
    typer.run(main)
