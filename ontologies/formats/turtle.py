"""Turtle and N-Triples."""

from collections.abc import Iterator
from pathlib import Path

from ontologies.formats.triples import Statements
from ontologies.labels import Concept
from ontologies.source import read_text


def read(path: Path) -> Iterator[Concept]:
    from rdflib import Graph, Literal

    statements = Statements()
    for subject, predicate, value in Graph().parse(data=read_text(path), format="turtle"):
        if isinstance(value, Literal):
            statements.literal(str(subject), str(predicate), str(value), value.language or "")
        else:
            statements.link(str(subject), str(predicate), str(value))
    return statements.concepts()
