"""Speed beside the peers: python -m benchmarks.speed

Rankers go from raw sentences to each citation's top five over ScisummNet, on one thread, with nothing cached.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks import corpora
from benchmarks.processes import cost
from citectx.parallel import ONE_THREAD

Job = tuple[list[str], list[str]]
ENCODED_PAPERS = 30


def ours(model: str, sentences: list[str], citations: list[str]) -> None:
    import citectx

    citectx.contextualize_many(citations, citectx.Paper.from_sentences(sentences), 5, model)


def with_bm25s(sentences: list[str], citations: list[str]) -> None:
    import bm25s

    from benchmarks.peers import STEMMER

    model = bm25s.BM25()
    model.index(bm25s.tokenize(sentences, stemmer=STEMMER, show_progress=False), show_progress=False)
    model.retrieve(
        bm25s.tokenize(citations, stemmer=STEMMER, show_progress=False), k=min(5, len(sentences)), show_progress=False
    )


def sentence_transformers() -> Callable[[list[str], list[str]], None]:
    from sentence_transformers import SentenceTransformer, util

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")

    def rank(sentences: list[str], citations: list[str]) -> None:
        util.semantic_search(
            model.encode(citations, convert_to_tensor=True), model.encode(sentences, convert_to_tensor=True), top_k=5
        )

    return rank


def race(runners: dict[str, Callable[[list[str], list[str]], None]], jobs: Sequence[Job]) -> None:
    """The runners take turns on batches of papers, so that a busy moment of the machine hits them all."""
    seconds = dict.fromkeys(runners, 0.0)
    for runner in runners.values():
        runner(["Loading is not timed."], ["Loading"])
    for start in range(0, len(jobs), 10):
        for name, runner in runners.items():
            began = time.process_time()
            for job in jobs[start : start + 10]:
                runner(*job)
            seconds[name] += time.process_time() - began
    peer, citations = next(iter(runners)), sum(len(job[1]) for job in jobs)
    print(
        f"{len(jobs)} papers, {citations:,} citations\n\n| ranker | citations a second | against {peer} "
        "|\n| --- | --- | --- |"
    )
    for name, taken in seconds.items():
        print(f"| {name} | {citations / taken:,.0f} | {seconds[peer] / taken:.1f} |", flush=True)


def rankers() -> None:
    from citectx.evaluation.scisumm import load_scisummnet

    topics = [topic for topic in load_scisummnet(corpora.SCISUMM) if topic.examples and topic.paper.sentences]
    jobs = [([each.text for each in topic.paper.sentences], [each.text for each in topic.examples]) for topic in topics]
    del topics  # or every collection of garbage would walk the whole corpus
    race({"bm25s": with_bm25s} | {model: partial(ours, model) for model in ("lm", "sem", "ont")}, jobs)
    race({"sentence-transformers": sentence_transformers(), "auto": partial(ours, "auto")}, jobs[:ENCODED_PAPERS])


def main() -> None:
    # Settings that pin BLAS to an older processor would slow only the rankers that use it.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS")}
    script = "from benchmarks.speed import rankers; rankers()"
    subprocess.run([sys.executable, "-c", script], env=environment | ONE_THREAD | {"CITECTX_CACHE": "off"}, check=True)
    with tempfile.TemporaryDirectory() as cache:
        for name in ("first time", "again"):
            measured = cost(
                "-m",
                "citectx",
                "contextualize",
                corpora.TEN_PAGES,
                f"Li et al. (2012) tag with Wiktionary, {name}.",
                cache=cache,
            )
            print(f"citectx contextualize on a 10-page PDF, {name}: {measured}")


if __name__ == "__main__":
    main()
