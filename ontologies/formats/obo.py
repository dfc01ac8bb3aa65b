"""The OBO flat file format."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from ontologies.errors import OntologyError
from ontologies.labels import Concept, Label
from ontologies.source import open_text

_WANTED = ("[", "id:", "name:", "synonym:", "is_obsolete:")
_OLD_SYNONYM = re.compile(r'^(exact|narrow|broad|related)_synonym: *("(?:[^"\\]|\\.)*").*')
_SYNONYM = re.compile(r'^synonym: *("(?:[^"\\]|\\.)*") *(EXACT|NARROW|BROAD|RELATED)?.*', re.IGNORECASE)


def read(path: Path) -> Iterator[Concept]:
    import fastobo

    with open_text(path) as text:
        # fastobo is strict, and released ontologies often break the rules in clauses that we have no use for.
        kept = "".join(f"{_normalised(line.strip())}\n" for line in text)
    try:
        for frame in fastobo.iter(io.BytesIO(kept.encode()), threads=1):
            if isinstance(frame, fastobo.term.TermFrame):
                clauses = list(frame)
                if not any(getattr(clause, "obsolete", False) for clause in clauses):
                    names = [Label(clause.name) for clause in clauses if isinstance(clause, fastobo.term.NameClause)]
                    synonyms = [clause.synonym for clause in clauses if isinstance(clause, fastobo.term.SynonymClause)]
                    yield names + [Label(synonym.desc, synonym.scope.lower()) for synonym in synonyms]
    except SyntaxError as error:
        raise OntologyError(f"{path} is not valid OBO, near line {error.lineno}: {error.msg}.") from error


def _normalised(line: str) -> str:
    """The line in the syntax of OBO 1.4, or a blank one if it says nothing about names."""
    if old := _OLD_SYNONYM.match(line):
        return f"synonym: {old[2]} {old[1].upper()} []"
    if synonym := _SYNONYM.match(line):
        return f"synonym: {synonym[1]} {(synonym[2] or 'related').upper()} []"
    return line if line.startswith(_WANTED) else ""
