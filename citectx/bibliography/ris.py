"""RIS, and the tagged format of the Web of Science."""

import re
from dataclasses import replace
from typing import Any

from citectx.bibliography.entries import Bibliography, described, free_key
from citectx.bibliography.file_fields import file_paths
from citectx.paper import Reference
from citectx.text.characters import tidy
from citectx.text.identifiers import find_arxiv, find_doi, find_year

RIS_START = re.compile(r"^[ \t]*TY {1,3}-", re.MULTILINE | re.IGNORECASE)
WOS_START = re.compile(r"^PT [A-Z]\b", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*([A-Z][A-Z\d]) {1,3}-(?: |$)", re.MULTILINE | re.IGNORECASE)


def read_ris(text: str, name: str) -> Bibliography:
    import rispy

    text = text.replace("\xa0", " ")
    is_ris = bool(RIS_START.search(text))
    text = _TAG.sub(lambda tag: f"{tag[1].upper()}  - ", text) if is_ris else text
    starts = [found.start() for found in (RIS_START if is_ris else WOS_START).finditer(text)]
    bibliography, taken, line = Bibliography(), set[str](), 1
    # Record by record, so that a broken one costs only itself, and a missing last tag nothing.
    for before, start, end in zip([0, *starts], starts, [*starts[1:], len(text)], strict=False):
        line += text.count("\n", before, start)
        record = re.split(r"^ER\b", text[start:end], maxsplit=1, flags=re.MULTILINE)[0].rstrip() + "\nER  - \n"
        try:
            reference = _reference(
                rispy.loads(record, implementation=rispy.RisParser if is_ris else rispy.WokParser)[0], record
            )
        except (OSError, ValueError, LookupError, rispy.parser.ParseError):
            reference = Reference("")
        if reference.title or reference.doi:
            bibliography.references.append(replace(reference, key=reference.key or free_key(reference, taken)))
        else:
            bibliography.problems.append(
                f"{name}, line {line}: this entry cannot be read, or has neither title nor DOI."
            )
    return bibliography


def _reference(entry: dict[str, Any], record: str) -> Reference:
    def listed(*names: str) -> list[str]:
        value: Any = next(filter(None, map(entry.get, names)), [])
        return [tidy(each) for each in ([value] if isinstance(value, str) else value)]

    def plain(*names: str) -> str:
        return " ".join(listed(*names))

    links = " ".join([plain("doi"), plain("urls"), plain("file_attachments2")])
    reference = Reference(
        plain("id"),
        title=plain("title", "primary_title", "document_title"),
        authors=tuple(listed("authors", "first_authors", "secondary_authors")),
        year=find_year(plain("year", "publication_year", "date")),
        doi=find_doi(links),
        arxiv=find_arxiv(links),
        abstract=plain("abstract", "notes_abstract"),
        files=file_paths(";".join(re.findall(r"^L1  - (.+)", record, re.MULTILINE))),
    )
    return described(reference, plain("journal_name", "secondary_title", "alternate_title3", "publication_name"))
