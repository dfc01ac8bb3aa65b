"""How much of a paper a user's vectors and ontology know."""

from collections.abc import Iterator

from citectx.files import PathLike
from citectx.paper import Paper
from citectx.retrieval.index import Index
from citectx.retrieval.thesaurus import thesaurus_of
from citectx.retrieval.vector_files import load_vectors
from citectx.retrieval.vectors import WordVectors
from citectx.text.words import term
from ontologies import Ontology


def coverage(paper: Paper, knowledge: WordVectors | Ontology) -> float:
    """The share of the paper's vocabulary that has a vector, or that occurs within a term of the ontology."""
    index = Index(paper)
    if isinstance(knowledge, WordVectors):
        return knowledge.coverage(index.vocabulary)
    found = thesaurus_of(knowledge).occurrences(index)
    covered = {
        term(word) for start, end in zip(found.starts, found.ends, strict=True) for word in index.wording(start, end)
    }
    return len(covered - {""}) / max(1, len(index.vocabulary))


def coverage_notes(paper: Paper, model: str, vectors: PathLike | None, ontology: Ontology | None) -> Iterator[str]:
    if vectors and model in ("lm", "bm25"):
        yield f"The model {model} does not use word vectors."
    elif vectors:
        yield f"The vectors cover {coverage(paper, load_vectors(vectors)):.0%} of the paper's vocabulary."
    if ontology and model in ("lm", "bm25", "sem"):
        yield f"The model {model} does not use an ontology."
    elif ontology:
        yield f"The ontology covers {coverage(paper, ontology):.1%} of the paper's vocabulary."
