"""citectx batch"""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from citectx.cli import options
from citectx.cli.console import progress, show_json, tell
from citectx.errors import InputError
from citectx.parallel import cores


def batch(
    citations: Annotated[
        Path, Argument(help="JSON Lines (gzip and xz too) or Parquet with rows {id, cited, text, marker}.")
    ],
    papers: Annotated[Path, Option(help="A folder of papers, or a file with rows {id, title, sentences}.")],
    output: Annotated[Path, Option("-o", "--output", help="The folder for the *.jsonl parts.")],
    k: Annotated[int, Option("-k", help="The most passages for a citation.")] = 3,
    model: options.Model = "auto",
    window: Annotated[int, Option(help="The longest passage, in sentences.")] = 1,
    pool: Annotated[bool, Option("--pool", help="Let a paper's citations inform each other.")] = False,
    verify: Annotated[bool, Option("--verify", help="Add each citation's label, support and reasons.")] = False,
    ontology: options.Ontologies = None,
    vectors: options.Vectors = None,
    workers: options.Workers = None,
    ray: options.Ray = None,
    as_json: options.Json = False,
) -> None:
    """Contextualize a whole corpus. After a kill, the same command resumes."""
    from citectx.batch.running import run_batch
    from citectx.batch.work import Job

    def absolute(name: Path | str) -> str:
        return str(Path(name).resolve()) if Path(name).exists() else str(name)

    if workers and ray and ray != "local":
        raise InputError("--workers cannot go with a cluster, which has its own. Leave it out.")
    model = absolute(model) if model.lower().endswith(".json") else model
    job = Job(
        model, k, window, pool, verify, tuple(map(absolute, ontology or ())), absolute(vectors) if vectors else None
    )
    with progress() as report:
        outcome = run_batch(citations, papers, output, job, workers or cores(), ray, report)
    for problem in outcome.problems:
        tell(problem, "warning")
    if as_json:
        show_json(asdict(outcome))
    else:
        tell(
            f"{outcome.rows:,} rows are in {output}: {outcome.errors:,} with an error, "
            f"{outcome.resumed:,} from an earlier run."
        )
