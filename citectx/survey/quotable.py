"""Which sentences make sense when quoted alone (model-written patterns)."""

import re

from citectx.paper import TITLE, Paper, Sentence
from citectx.text.headings import section_role

_ENDING = re.compile(r"[.!?][\"'”’)\]]*[⁰-⁹¹²³,–]*$")
_POINTS_ELSEWHERE = re.compile(
    r"(?i)\b(?:tables?|fig(?:ure)?s?|sec(?:tion)?s?|eq(?:uation|n)?s?|appendix|algorithm)\.? ?[(‹]?(?:\d|‹)"
    r"|\bas follows\b|\bthe following\b|\b(?:above|below|aforementioned)\b|(?:rest|remainder) of (?:the"
    r"|this) paper|\bwe (?:also )?(?:thank|hope)\b|https?:"
)
_FORMULA = re.compile(r"[=∑∏∈≤≥→…|{}\\•\ue000-\uf8ff]|(?:\b[b-z] ){2}|\w- (?!and|or|to)\w|\w{26}|\. [a-z] [A-Z]")
_REFERS_BACK = re.compile(
    r"(?i)^(?:(?:this|these|that|those|such|both)\b(?! (?:paper|work|study|article|report)\b)|(?:it|its"
    r"|they|their|he|she|his|her)\b"
    r"|(?:however|but|and|or|so|yet|thus|hence|therefore|then|also|here is|instead|otherwise|moreover"
    r"|furthermore|further|similarly|likewise"
    r"|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|finally|besides|additionally|consequently|nevertheless|again|note|another"
    r"|in (?:addition|contrast|particular|other words|this (?:way|case))|for (?:example|instance)"
    r"|as a result|on the other hand|to (?:do so|this end)|the (?:latter|former))\b)"
)


def is_prose(sentence: Sentence) -> bool:
    """A whole sentence of running text: no fragment, caption, formula or acknowledgement."""
    words = sentence.text.split()
    if (
        sentence.kind != "text"
        or sentence.section == TITLE
        or section_role(sentence.section) == "back"
        or not 3 <= len(words) <= 70
    ):
        return False
    is_whole = not words[0].islower() and _ENDING.search(sentence.text) and not sentence.text.endswith(" al.")
    is_wordy = sum(any(map(str.islower, word)) for word in words) > 0.6 * len(words)
    return bool(is_whole and is_wordy and not _FORMULA.search(sentence.text))


def stands_alone(sentence: Sentence) -> bool:
    text = sentence.text
    is_balanced = text.count("(") == text.count(")") and text[0].isalpha()
    return is_prose(sentence) and is_balanced and not (_POINTS_ELSEWHERE.search(text) or _REFERS_BACK.match(text))


def is_quotable(paper: Paper, number: int) -> bool:
    """It stands alone, and lies wholly on the page that it starts on."""
    sentence = paper.sentences[number]
    following = next((each for each in paper.sentences[number + 1 : number + 30] if each.kind == "text"), sentence)
    return (
        bool(sentence.text)
        and len(sentence.text.split()) > 5
        and stands_alone(sentence)
        and following.page == sentence.page
    )
