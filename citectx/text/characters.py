"""Characters as typesetters write them: ligatures, loose accents, superscripts."""

import re
import unicodedata

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
DASHES = "-‐‑‒–—−"

_RAISE = str.maketrans("0123456789", RAISED_DIGITS)
_LOWER = str.maketrans(RAISED_DIGITS + "⁻˒", "0123456789-,")
_REPLACED = {
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"},
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff", ""),
    **dict.fromkeys("‐‑", "-"),
}
_UNWANTED = re.compile(
    f"[{''.join(_REPLACED)}\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# TeX sets an accent as a character of its own, before its letter.
_ACCENTS = dict(
    zip("´¨ˆ˜ˇ˘˚¸˙˝¯`", "\u0301\u0308\u0302\u0303\u030c\u0306\u030a\u0327\u0307\u030b\u0304\u0300", strict=True)
)
_LOOSE_ACCENT = re.compile(r"(?:(?<=[A-Za-z]) (?=[´¨ˇ˘][a-zı]))?([´¨ˆ˜ˇ˘˚˙˝¯]|(?<=[a-z])`)([A-Za-zı])|([cCsS]) ?¸")
_UNDECOMPOSED = str.maketrans(
    {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ß": "ss", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_PRIVATE_IN_WORD = re.compile(r"[^\W\d_]{0,20}[\ue000-\uf8ff\ufffd]+[^\W\d_]{0,20}")
_PRIVATE = re.compile("[\ue000-\uf8ff\ufffd]")


def mend(text: str) -> str:
    """The text with ligatures spelled out, accents composed and invisible characters gone."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNWANTED.sub(lambda found: _REPLACED.get(found[0], ""), text)
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def tidy(text: str) -> str:
    """`mend`, on one line with single spaces."""
    return " ".join(mend(text).split())


def attach_accents(text: str) -> str:
    """`P´erez` -> `Pérez`."""

    def attach(found: re.Match[str]) -> str:
        accent, letter = (found[1], found[2]) if found[1] else ("¸", found[3])
        composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
        return composed if len(composed) == 1 else found[0]

    return text if text.isascii() else _LOOSE_ACCENT.sub(attach, text)


def accented(word: str, accent: str, place: float) -> str | None:
    """The word with the loose accent on the fitting letter nearest that place; None if there is none."""
    if accent not in _ACCENTS:
        return None
    for number in sorted(
        range(len(word)), key=lambda each: abs(each + 0.5 - place) + 0.8 * (word[each].lower() not in "aeiouı")
    )[:3]:
        if len(letter := unicodedata.normalize("NFC", word[number].replace("ı", "i") + _ACCENTS[accent])) == 1:
            return word[:number] + letter + word[number + 1 :]
    return None


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.translate(_UNDECOMPOSED))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def raised(text: str) -> str:
    """Superscript text with its digits as Unicode superscripts, so that 10⁵ never reads as 105."""
    return re.sub(rf"^[{DASHES}](?=\d)", "⁻", text).translate(_RAISE)


def lowered(text: str) -> str:
    return text.translate(_LOWER)


def damaged_words(text: str) -> list[str]:
    """Words that hold a private-use or unmapped glyph, which is usually a ligature that the font does not name."""
    if not _PRIVATE.search(text):
        return []
    return [_PRIVATE.sub("?", word) for word in _PRIVATE_IN_WORD.findall(text) if sum(map(str.isalpha, word)) > 1]
