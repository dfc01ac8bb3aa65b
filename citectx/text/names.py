"""People's names."""

import re
from collections.abc import Sequence

from citectx.text.markers import PARTICLES
from citectx.text.words import fingerprint

_BODY = re.compile(
    r"\b(?:Organi[sz]ation|Consortium|Collaboration|Group|Team|Committee|Association|Institute|Society|Agency|Council)\b"
)


def full_name(family: str | None, given: str | None = "") -> str:
    """`Family, Given`"""
    return ", ".join(filter(None, (" ".join((part or "").split()) for part in (family, given))))


def family_name(name: str) -> str:
    """`van Roe` from `van Roe, J.`, `Jo van Roe` or `van Roe JK`."""
    if "," in name:
        return name.partition(",")[0].strip()
    if _BODY.search(name):
        return name
    *first, last = [word for word in name.split() if word.rstrip(".") not in ("Jr", "Sr", "II", "III")] or [""]
    if first and re.fullmatch(r"(?:[^\W\d_a-z][.-]{0,2}){1,3}", last):
        return " ".join(word for word in first if not re.fullmatch(r"(?:[^\W\d_a-z]\.-?)+", word)) or last
    while first and first[-1].lower() in PARTICLES and (first[-1].islower() or len(first) > 1):
        last = f"{first.pop()} {last}"
    return last


def author_year(authors: Sequence[str], year: int | None) -> str:
    """`Roe (2001)`, `Roe and Ash (2001)` or `Roe et al. (2001)`; "" without authors."""
    families = [family_name(name) for name in authors[:3]]
    names = f"{families[0]} et al." if len(families) > 2 else " and ".join(families)
    return f"{names} ({year})" if names and year else names


def name_parts(name: str) -> set[str]:
    """Every word that may be the family name. Papers and their citers often disagree about which one is."""
    words = re.split(r"[\s.,]+", name)
    parts = {fingerprint(part) for word in words for part in (word, *word.split("-")) if word.lower() not in PARTICLES}
    return {part for part in parts | {fingerprint(family_name(name))} if len(part) > 1}
