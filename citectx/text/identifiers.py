"""DOIs, arXiv ids and years in running text."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\. ?\d{4,9}/ ?[^\s\"{}]{1,200}(?:(?<=[/._-]) (?=[a-z\d][^\s]{0,60}\d|\d)[^\s\"{}]{1,100})?")
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:. ]{0,2}(?:preprint )?)|\babs/)(\d{4}\. ?\d{4,5}|[a-z-]{2,10}"
    r"(?:\.[a-z]{2})?/\d{7})",
    re.I,
)
YEAR = re.compile(r"(?<![\d/–-])(?<!\d[.:])((?:1[6-9]|20)\d\d)([a-z]?)(?![\w]|[–-]\d{3}|\.\d{4})")


def find_doi(text: str) -> str | None:
    """In lower case, mended where a line's end broke it, and without the punctuation that follows it."""
    if not (found := _DOI.search(unquote(text) if "%2" in text else text)):
        return None
    doi = re.sub(r"\. (?:19|20)\d\d\W*$", "", found[0]).replace(" ", "").replace("\\_", "_").rstrip(".,;]>'”")
    return (doi[:-1].rstrip(".") if doi.endswith(")") and doi.count(")") > doi.count("(") else doi).lower()


def find_arxiv(text: str) -> str | None:
    """Without its version."""
    found = _ARXIV.search(text)
    return found[1].replace(" ", "").lower() if found else None


def find_year(value: object) -> int | None:
    """The year of a date field, in any of the ways that dates are written."""
    found = re.search(r"(?<!\d)(?:1[4-9]|20)\d\d(?!\d)", str(value or ""))
    return int(found[0]) if found else None
