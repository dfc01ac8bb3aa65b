"""citectx contextualize"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from citectx.cli import options
from citectx.cli.console import show, show_json, tell


def contextualize(
    paper: Annotated[Path, Argument(help="The cited paper.")],
    citation: Annotated[str, Argument(help="The sentence that cites it.")],
    k: Annotated[int, Option("-k", help="The most passages to show.")] = 3,
    model: options.Model = "auto",
    marker: Annotated[
        str | None, Option(help="Which of the sentence's markers means this paper, such as '[4]'.")
    ] = None,
    window: Annotated[int, Option(help="The longest passage, in sentences.")] = 1,
    explain: Annotated[bool, Option("--explain", help="Show what each word matched and added to the score.")] = False,
    ontology: options.Ontologies = None,
    scopes: options.Scopes = "exact",
    languages: options.Languages = "en",
    vectors: options.Vectors = None,
    mu: Annotated[float | None, Option(help="Dirichlet smoothing, above 0.")] = None,
    tau: Annotated[float | None, Option(help="The cosine above which a word is near, 0 to 1.")] = None,
    lam: Annotated[float | None, Option(help="The share of sem in ont, 0 to 1.")] = None,
    gamma: Annotated[float | None, Option(help="What a synonym counts, 0 to 1.")] = None,
    as_json: options.Json = False,
) -> None:
    """Show the passages of a paper that a citation refers to."""
    import citectx
    from citectx.reports.passages import passage_json, passages_view
    from citectx.retrieval.coverage import coverage_notes
    from citectx.retrieval.models import as_ontology, make_ranker

    synonyms = as_ontology(ontology, scopes, languages) if ontology else None
    ranker = make_ranker(model, mu=mu, tau=tau, lam=lam, gamma=gamma, vectors=vectors, ontology=synonyms)
    cited = citectx.read(paper)
    passages = citectx.contextualize(
        citation, cited, k, ranker, marker=marker, window=window, explain=explain or not as_json
    )
    for note in coverage_notes(cited, model.lower(), vectors, synonyms):
        tell(note)
    for warning in cited.warnings:
        if not warning.startswith("Reference "):  # the reference list plays no part here
            tell(f"{paper}: {warning}", "warning")
    if as_json:
        show_json([passage_json(passage, explain) for passage in passages])
    else:
        show(passages_view(passages, explain) if passages else ["Nothing in the paper matches this citation."])
