"""RDF/XML and OWL/XML. owlready2's parsers are used without its `World`, so no import is ever fetched."""

import importlib
import re
from collections.abc import Iterator
from pathlib import Path

from ontologies.formats.triples import Statements
from ontologies.labels import Concept
from ontologies.source import XmlStream, open_text, read_text

_OWL_XML_ROOT = re.compile(r"\A[^<]*(?:<[?!][^<]*)*<(?:\w+:)?Ontology\b")


def read(path: Path) -> Iterator[Concept]:
    syntax = "owlxml" if _OWL_XML_ROOT.match(read_text(path, 1 << 16)) else "rdfxml"
    statements = Statements()

    def literal(subject: str, predicate: str, value: object, datatype: str | None) -> None:
        language = datatype[1:] if datatype and datatype.startswith("@") else ""
        statements.literal(subject, predicate, str(value), language)

    with open_text(path) as text:
        parser = importlib.import_module(f"owlready2.{syntax}_2_ntriples")
        parser.parse(XmlStream(text), on_prepare_obj=statements.link, on_prepare_data=literal, default_base="urn:base#")
    return statements.concepts()
