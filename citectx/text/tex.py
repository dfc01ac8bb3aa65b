"""Short pieces of LaTeX, such as a BibTeX field, as plain text."""

import re
from functools import cache, lru_cache
from typing import Any

from citectx.text.characters import tidy

_LINK = re.compile(
    r"\\href\s*\{[^{}]{0,500}\}|\\(?:url|doi|path|mkbib\w+|enquote|textsc|mbox)\b|\\bibinfo\s*\{\w+\}|\\newblock\b|\\penalty-?\d+"
)


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()


@lru_cache(maxsize=4096)
def untex(text: str) -> str:
    r"""`P{\'{e}}rez \& {DNA}` -> `Pérez & DNA`. Spaces at the ends are dropped."""
    text = _LINK.sub(" ", text) if "\\" in text else text
    if "\\" in text or "$" in text:
        try:
            return tidy(_converter().latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", text)))
        except Exception:  # the converter fails in many ways on what it does not know
            text = re.sub(r"\\[A-Za-z]+|[\\$]", "", text)
    return tidy(typeset(text.replace("{", "").replace("}", "")))


def typeset(text: str) -> str:
    """TeX's spellings of dashes, quotes and spaces."""
    return text.replace("---", "—").replace("--", "–").replace("``", "“").replace("''", "”").replace("~", " ")
