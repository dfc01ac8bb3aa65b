"""Rebuild the default word vectors: python -m benchmarks.rebuild.vectors"""

from collections.abc import Iterator

from benchmarks import corpora
from citectx.evaluation.scisumm import load_scisummnet
from citectx.paper import Paper
from citectx.retrieval.vector_training import train_vectors
from citectx.retrieval.vectors import BUNDLED

LAST_VIROLOGY_YEAR = 2013  # later papers are Paperformer's test set


def papers() -> Iterator[Paper]:
    """The two fields in turn, so that neither has the last word in an epoch."""
    linguistics = [topic.paper for topic in load_scisummnet(corpora.SCISUMM)]
    for number, row in enumerate(corpora.virology_rows(LAST_VIROLOGY_YEAR)):
        yield Paper.from_text("\n\n".join([row["abstract"], *(part["text"] for part in row["sections"])]), row["title"])
        if number % 2 and linguistics:
            yield linguistics.pop()
    yield from linguistics


def main() -> None:
    vectors = train_vectors(papers(), epochs=8, min_count=8, on_epoch=lambda: print("epoch done", flush=True))
    vectors.save(BUNDLED)
    print(f"{len(vectors.words):,} terms, {BUNDLED.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
