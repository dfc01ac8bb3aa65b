"""The references that Zotero, Mendeley and EndNote store in a Word file's citation fields."""

import base64
import json
import re
from dataclasses import replace

from citectx.bibliography.csl import csl_reference
from citectx.bibliography.entries import described, free_key
from citectx.paper import Reference
from citectx.readers.xml import first_text, parse_xml, text_of
from citectx.text.identifiers import find_doi, find_year
from citectx.text.words import fingerprint

_MENDELEY_CITE = re.compile(r"MENDELEY_CITATION_v\d+_(.+)", re.DOTALL)
_CITATION = re.compile(r"CSL_CITATION|ZOTERO_ITEM|EN\.CITE(?!\.DATA)|MENDELEY_CITATION_v")


def is_citation(instruction: str) -> bool:
    return bool(_CITATION.search(instruction[:200]))


def is_bibliography(instruction: str) -> bool:
    return bool(re.search(r"CSL_BIBLIOGRAPHY|ZOTERO_BIBL|EN\.REFLIST|MENDELEY_BIBLIOGRAPHY", instruction))


class CitedWorks:
    """The works that fields cite, each once.

    Mendeley numbers them anew in every field, so ids cannot tell them apart.
    """

    def __init__(self) -> None:
        self.references: list[Reference] = []
        self._key_of: dict[tuple[object, ...], str] = {}
        self._taken: set[str] = set()

    def keys(self, instruction: str, data: str) -> list[str]:
        """The keys of a field's works; none where the field is damaged."""
        try:
            return [self._key(reference) for reference in _references(instruction, data)]
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            return []

    def _key(self, reference: Reference) -> str:
        if not reference.raw:
            return reference.key or "?"
        identity = (fingerprint(reference.title), reference.year, reference.authors[:1])
        if identity not in self._key_of:
            is_own = (
                reference.key
                and not re.fullmatch(r"ITEM-\d+|[\d/]+|[\da-f-]{36}|https?:.*", reference.key)
                and reference.key not in self._taken
            )
            self._key_of[identity] = key = reference.key if is_own else free_key(reference, self._taken)
            self._taken.add(key)
            self.references.append(replace(reference, key=key))
        return self._key_of[identity]


def _references(instruction: str, data: str) -> list[Reference]:
    if encoded := _MENDELEY_CITE.match(instruction):
        instruction = base64.b64decode(encoded[1] + "==").decode()
    elif "EN.CITE" in instruction[:200]:
        return _endnote(
            instruction if "<EndNote>" in instruction else base64.b64decode(data + "==").decode(errors="ignore")
        )
    items = json.JSONDecoder(strict=False).raw_decode(instruction, instruction.index("{"))[0]["citationItems"]
    return [csl_reference({"id": item.get("id"), **(item.get("itemData") or {})}) for item in items]


def _endnote(text: str) -> list[Reference]:
    root = parse_xml(text[text.index("<EndNote>") : text.index("</EndNote>")] + "</EndNote>", "An EndNote field")
    return [
        described(
            Reference(
                "",
                first_text(cite, ".//titles/title"),
                tuple(map(text_of, cite.xpath(".//authors/author") or cite.xpath("Author"))),
                find_year(first_text(cite, ".//dates/year", "Year")),
                find_doi(first_text(cite, ".//electronic-resource-num")),
                abstract=first_text(cite, ".//abstract"),
            ),
            first_text(cite, ".//secondary-title"),
        )
        for cite in root.iter("Cite")
    ]
