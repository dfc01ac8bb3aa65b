"""MeSH descriptor and supplementary concept XML, one record in memory at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontologies.labels import Concept, Label
from ontologies.source import XmlStream, open_text

SCOPE_OF_RELATION = {"NRW": "narrow", "BRD": "broad"}


def read(path: Path) -> Iterator[Concept]:
    from lxml import etree

    with open_text(path) as text:
        records = etree.iterparse(
            XmlStream(text), tag=("DescriptorRecord", "SupplementalRecord"), resolve_entities=False, no_network=True
        )
        for _, record in records:
            yield from _concepts(record)
            record.clear()
            while record.getprevious() is not None:
                del record.getparent()[0]


def _concepts(record: Any) -> Iterator[Concept]:
    """Terms of one MeSH concept are exact synonyms. A record's other concepts are narrower, broader or related."""
    concepts = sorted(record.iterfind("ConceptList/Concept"), key=lambda node: node.get("PreferredConceptYN") == "N")
    preferred = [
        Label(name)
        for name in record.xpath("(DescriptorName|SupplementalRecordName)/String/text()", smart_strings=False)
    ]
    for number, concept in enumerate(concepts):
        terms = _terms(concept)
        relation = concept.find("ConceptRelationList/ConceptRelation")
        scope = SCOPE_OF_RELATION.get("" if relation is None else relation.get("RelationName"), "related")
        preferred += [Label(term, scope if number else "exact") for term in terms]
        if number:
            yield [Label(term) for term in terms]
    yield preferred


def _terms(concept: Any) -> list[str]:
    """Without the permutations made for printed indexes, such as `Attack, Heart`."""
    found = [(term.findtext("String", ""), term.get("IsPermutedTermYN")) for term in concept.iterfind("TermList/Term")]
    return [
        concept.findtext("ConceptName/String", ""),
        *(text for text, permuted in found if permuted != "Y" or "," not in text),
    ]
