"""`citectx batch` on ScisummNet and on ten times that: python -m benchmarks.corpus [--model auto --step 20]"""

import json
import os
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import typer

from benchmarks import corpora
from benchmarks.processes import cost
from citectx.evaluation.datasets import Topic
from citectx.evaluation.scisumm import load_scisummnet
from citectx.parallel import LOOPBACK_RAY, ONE_THREAD, QUIET_RAY


def write_corpus(topics: list[Topic], copies: int, folder: Path) -> int:
    with (folder / "citations.jsonl").open("w") as citations, (folder / "papers.jsonl").open("w") as papers:
        for copy in range(copies):
            for topic in topics:
                name = f"{copy}/{topic.id}"
                papers.write(
                    json.dumps({"id": name, "sentences": [each.text for each in topic.paper.sentences]}) + "\n"
                )
                citations.writelines(
                    json.dumps({"id": f"{copy}/{each.id}", "cited": name, "text": each.text}) + "\n"
                    for each in topic.examples
                )
    return copies * sum(len(topic.examples) for topic in topics)


@contextmanager
def two_nodes() -> Iterator[str]:
    """The address of a Ray with two nodes of one core each, on loopback."""
    os.environ.update(QUIET_RAY | LOOPBACK_RAY)
    from ray.cluster_utils import Cluster

    cluster = Cluster(
        initialize_head=True, head_node_args={"num_cpus": 1, "include_dashboard": False, "node_ip_address": "127.0.0.1"}
    )
    try:
        cluster.add_node(num_cpus=1, node_ip_address="127.0.0.1")
        yield cluster.address
    finally:
        cluster.shutdown()


def kill_a_worker(output: Path, after_parts: int) -> bool:
    """Kill one of this process's busy Ray workers once so many parts are written."""
    deadline = time.monotonic() + 300
    while time.monotonic() < deadline:
        for process in (
            psutil.Process().children(recursive=True) if len(list(output.glob("*.jsonl"))) >= after_parts else ()
        ):
            with suppress(psutil.Error):
                if " ".join(process.cmdline()).startswith("ray::work"):
                    process.kill()
                    return True
        time.sleep(0.02)
    return False


def main(model: str = "lm", step: int = 1, copies: int = 10) -> None:
    os.environ.update(ONE_THREAD)
    topics = load_scisummnet(corpora.SCISUMM)[::step]
    print(f"| {model} | citations | seconds | citations a second | peak MB |\n| --- | --- | --- | --- | --- |")
    for times in dict.fromkeys((1, copies)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), write_corpus(topics, times, Path(scratch)), model, with_ray=times > 1)


def measure(folder: Path, rows: int, model: str, with_ray: bool) -> None:
    def run(name: str, *options: object) -> None:
        measured = cost(
            "-m",
            "citectx",
            "batch",
            folder / "citations.jsonl",
            "--papers",
            folder / "papers.jsonl",
            "-o",
            folder / name,
            "--model",
            model,
            *options,
            cache="off",
        )
        print(
            f"| {name} | {rows:,} | {measured.seconds:.1f} | {rows / measured.seconds:,.0f} | "
            f"{measured.megabytes:.0f} |",
            flush=True,
        )

    run("1 worker", "--workers", 1)
    run("2 workers", "--workers", 2)
    if with_ray:
        name, parts = "two-node Ray, a worker killed", len(list((folder / "1 worker").glob("*.jsonl")))
        with two_nodes() as address:
            killed: list[bool] = []
            threading.Thread(
                target=lambda: killed.append(kill_a_worker(folder / name, parts // 2)), daemon=True
            ).start()
            run(name, "--ray", address)
        is_same = all(
            part.read_bytes() == (folder / name / part.name).read_bytes()
            for part in (folder / "1 worker").glob("*.jsonl")
        )
        print(
            f"A worker was killed: {any(killed)}. Ray's output equals the local one: {is_same}. Its "
            "memory is the driver's alone."
        )


if __name__ == "__main__":
    typer.run(main)
