"""BibTeX and biblatex."""

import logging
import re
from collections.abc import Mapping

from citectx.bibliography.entries import Bibliography, described
from citectx.bibliography.file_fields import file_paths
from citectx.paper import Reference
from citectx.text.identifiers import find_arxiv, find_doi, find_year
from citectx.text.names import family_name, full_name
from citectx.text.tex import untex

_FILE_DIRECTORY = re.compile(r"jabref-meta: *fileDirectory[^:\n]{0,100}:([^;\n]{1,500});?\s*\}", re.IGNORECASE)

_RUN_ON = re.compile(r'[}"]\s+(?:title|author|year|journal|booktitle|doi|file)\s*=\s*[{"\d]', re.IGNORECASE)

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its complaints become `problems`


def read_bibtex(text: str, name: str) -> Bibliography:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.model import DuplicateBlockKeyBlock, Entry

    library, bibliography = parse_string(re.sub(r"(?m)^[ \t]*%.*", "", text)), Bibliography()
    strings = {each.key.lower(): str(each.value) for each in library.strings}
    entries: dict[str, dict[str, str]] = {}
    for block in library.blocks:
        where = f"{name}, line {(block.start_line or 0) + 1}"
        entry = getattr(block, "ignore_error_block", block)
        if isinstance(block, DuplicateBlockKeyBlock):
            bibliography.problems += [
                f"{where}: the key {block.key} is used twice; the first entry counts."
            ] * isinstance(entry, Entry)
        elif isinstance(entry, Entry):
            entries[entry.key] = {each.key.lower(): _joined(str(each.value), strings) for each in entry.fields}
            if any(_RUN_ON.search(value) for value in entries[entry.key].values()):
                del entries[entry.key]
                bibliography.problems.append(
                    f"{where}: the entry {entry.key} cannot be read: a comma between fields is missing."
                )
        elif hasattr(block, "error"):
            bibliography.problems.append(
                f"{where}: this entry cannot be read: {' '.join((block.raw or '').split())[:60]}"
            )
    folder = found[1].replace("\\\\", "/") if (found := _FILE_DIRECTORY.search(text)) else ""
    for key, fields in entries.items():
        inherited = {
            each: value
            for each, value in entries.get(fields.get("crossref", ""), {}).items()
            if each in ("year", "date")
        }
        bibliography.references.append(bibtex_reference(key, inherited | fields, folder))
    return bibliography


def _joined(value: str, strings: Mapping[str, str]) -> str:
    """`"Zinc" # " works"` as one string."""
    parts = re.split(r"\s+#\s+", value)
    if len(parts) < 2 or not any(part.endswith(('"', "}")) for part in parts):
        return value
    return "".join(strings.get(part.lower(), re.sub(r'^["{]|["}]$', "", part)) for part in parts)


def bibtex_reference(key: str, fields: Mapping[str, str], folder: str = "") -> Reference:
    def plain(*names: str) -> str:
        return untex(next(filter(None, map(fields.get, names)), "")[:20_000])

    links = " ".join(fields.get(each, "") for each in ("doi", "url", "journal", "note", "howpublished", "volume"))
    is_arxiv = (fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv").lower() == "arxiv"
    reference = Reference(
        key,
        title=": ".join(filter(None, [plain("title", "booktitle"), plain("subtitle")])),
        authors=_names(fields.get("author") or fields.get("editor", "")),
        year=find_year(fields.get("year") or fields.get("date")),
        doi=find_doi(links.replace("{\\_}", "_")),
        arxiv=find_arxiv(f"arxiv:{fields.get('eprint', '').removeprefix('arXiv:') if is_arxiv else ''} {links}"),
        abstract=plain("abstract"),
        files=file_paths(fields.get("file") or fields.get("pdf") or fields.get("local-url", ""), folder),
    )
    return described(reference, plain("journal", "journaltitle", "booktitle", "publisher"))


def _names(value: str) -> tuple[str, ...]:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    names = []
    for written in split_multiple_persons_names(" ".join(value.split())):
        name, is_body = untex(written), bool(re.fullmatch(r"\{[^{}]*\}", written))
        family = family_name(name)
        if name and name != "others":
            names.append(
                name
                if is_body or "," in name or not name.endswith(family)
                else full_name(family, name.removesuffix(family))
            )
    return tuple(names)
