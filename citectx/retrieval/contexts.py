"""The main job: the passages of a paper that a citation refers to."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral

from citectx import limits
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.paper import Paper
from citectx.readers.reading import as_paper
from citectx.retrieval.index import Index
from citectx.retrieval.learned.ranker import LearnedRanker
from citectx.retrieval.models import OntologySource, make_ranker
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Passage, Ranker
from citectx.retrieval.search import search
from citectx.retrieval.vectors import WordVectors


def contextualize(
    citation: str,
    paper: Paper | PathLike,
    k: int = 3,
    model: str | Ranker = "auto",
    *,
    marker: str | None = None,
    window: int = 1,
    explain: bool = False,
    mu: float | None = None,
    tau: float | None = None,
    lam: float | None = None,
    gamma: float | None = None,
    vectors: WordVectors | PathLike | None = None,
    ontology: OntologySource | None = None,
) -> list[Passage]:
    """Up to k passages of the paper that the citing sentence refers to, best first; none if nothing matches.

    `marker` says which of the sentence's markers means this paper. `window` is the longest passage, in sentences.
    With `explain`, each passage has an `explanation`. The other settings are those of the models' formulas.

    >>> paper = Paper.from_sentences(["Sleep aids memory.", "Zinc shortens colds."])
    >>> contextualize("Zinc helps against a cold [4].", paper, model="lm")[0].text
    'Zinc shortens colds.'
    """
    ranker = make_ranker(model, mu=mu, tau=tau, lam=lam, gamma=gamma, vectors=vectors, ontology=ontology)
    return contextualize_many([citation], paper, k, ranker, markers=[marker], window=window, explain=explain)[0]


def contextualize_many(
    citations: Iterable[str],
    paper: Paper | PathLike,
    k: int = 3,
    model: str | Ranker = "auto",
    *,
    markers: Iterable[str | None] | None = None,
    pool: bool = False,
    window: int = 1,
    explain: bool = False,
    mu: float | None = None,
    tau: float | None = None,
    lam: float | None = None,
    gamma: float | None = None,
    vectors: WordVectors | PathLike | None = None,
    ontology: OntologySource | None = None,
) -> list[list[Passage]]:
    """One list for each citation of one paper, as `contextualize` gives it, but scored together.

    With `pool`, the learned ranker also counts what the other citations point at.
    """
    check_count("k", k)
    check_count("window", window, limits.WINDOW_SENTENCES)
    queries = as_queries(citations, markers)
    ranker = make_ranker(model, mu=mu, tau=tau, lam=lam, gamma=gamma, vectors=vectors, ontology=ontology)
    if pool and isinstance(ranker, LearnedRanker):
        ranker = replace(ranker, pool=True)
    paper = as_paper(paper)
    if not paper.sentences:
        return [[] for _ in queries]
    return search(Index(paper, window), queries, ranker, k, explain)


def as_queries(citations: Iterable[str], markers: Iterable[str | None] | None) -> list[Query]:
    if isinstance(citations, str) or not isinstance(citations, Iterable) or isinstance(markers, str):
        raise InputError("Citations and their markers must be lists. For one citation, call contextualize.")
    citations = list(citations)
    markers = [None] * len(citations) if markers is None else list(markers)
    if len(markers) != len(citations):
        raise InputError(
            f"There are {len(citations)} citations but {len(markers)} markers. Use None for an unknown one."
        )
    if not all(marker is None or isinstance(marker, str) for marker in markers):
        raise InputError('A marker must be a string, such as "[4]".')
    return list(map(Query.of, citations, markers))


def check_count(name: str, value: object, most: int | None = None) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or value < 1 or (most and int(value) > most):
        raise InputError(
            f"{name} must be a whole number {f'from 1 to {most}' if most else 'of at least 1'}, not {value!r}."
        )
