"""citectx vectors train | retrofit"""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from citectx.cli import options
from citectx.cli.console import new_app, progress, tell
from citectx.errors import InputError
from citectx.paper import Paper
from citectx.parallel import cores

app = new_app("Make word vectors for --vectors.")

Output = Annotated[
    Path, Option("-o", "--output", help="The file to write: word2vec text for .txt or .vec, else compact.")
]


@app.command()
def train(
    folder: Annotated[Path, Argument(help="A folder of papers, searched at any depth.")],
    output: Output = Path("vectors.npz"),
    dimensions: Annotated[int, Option(min=1, max=2000)] = 100,
    epochs: Annotated[int, Option(min=1)] = 10,
    min_count: Annotated[int, Option(min=1, help="Leave out words that occur less often.")] = 3,
    seed: Annotated[int, Option(min=0, max=2**31)] = 0,
    workers: options.Workers = None,
) -> None:
    """Learn word vectors from a folder of papers."""
    from citectx.library.folder import paper_files, read_entries
    from citectx.retrieval.vector_training import train_vectors

    if not (files := paper_files(folder)):
        raise InputError(f"{folder} holds no papers.")
    with progress() as report:

        def papers() -> Iterator[Paper]:
            for entry in read_entries(files, workers or cores(), report):
                if entry.paper:
                    yield entry.paper
                else:
                    tell(f"{entry.error} It is left out.", "warning")

        done = count(1)
        vectors = train_vectors(
            papers(),
            dimensions,
            epochs,
            min_count,
            seed,
            workers or cores(),
            lambda: report("Training", next(done), epochs),
        )
    vectors.save(output)
    tell(f"Wrote vectors of {len(vectors.words):,} words to {output}.")


@app.command()
def retrofit(
    ontology: options.Ontologies,
    source: Annotated[Path | None, Argument(metavar="[VECTORS]", help="The same as --vectors.")] = None,
    vectors: options.Vectors = None,
    output: Output = Path("retrofitted.npz"),
    scopes: options.Scopes = "exact",
    languages: options.Languages = "en",
    iterations: Annotated[int, Option(min=1, max=1000)] = 10,
) -> None:
    """Pull the vectors of an ontology's synonyms together."""
    from citectx.retrieval import retrofitting
    from citectx.retrieval.models import as_ontology
    from citectx.retrieval.vector_files import load_vectors
    from citectx.retrieval.vectors import default_vectors

    before = load_vectors(path) if (path := vectors or source) else default_vectors()
    after = retrofitting.retrofit(before, as_ontology(ontology or [], scopes, languages), iterations)
    after.save(output)
    moved = int((abs(after.matrix - before.matrix).max(axis=1) > 1e-4).sum())
    tell(f"Moved {moved:,} of {len(after.words):,} vectors, and wrote them all to {output}.")
