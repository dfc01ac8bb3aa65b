"""Synonym sets from OWL, OBO, SKOS, MeSH, WordNet and tables."""

from ontologies.errors import OntologyError
from ontologies.loading import load
from ontologies.ontology import Ontology

__all__ = ["Ontology", "OntologyError", "load"]
