"""Ranking quality beside the peers: python -m benchmarks.retrieval [--scisumm CLONE] [--out FOLDER]"""

from pathlib import Path

import typer

from benchmarks import corpora, learned, peers, tuning
from citectx.evaluation.comparison import Comparison
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.runs import chosen_in_folds, run
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.learned.ranker import LearnedRanker, bundled_weights
from citectx.retrieval.models import make_ranker
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.thesaurus import default_ontology
from citectx.retrieval.vectors import default_vectors


def main(scisumm: Path = corpora.SCISUMM, integrity: Path = corpora.INTEGRITY, out: Path = Path("out")) -> None:
    topics = load_scisumm(scisumm)
    outside: dict[str, Ranker] = {
        "bm25s": peers.Bm25s(),
        "rank-bm25": peers.RankBm25(),
        "encoder cosine": peers.Cosine(),
    }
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
        print(f"Best on all papers: {tuning.best_of(grid, candidates)}; default: {make_ranker(name)}")
    weak = load_integrity(integrity, "train") if integrity.is_dir() else []
    rankers = learned.fold_rankers(topics, weak, default_encoder())
    runs |= {
        "auto, no encoder": learned.run_each(learned.fold_rankers(topics, weak, None), topics),
        "auto": learned.run_each(rankers, topics),
        "auto, markers": learned.run_each(rankers, topics, markers=True),
        "auto, markers and pooling": learned.run_each(rankers, topics, markers=True, pool=True),
    }
    report(
        f"CL-SciSumm, {sum(len(topic.examples) for topic in topics)} citations, 5 folds",
        Comparison(runs),
        out / "scisumm",
    )
    print(learned.calibration_table(rankers, topics))
    if weak:
        dev = load_integrity(integrity, "dev")
        defaults = {name: make_ranker(name) for name in grids} | {
            "auto, no encoder": LearnedRanker(bundled_weights(False)),
            "auto": LearnedRanker(),
        }
        runs = {name: run(ranker, dev) for name, ranker in (outside | defaults).items()}
        runs["auto, markers"] = run(LearnedRanker(), dev, markers=True)
        runs["auto, markers and pooling"] = run(LearnedRanker(pool=True), dev, markers=True)
        report("Citation-Integrity dev, default settings", Comparison(runs, "MRR"), out / "integrity")
        print(learned.calibration_table([LearnedRanker()] * len(dev), dev))


def report(title: str, comparison: Comparison, folder: Path) -> None:
    comparison.write_trec(folder)
    print(f"\n{title} (TREC runs in {folder})\n\n{comparison.to_markdown()}", flush=True)


if __name__ == "__main__":
    typer.run(main)
