"""From a file of any format to an `Ontology`."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ontologies import cache
from ontologies.errors import OntologyError
from ontologies.formats import mesh, obo, owl, table, turtle, wordnet
from ontologies.labels import Concept, Selection
from ontologies.ontology import Ontology
from ontologies.source import open_bytes, read_text

PathLike = str | os.PathLike[str]
Reader = Callable[[Path], Iterator[Concept]]

_SIGNS: tuple[tuple[str, Reader, str], ...] = (
    ("MeSH XML", mesh.read, r"<(?:Descriptor|Supplemental)Record(?:Set)?\b"),
    (
        "Turtle",
        turtle.read,
        r"^[ \t]*(?:@prefix|@base|(?i:prefix|base) +(?:[\w.-]*: *)?<|<\w+:[^\s>]+>\s+(?:<\w+:[^\s>]+>|a)\s)",
    ),
    ("OWL or SKOS in XML", owl.read, r"\A\s*<"),
    ("OBO", obo.read, r"^[ \t]*(?:format-version:|\[Term\]\s*$)"),
)
_BY_EXTENSION = {
    ".ttl": _SIGNS[1],
    ".nt": _SIGNS[1],
    ".owl": _SIGNS[2],
    ".rdf": _SIGNS[2],
    ".xml": _SIGNS[2],
    ".obo": _SIGNS[3],
}
_UNREADABLE = (
    (r"(?i)\A\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", "a web page, not an ontology. Download the file itself"),
    (r"^[ \t]*(?:Prefix ?[(:]|Ontology ?[(:])", "OWL in functional or Manchester syntax. Save it as RDF/XML or Turtle"),
    (r'\A\s*(?:\[\s*)?[{\[]\s*"', "JSON. Use the ontology's OWL, OBO or Turtle release"),
    (r"\A%PDF|[\x00-\x08]", "not text. Use OWL, OBO, SKOS, MeSH XML, CSV or TSV"),
)


def load(
    *sources: PathLike | Iterable[PathLike],
    scopes: str | Iterable[str] = "exact",
    languages: str | Iterable[str] = "en",
    cache_dir: PathLike | None = None,
) -> Ontology:
    """The synonyms in one or more files, merged. The name "wordnet" means the installed WordNet.

    `scopes` adds "related", "narrow", "broad" or "all" synonyms to the exact ones. `languages` takes tags such
    as "fi", or "all"; a term with no tag always counts. Obsolete terms are left out.
    """
    selection = Selection.of(scopes, languages)
    folder = cache.default_folder() if cache_dir is None else Path(cache_dir)
    paths = [path for source in sources for path in ([source] if isinstance(source, str | os.PathLike) else source)]
    if not paths:
        raise OntologyError("Give at least one ontology file.")
    loaded = [_load(_located(path), selection, folder) for path in paths]
    return loaded[0] if len(loaded) == 1 else Ontology(concept for each in loaded for concept in each.concepts)


def _located(source: PathLike) -> Path:
    path = Path(os.path.expanduser(source))
    if os.path.isdir(path):
        return wordnet.locate(path)
    if not os.path.isfile(path):
        if str(source).lower() == "wordnet":
            return wordnet.locate()
        raise OntologyError(f"{path} does not exist. Check the path.")
    if not path.stat().st_size:
        raise OntologyError(f"{path} is empty (0 bytes).")
    return path


def _load(path: Path, selection: Selection, folder: Path | None) -> Ontology:
    try:
        return cache.cached(path, repr(selection), folder, lambda: _parse(path, selection))
    except OSError as error:
        raise OntologyError(f"{path} cannot be read: {error.strerror}.") from error


def _parse(path: Path, selection: Selection) -> Ontology:
    name = "an ontology"
    try:
        name, read = _format(path)
        ontology = Ontology(map(selection.terms, read(path)))
    except OntologyError:
        raise
    except Exception as error:  # six parsers, each with its own family of errors
        raise OntologyError(f"{path} cannot be read as {name}: {str(error.__cause__ or error)[:200]}") from error
    if ontology:
        return ontology
    if read is table.read:
        raise OntologyError(
            f"{path} has no synonyms. A table needs two or more terms in a row, split by tabs or commas."
        )
    wanted = f"scope: {', '.join(selection.scopes)}; language: {', '.join(selection.languages)}"
    raise OntologyError(f"{path} has no synonyms ({wanted}). Try wider scopes or other languages.")


def _format(path: Path) -> tuple[str, Reader]:
    if path.is_dir() or path.name.lower() == "wordnet.zip":
        return "WordNet", wordnet.read
    with open_bytes(path) as stream:
        if stream.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            raise OntologyError(f"{path} is an archive or a spreadsheet. Unpack it, or save the sheet as CSV.")
    head = read_text(path, 1 << 16)
    for sign, what in _UNREADABLE:
        if re.search(sign, head[:4096], re.MULTILINE):
            raise OntologyError(f"{path} is {what}.")
    for name, read, sign in _SIGNS:
        if re.search(sign, head, re.MULTILINE):
            return name, read
    return _BY_EXTENSION.get(Path(path.name.lower().removesuffix(".gz")).suffix, ("a table", table.read, ""))[:2]
