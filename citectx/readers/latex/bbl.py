"""A compiled reference list: BibTeX's `\\bibitem`s, or biblatex's `\\entry`s."""

import re
from dataclasses import replace

from citectx import limits
from citectx.bibliography.bibtex import bibtex_reference
from citectx.bibliography.entries import Bibliography
from citectx.bibliography.printed_entry import parse_entry
from citectx.readers.latex.source import group, without_comments
from citectx.text.tex import untex

_BIBITEM = re.compile(r"\\bibitem\s*(?:\[(?:\{[^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+\}|[^\]]){0,400}?\])?[\s%]*\{([^{}]+)\}")
_NOISE = re.compile(r"\\(?:bibfield|bibinfo|href@noop)\s*\{\w*\}|\\(?:Bibitem\w+|bib\w*font|natexlab|urlprefix)\b|%\n")


def read_bbl(text: str) -> Bibliography:
    bibliography = Bibliography()
    parts = _BIBITEM.split(without_comments(re.sub(r"\\(?:begin|end)\{thebibliography\}", "", text)))
    for key, body in zip(parts[1::2], parts[2::2], strict=True):
        raw = untex(_NOISE.sub("", body[: 4 * limits.REFERENCE_CHARACTERS]))
        entry, stated = parse_entry(raw, key.strip()), re.search(r"\\bibinfo\s*\{title\}\s*(?=\{)", body)
        bibliography.references.append(replace(entry, title=untex(group(body, stated.end())[0])) if stated else entry)
        if not bibliography.references[-1].title:
            bibliography.problems.append(f"Reference {key} could not be read as authors, year and title: {raw[:80]!r}")
    parts = re.split(r"\\entry\{([^{}]+)\}", text)
    for key, body in zip(parts[1::2], parts[2::2], strict=True):
        fields = {found[1]: group(body, found.end())[0] for found in re.finditer(r"\\field\{(\w+)\}(?=\{)", body)}
        fields |= dict(re.findall(r"\\verb\{(\w+)\}\s*\\verb (\S+)", body))
        people = re.sub(r"\\bib\w+ ?", " ", body.partition("\\name{editor}")[0])
        names = (group(people, found.end())[0] for found in re.finditer(r"\bfamily=(?=\{)", people))
        bibliography.references.append(
            bibtex_reference(key, fields | {"author": " and ".join(f"{{{name}}}" for name in names)})
        )
    return bibliography
