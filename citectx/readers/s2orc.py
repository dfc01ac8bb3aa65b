"""The JSON of S2ORC (2019, 2020 and doc2json) and CORD-19."""

from collections.abc import Mapping
from typing import Any

from citectx.bibliography.entries import described
from citectx.errors import InputError
from citectx.paper import ABSTRACT, Reference
from citectx.readers.draft import Block, Draft
from citectx.text.characters import tidy
from citectx.text.headings import section_name
from citectx.text.identifiers import find_arxiv, find_doi, find_year
from citectx.text.names import full_name

_PARSES = ("latex_parse", "pdf_parse", "grobid_parse", "jats_parse")


def is_s2orc(value: Any) -> bool:
    return isinstance(value, dict) and any(name in value for name in ("body_text", "bib_entries", *_PARSES))


def read_s2orc(record: Mapping[str, Any], name: str) -> Draft:
    try:
        return _draft(record)
    except (TypeError, AttributeError, KeyError, ValueError) as error:
        raise InputError(
            f"{name} is not laid out as S2ORC or CORD-19 JSON is: {type(error).__name__} {error}."
        ) from error


def _draft(record: Mapping[str, Any]) -> Draft:
    parse = next((record[name] for name in _PARSES if (record.get(name) or {}).get("body_text")), record)
    facts = {**(record.get("metadata") or {}), **record}
    about = _reference("", facts)
    draft = Draft(about.title, year=about.year, doi=about.doi, arxiv=about.arxiv, authors=list(about.authors))
    draft.references = [_reference(key, entry or {}) for key, entry in (parse.get("bib_entries") or {}).items()]
    draft.warnings += [
        f"Reference {each.key} could not be read: it is empty." for each in draft.references if not each.raw
    ]
    abstract = parse.get("abstract") or facts.get("abstract") or []
    for paragraph in [{"text": abstract}] if isinstance(abstract, str) else abstract:
        _fill(draft.new_block(ABSTRACT), paragraph)
    for paragraph in [*(parse.get("body_text") or []), *(parse.get("back_matter") or [])]:
        _fill(draft.new_block(section_name(tidy(paragraph.get("section") or "").rpartition("::")[2])), paragraph)
    for figure in (parse.get("ref_entries") or {}).values():
        draft.new_block("", "caption").add(figure.get("text") or "")
    return draft


def _fill(block: Block, paragraph: Mapping[str, Any]) -> None:
    text, position = paragraph["text"], 0
    spans = (span for span in paragraph.get("cite_spans") or [] if span.get("start") is not None)
    for span in sorted(spans, key=lambda span: int(span["start"])):
        start, end = max(position, int(span["start"])), max(position, int(span["end"]))
        block.add(text[position:start])
        keys = [span["ref_id"]] if span.get("ref_id") else []
        if start == end and block.anchors:  # one span for each entry of a range
            block.anchors[-1] = block.anchors[-1]._replace(keys=(*block.anchors[-1].keys, *keys))
        else:
            block.cite(text[start:end], keys)
        position = end
    block.add(text[position:])


def _reference(key: str, entry: Mapping[str, Any]) -> Reference:
    ids = {
        name.lower(): " ".join(value) if isinstance(value, list) else value
        for name, value in (entry.get("other_ids") or {}).items()
    }
    authors = (
        person
        if isinstance(person, str)
        else full_name(person.get("last"), " ".join([person.get("first") or "", *(person.get("middle") or [])]))
        for person in entry.get("authors") or []
    )
    reference = Reference(
        key,
        tidy(entry.get("title") or ""),
        tuple(filter(None, map(tidy, authors))),
        find_year(entry.get("year") or entry.get("publish_time")),
        find_doi(ids.get("doi") or entry.get("doi") or ""),
        tidy(entry.get("raw_text") or ""),
        find_arxiv(f"arxiv:{ids.get('arxiv') or entry.get('arxiv_id') or ''}"),
    )
    return described(reference, tidy(entry.get("venue") or ""))
