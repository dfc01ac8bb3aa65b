"""Section headings and captions, by their wording (model-written patterns)."""

import re

from citectx.text.stopwords import STOP_WORDS

NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,4}\.|[A-H](?:\.\d{1,2})+\.?|[A-H]\.)\s+(?=[^\W\d_]|\d+[A-Z-])"
)
ABSTRACT_HEADING = re.compile(r"(?i:a ?b ?s ?t ?r ?a ?c ?t)(?![A-Za-z])[\s.:—–¹*-]*")
REFERENCES_HEADING = re.compile(
    r"(?:bibliographical |cited |supplementary )?(?:references?(?: and notes| cited| list)?|bibliography|"
    r"(?:literature|works) cited)[.:]?",
    re.IGNORECASE,
)
USUAL_HEADING = re.compile(
    r"(?:abstract|summary|introduction|background|related work|previous work|(?:materials? and )?methods?|methodology"
    r"|experiments?|evaluation|results?(?: and discussion)?|discussion|conclusions?(?: and future work)?|future work"
    r"|limitations|acknowledge?ments?|funding|appendix(?: [A-Z1-9]\b.{0,60})?|appendices|supplementary "
    r"(?:material|information))[.:]?",
    re.IGNORECASE,
)
CAPTION = re.compile(
    r"(?:Supplementary |Extended Data )?(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Algorithm|Scheme|Box)"
    r" ?(?:[A-Z]?\d+(?:\.\d+)?[a-z]?|[IVX]+)(?P<mark> ?[:.|—–](?!\d)|$| (?=[A-Z]))"
)

ROLES = {
    "title": r"^title$",
    "abstract": r"abstract|^(?:author )?summary$",
    "back": (
        r"acknowledg|funding|contribution|competing|conflicts? of|disclosure|availability|declaration"
        r"|copyright|supplement|supporting info"
    ),
    "introduction": r"introduction|background|motivation|overview",
    "related": r"related|previous|prior work|literature",
    "conclusion": r"conclu|future|summary|outlook",
    "discussion": r"discussion|limitation",
    "results": r"result|experiment(?!al proc)|evaluation|finding|performance",
    "methods": r"method|material|procedure|statistic|approach|model|algorithm",
}
_ROLES = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in ROLES.items()}


def section_name(heading: str) -> str:
    """`2.1 RELATED WORK:` -> `Related Work`."""
    number = NUMBERED.match(heading)
    name = heading[number.end() if number else 0 :].strip(" .:#*_")
    if ABSTRACT_HEADING.fullmatch(name):
        return "Abstract"
    if name.isupper() and len(name) > 5:
        return " ".join(
            word if place and word in STOP_WORDS else word.capitalize()
            for place, word in enumerate(name.lower().split())
        )
    return name


def section_role(name: str) -> str:
    """One of ROLES, or "" for a heading that does not say."""
    return next((role for role, pattern in _ROLES.items() if pattern.search(name)), "")
