"""Sentence splitting for scholarly prose."""

import re

from citectx.text.characters import DASHES, RAISED_DIGITS
from citectx.text.stopwords import STOP_WORDS

# Model-written word lists.
NEVER_LAST = frozenset(
    """e.g eg i.e ie cf vs viz dr prof mr mrs ms st fig figs eq eqs eqn eqns sec sect secs tab tbl ref refs ch chap
    approx ca suppl supp incl w.r.t a.k.a resp mt""".split()
)
BEFORE_NUMBERS = frozenset(
    """no nos p pp vol vols art app thm def ex exp alg lem prop cor ver v ed c cat nr est max min jan feb mar apr jun
    jul aug sep sept oct nov dec""".split()
)
SOMETIMES_LAST = frozenset("etc inc ltd co corp jr sr sp spp subsp var dept univ ph.d".split())
LETTERED_THINGS = frozenset(
    "appendix annex table figure fig section vitamin type group class model part panel hepatitis influenza".split()
)

_RAISED_MARKER = rf" ?[{RAISED_DIGITS}][{RAISED_DIGITS},˒⁻{DASHES[::-1]}]{{0,80}}(?: [{RAISED_DIGITS}]{{1,3}},?){{0,9}}"
_BRACKET_MARKER = rf" ?\[\d[\d, {DASHES[::-1]}]{{0,500}}\](?=\s+[A-Z])"
_END = re.compile(rf"""(?<![.!?])([.!?]{{1,4}})["'”’)\]]{{0,3}}({_RAISED_MARKER}|{_BRACKET_MARKER})?\s+(?=\S)""")
_NEXT = re.compile(rf"""["'“‘(\[•¿{RAISED_DIGITS}]{{0,3}} ?([^\W_][\w-]{{0,30}})(\.?)""")
_MARKER_NEXT = re.compile(r"[(\[](?:(?:1[6-9]|20)\d\d|\d+[,–-]|\d+[)\]](?! [A-Z])|\d+\])")
_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")
_ENUMERATOR = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*|[A-Za-z]|(?:Fig(?:ure|\.)?|Table) S?\d+)")
_BRACKETED = re.compile(r"\([^()]{0,120}\)|\[[^\[\]]{0,120}\]")


def split_sentences(text: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence of one paragraph. A marker after the full stop stays with its sentence."""
    enclosed = {place for found in _BRACKETED.finditer(text) for place in range(found.start(), found.end() - 1)}
    spans = []
    start = len(text) - len(text.lstrip())
    for end in _END.finditer(text):
        if end.end() - 1 not in enclosed and _is_boundary(text, start, end):
            spans.append((start, end.start() + len(end[0].rstrip())))
            start = end.end()
    if start < (last := len(text.rstrip())):
        spans.append((start, last))
    return spans


def _is_boundary(text: str, start: int, end: re.Match[str]) -> bool:
    following = _NEXT.match(text, end.end())
    if not following or _MARKER_NEXT.match(text, end.end()):
        return False
    word = following[1]
    # mRNA, p53 and β-actin start sentences too.
    if word[0].islower() and word.isascii() and word.replace("-", "").isalpha() and word.islower():
        return False
    if end[1] != ".":
        return word[0].isupper()
    if _ENUMERATOR.fullmatch(text, start, end.start()):
        return False
    *_, previous, last = ["", "", *text[max(start, end.start() - 60) : end.start()].split()]
    last = last.lstrip("([\"'“‘")
    lower = last.lower()
    is_initial = len(word) == 1 and bool(following[2])
    is_opener = word.istitle() and word.lower() in STOP_WORDS and not is_initial
    if lower in NEVER_LAST and not (lower in ("ms", "sec", "resp") and last.islower() and word[0].isupper()):
        return False
    if lower in BEFORE_NUMBERS and not word.isalpha() and not previous[-1:].isdigit() and not previous.endswith("°"):
        return False
    if lower == "al":
        return is_opener or (word.istitle() and word.isalpha() and not is_initial)
    if lower in SOMETIMES_LAST or _DOTTED.fullmatch(last):
        return is_opener or (lower == "etc" and word[0].isupper())
    if len(last) == 1 and last.isupper():
        return is_opener or bool(end[2]) or (word[0].isupper() and _takes_a_letter(previous) and not is_initial)
    return True


def _takes_a_letter(word: str) -> bool:
    """Whether a capital letter after this word is a label (vitamin D) rather than an initial (by J. Roe)."""
    if word.lower().rstrip("s.") in LETTERED_THINGS or word.lower() in LETTERED_THINGS:
        return True
    return word.isdigit() or word.endswith("°") or (word.isalpha() and word.islower() and word not in STOP_WORDS)
