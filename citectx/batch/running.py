"""A run that can be killed and resumed. Only this process writes, and each part appears whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from filelock import FileLock, Timeout

from citectx import cache, limits
from citectx.batch.rows import digest
from citectx.batch.shards import Group, corpus_of
from citectx.batch.work import Job, work
from citectx.errors import InputError
from citectx.files import write_text
from citectx.library.folder import paper_files
from citectx.parallel import Progress, silently, streamed
from citectx.retrieval.contexts import check_count
from citectx.retrieval.encoder import default_encoder
from citectx.weights import load_weights, save_weights

FORMAT, FORMAT_VERSION = "citectx batch", 1
MANIFEST = "batch.json"


@dataclass(frozen=True)
class Outcome:
    """`resumed` rows were there from an earlier run. `problems` name unusable rows of the papers file."""

    rows: int
    errors: int
    resumed: int
    problems: list[str]


def run_batch(
    citations: Path,
    papers: Path,
    folder: Path,
    job: Job,
    workers: int = 1,
    ray: str | None = None,
    progress: Progress = silently,
) -> Outcome:
    check_count("k", job.k)
    check_count("window", job.window, limits.WINDOW_SENTENCES)
    needs_encoder = job.verify or job.model.lower() == "auto" or job.model.lower().endswith(".json")
    job = replace(job, has_encoder=needs_encoder and default_encoder() is not None)
    job.ranker()  # bad settings are refused before any work
    manifest = _manifest(citations, papers, job)
    with _owned(folder, manifest), corpus_of(citations, papers, folder / ".scratch", progress) as corpus:
        done = resumed = 0

        def tasks() -> Iterator[tuple[int, Job, list[Group]]]:
            nonlocal resumed
            for number, shard in enumerate(corpus.shards()):
                if _part(folder, number).exists():
                    resumed += sum(len(group.rows) for group in shard)
                else:
                    yield number, job, shard

        for part in streamed(work, tasks(), workers, ray):
            write_text(_part(folder, part.number), part.text)
            progress("Contextualizing", (done := done + part.rows) + resumed, corpus.rows)
        return Outcome(corpus.rows, _errors(folder), resumed, corpus.problems)


def _part(folder: Path, number: int) -> Path:
    return folder / f"part-{number:07}.jsonl"


def _errors(folder: Path) -> int:
    """Within a string, the quotes of this key would be escaped."""
    return sum(part.read_bytes().count(b', "error": "') for part in folder.glob("part-*.jsonl"))


def _manifest(citations: Path, papers: Path, job: Job) -> dict[str, str]:
    """Everything that a result depends on, by content."""
    files = [Path(name) for name in (*job.ontology, job.vectors, job.model) if name and Path(name).is_file()]
    listing = (
        (
            f"{file.stem} {digest(file) if file.is_file() and file.stat().st_size else ''}"
            for file in paper_files(papers)
        )
        if papers.is_dir()
        else [digest(papers)]
    )
    encoder = default_encoder() if job.has_encoder else None
    return {
        "citations": digest(citations),
        "papers": cache.key_of(*listing),
        "settings": json.dumps(asdict(job)),
        "vectors, ontology or weights": cache.key_of(*map(digest, files)),
        "version of citectx or its encoder": cache.key_of(
            cache.code_version("text", "readers", "retrieval", "checking"), encoder.identity if encoder else ""
        ),
    }


@contextmanager
def _owned(folder: Path, manifest: dict[str, str]) -> Iterator[None]:
    """The folder for this run alone, and only if what it holds came from the same inputs."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / ".lock", timeout=0).acquire()
    except Timeout as error:
        raise InputError(f"Another batch is writing to {folder}.") from error
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {error.strerror}.") from error
    with lock:
        if any(folder.glob("*.jsonl")):
            if not (folder / MANIFEST).exists():
                raise InputError(f"{folder} holds .jsonl files that are not a batch's. Give a new folder.")
            earlier = load_weights(folder / MANIFEST, FORMAT, FORMAT_VERSION)
            if changed := [name for name, value in manifest.items() if earlier.get(name) != value]:
                raise InputError(
                    f"The {' and the '.join(changed)} changed since the results in {folder} were made. "
                    "Give a new folder, or delete that one."
                )
        save_weights(folder / MANIFEST, FORMAT, FORMAT_VERSION, manifest)
        for leftover in folder.glob(".part-*.tmp"):
            leftover.unlink()
        yield
