"""CSL-JSON, which is also what Zotero and Mendeley store in a Word file."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from citectx.bibliography.entries import Bibliography, described, free_key
from citectx.bibliography.file_fields import file_paths
from citectx.paper import Reference
from citectx.text.characters import tidy
from citectx.text.identifiers import find_arxiv, find_doi, find_year
from citectx.text.names import full_name

_MARKUP = re.compile(r"</?(?:i|b|sup|sub|span|sc|jats:\w+)\b[^<>]{0,100}>")


def read_csl(items: Any, name: str) -> Bibliography:
    if isinstance(items, Mapping):
        items = items.get("items") or items.get("references") or [items]
    bibliography, taken = Bibliography(), set[str]()
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        reference = csl_reference(item) if isinstance(item, Mapping) else Reference("")
        if reference.title or reference.doi or reference.authors:
            bibliography.references.append(replace(reference, key=reference.key or free_key(reference, taken)))
            # Manubot cites by identifier, as in [@doi:10.1000/1].
            names = [f"{kind}:{item[kind]}" for kind in ("DOI", "URL", "PMID", "PMCID", "ISBN") if kind in item]
            names += [
                str(item.get("id")),
                f"arxiv:{reference.arxiv}",
                *re.findall(r"standard_id: (\S+)", str(item.get("note"))),
            ]
            bibliography.aliases |= dict.fromkeys(map(str.lower, names), bibliography.references[-1].key)
        else:
            bibliography.problems.append(f"{name}, entry {reference.key or number}: it has no title, author or DOI.")
    return bibliography


def csl_reference(item: Mapping[str, Any]) -> Reference:
    def plain(name: str) -> str:
        value = item.get(name) or item.get(name.lower()) or ""
        return tidy(_MARKUP.sub("", str(value[0] if isinstance(value, list) else value)))

    people = item.get("author") or item.get("editor") or []
    links = f"{plain('DOI')} {plain('URL')} {plain('number')}"
    reference = Reference(
        plain("citation-key") or plain("id"),
        title=plain("title"),
        authors=tuple(filter(None, map(_name, people if isinstance(people, list) else [people]))),
        year=find_year(item.get("issued")),
        doi=find_doi(links),
        arxiv=find_arxiv(links),
        abstract=plain("abstract"),
        files=file_paths(plain("file")),
    )
    return described(reference, plain("container-title") or plain("publisher"))


def _name(person: Any) -> str:
    if not isinstance(person, Mapping):
        return tidy(str(person))
    family = f"{person.get('non-dropping-particle') or ''} {person.get('family') or person.get('literal') or ''}"
    return tidy(full_name(family, str(person.get("given") or "")))
