"""Concepts from RDF statements, in the vocabularies of OWL, OBO and SKOS."""

from collections import defaultdict
from collections.abc import Iterator

from ontologies.labels import Concept, Label

_OBO = "http://www.geneontology.org/formats/oboInOwl#"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_OWL = "http://www.w3.org/2002/07/owl#"

SCOPE_OF_PROPERTY = {
    "http://www.w3.org/2000/01/rdf-schema#label": "exact",
    "http://purl.obolibrary.org/obo/IAO_0000118": "exact",  # "alternative term"
    "http://www.ebi.ac.uk/efo/alternative_term": "exact",
    "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#P90": "exact",  # NCIt's full synonym
    f"{_SKOS}prefLabel": "exact",
    f"{_SKOS}altLabel": "exact",
    f"{_SKOS}hiddenLabel": "related",
    f"{_SKOS_XL}prefLabel": "exact",
    f"{_SKOS_XL}altLabel": "exact",
    f"{_OBO}hasExactSynonym": "exact",
    f"{_OBO}hasRelatedSynonym": "related",
    f"{_OBO}hasNarrowSynonym": "narrow",
    f"{_OBO}hasBroadSynonym": "broad",
}
NOT_CONCEPTS = {
    *(f"{_OWL}{name}" for name in ("Ontology", "ObjectProperty", "DatatypeProperty", "AnnotationProperty", "Axiom")),
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#Property",
    f"{_SKOS}ConceptScheme",
    f"{_SKOS}Collection",
}


class Statements:
    """Takes statements in any order, and keeps only those that bear on synonyms."""

    def __init__(self) -> None:
        self._labels: dict[str, Concept] = defaultdict(list)
        self._label_nodes: list[tuple[str, str, str]] = []
        self._literal_forms: dict[str, tuple[str, str]] = {}
        self._left_out: set[str] = set()

    def link(self, subject: str, predicate: str, target: str) -> None:
        if (predicate == _TYPE and target in NOT_CONCEPTS) or target == f"{_OBO}ObsoleteClass":
            self._left_out.add(subject)
        elif predicate in SCOPE_OF_PROPERTY:
            self._label_nodes.append((subject, SCOPE_OF_PROPERTY[predicate], target))

    def literal(self, subject: str, predicate: str, text: str, language: str) -> None:
        if predicate == f"{_OWL}deprecated" and text.strip().lower() in ("true", "1"):
            self._left_out.add(subject)
        elif predicate == f"{_SKOS_XL}literalForm":
            self._literal_forms[subject] = (text, language)
        elif scope := SCOPE_OF_PROPERTY.get(predicate) or _own_synonym_scope(predicate):
            self._labels[subject].append(Label(text, scope, language))

    def concepts(self) -> Iterator[Concept]:
        for subject, scope, node in self._label_nodes:
            if node in self._literal_forms:
                text, language = self._literal_forms[node]
                self._labels[subject].append(Label(text, scope, language))
        return (labels for subject, labels in self._labels.items() if subject not in self._left_out)


def _own_synonym_scope(predicate: str) -> str | None:
    """Many ontologies declare a property of their own and call it `synonym`."""
    name = predicate.rpartition("#")[2].rpartition("/")[2].lower().replace("_", "")
    return "exact" if name in ("synonym", "synonyms", "hassynonym", "exactsynonym", "fullsyn") else None
