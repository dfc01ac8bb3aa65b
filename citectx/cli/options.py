"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Bib = Annotated[Path | None, Option(help="A BibTeX, RIS or CSL-JSON file to use instead of the manuscript's own.")]
Html = Annotated[Path | None, Option(help="Also write a self-contained page to this file.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Run on the Ray at this address; 'local' starts one.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Model = Annotated[str, Option(help="auto, lm, sem, ont, bm25, or a .json file of refitted weights.")]
Ontologies = Annotated[
    list[Path] | None,
    Option("--ontology", help="OWL, OBO, SKOS, MeSH, CSV or TSV file, or 'wordnet'. Repeat to merge."),
]
Scopes = Annotated[str, Option(help="The ontology's synonyms to use beside exact ones: related,narrow,broad or all.")]
Languages = Annotated[str, Option(help="The ontology's languages to use, such as en,fi or all.")]
Vectors = Annotated[
    Path | None, Option(help="word2vec, GloVe, fastText or citectx vectors. Default: the bundled ones.")
]
Workers = Annotated[int | None, Option(min=1, max=1024, help="Processes to use. Default: one for each core.")]
