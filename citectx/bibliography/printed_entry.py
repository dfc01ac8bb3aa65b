"""One entry of a printed reference list, in any of the usual styles."""

import re

from citectx import limits
from citectx.paper import Reference
from citectx.text.identifiers import YEAR, find_arxiv, find_doi
from citectx.text.markers import PARTICLES
from citectx.text.names import family_name, full_name
from citectx.text.stopwords import STOP_WORDS

_UPPER = "[A-ZÀ-ÖØ-ÞĀ-ſ]"
_PARTICLE = rf"(?:(?i:{'|'.join(PARTICLES)}|im|zu|al) )"
_WORD = rf"(?:d['’])?{_UPPER}[\w'’-]{{1,30}}+"
_FAMILY = rf"{_PARTICLE}{{0,2}}{_WORD}(?: {_PARTICLE}{{0,2}}{_WORD}){{0,2}}?"
_DOTTED = rf"{_UPPER}[a-z]?\.(?:[ -]{{0,2}}{_UPPER}\.|-[a-z]\.){{0,4}}"
_SUFFIX = r"(?:,? (?:Jr|Sr|II|III|2nd|3rd)\b\.?)?"
# Longer forms first. Each must be followed by a separator or the list's end.
NAME_FORMS = (
    re.compile(rf"(?P<family>{_FAMILY})(?:, ?| (?={_DOTTED}(?:,| and | & | \(| et al)))(?P<given>{_DOTTED}){_SUFFIX}"),
    re.compile(
        rf"(?P<family>{_FAMILY}),? (?P<given>(?:{_UPPER}-?){{1,4}}){_SUFFIX}(?=[,.:;]| and | & | et al| \(?\d{{4}})"
    ),
    re.compile(rf"(?P<given>{_DOTTED}) ?(?P<family>{_FAMILY}){_SUFFIX}(?=[,.:;]| and | & | et al| \(?\d{{4}})"),
    re.compile(
        rf"(?P<whole>{_WORD}(?: (?:{_DOTTED}|{_UPPER}\b"
        rf"|{_PARTICLE}{{0,2}}{_WORD})){{0,3}} {_PARTICLE}{{0,2}}{_WORD}){_SUFFIX}(?=[,.:;]| and | & "
        rf"| et al| \(?\d{{4}})"
    ),
)
_INVERTED_FIRST = re.compile(
    rf"(?P<family>{_PARTICLE}{{0,2}}{_WORD}), (?P<given>{_WORD}(?: {_WORD})?(?: {_DOTTED})?)(?=[,.;]| and | \(?\d{{4}})"
)
_SEPARATOR = re.compile(r"[,;]? ?(?:and |& |… |\.\.\. )|[,;] ?")
_LIST_END = re.compile(r"[,;]? ?(?:et\.? al\b|and others)?\.?(?:,? \(?(?:[Ee]ds?|editors?)\b\.?\)?)?[.:,]? ?")
_DATE = re.compile(rf"[(\[]?(?:{YEAR.pattern}|in press|n\.d\.|forthcoming)(?:, \w{{3,9}}(?: \d\d?)?)?[)\]]?[.,:]? ?")
_QUOTED = re.compile(r"[“\"‘](.{8,400}?)[,.]?[”\"’](?![a-z])")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z])(?<!\bsp)(?<!\bet al)\.(?= [^a-z]|$| in:| arXiv| doi| http|[A-Z][a-z])"
    r"|(?<=[?!]) (?=In\b|[A-Z][\w. ]{0,40}[,.]? \(?\d)|, (?:in |[Ii]n Proc|pp\.|"
    r"(?:[A-Z][a-z]{0,8}\. ){1,4}(?:[A-Z][a-z]*\.? ){0,2}\d)| \((?:19|20)\d\d\)"
)


def parse_entry(raw: str, key: str = "") -> Reference:
    text = raw[: limits.REFERENCE_CHARACTERS]
    authors, end = _authors(text)
    first_year = YEAR.search(text, 0, end + 200)
    if (
        first_year
        and first_year.start() > end + 2
        and _is_name_list(before := text[end : first_year.start()], has_names=bool(authors))
        and not text[:end].rstrip().endswith(".")
    ):
        # Names in a form that the patterns do not know, or an organisation, before the date.
        authors += [name.strip(" .,(") for name in _SEPARATOR.split(before) if len(name.strip(" .,(")) > 2]
        end = first_year.start()
    date = _DATE.match(text, end)
    rest = text[date.end() if date else end :].lstrip(" .,:)")
    without_links = re.sub(
        r"(?:https?:|10\.\d{4})\S*|(?:[Aa]ccessed|[Cc]ited|[Rr]etrieved|[Vv]isited).{0,25}", "", rest
    )
    years = [found[1] for found in YEAR.finditer(without_links)]
    dated = re.findall(r"\(((?:19|20)\d\d)\)|\b((?:19|20)\d\d)[ A-Za-z\d]{0,8};", without_links)
    year = date[1] if date else "".join(dated[-1]) if dated else years[-1] if years else None
    quoted, stop = _QUOTED.match(rest), _TITLE_END.search(rest)
    title = (
        quoted[1]
        if (quoted and not rest[quoted.end() :][1:2].islower()) or (quoted and rest[quoted.end() - 2] in ",.")
        else rest[: stop.start() if stop else 300]
    )
    return Reference(
        key, title.strip(" ,"), tuple(authors), int(year) if year else None, find_doi(text), raw, find_arxiv(text)
    )


def starts_with_author(text: str) -> bool:
    return bool(_authors(text[:300])[0])


def _authors(text: str) -> tuple[list[str], int]:
    """The longest list of names in one form, and where it ends. Only the first name may be inverted otherwise."""
    best: tuple[list[str], int] = ([], 0)
    for form in NAME_FORMS:
        names, end = list[str](), 0
        found = form.match(text) or (
            None if form in NAME_FORMS[:2] else NAME_FORMS[0].match(text) or _INVERTED_FIRST.match(text)
        )
        is_last = False
        while found:
            parts = found.groupdict()
            family = parts.get("family") or family_name(parts["whole"])
            names.append(full_name(family, parts.get("given") or parts["whole"].removesuffix(family)))
            end, separator = found.end(), _SEPARATOR.match(text, found.end())
            found = form.match(text, separator.end()) if separator and not is_last else None
            is_last = bool(separator and separator[0].strip(",; "))
        # "Roe J. Tidy Data. J Stat 2014;59" has a title where "Ada J. Roe. 2014." has a family name.
        is_title = (
            form is NAME_FORMS[3]
            and len(names) == 1
            and best[0]
            and re.search(r"\d{4}[ \w]{0,8};|Available from", text)
        )
        if names and end > best[1] and not is_title:
            best = (names, end)
    closing = _LIST_END.match(text, best[1])
    return best[0], closing.end() if closing and best[0] else best[1]


def _is_name_list(text: str, has_names: bool) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", text)
    is_plain = all(word[0].isupper() or word in ("and", "et", "al", "of", "for", *PARTICLES) for word in words)
    has_title = (
        bool(re.search(r"[a-z]{3}\. +\w.*[a-z]", text))
        or sum(word.lower() in STOP_WORDS - {"and"} for word in words) > 1
    )
    return (
        is_plain
        and not has_title
        and (not has_names or len(text) < 80)
        and text.rstrip()[-1:] in ".(,"
        and "“" not in text
    )
