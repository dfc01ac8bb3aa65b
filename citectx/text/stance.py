"""What a sentence denies, which way it says things go, and how sure it is (model-written word lists)."""

import re

from citectx.text.words import form, term, words

_NEGATION = re.compile(
    r"(?i)\b(?:not(?! only| just| surprising)|no(?!\.)|never|neither|nor|none|cannot|fail(?:s|ed)? to"
    r"|unable to)\b|n['’]t\b"
)
_SOFT_NEGATION = re.compile(
    r"(?i)\b(?:without|lack\w*|absen\w+|little|few|hardly|unlikely|independent\w*|regardless|un(?:affected|changed|related|known|clear|necessary)|ineffective|equally|dispensable|non\w*)\b"
)
_SCOPE_END = re.compile(r"[,;:.()]|\b(?:but|whereas|while|although|because|which|and(?= \w+ed\b))\b")
_NO_DIRECTION = re.compile(r"(?i)\bat (?:least|most)\b|\b(?:more|less|fewer) than \d")
_SCOPE_TERMS = 3

OPPOSITES = [
    (frozenset(map(form, up.split())), frozenset(map(form, down.split())))
    for up, down in (
        (
            "increase higher greater larger elevate elevation rise rose raise enhance promote boost "
            "upregulate stimulate accelerate "
            "lengthen prolong longer extend faster stronger grew gain induce activate",
            "decrease lower smaller fewer less reduce reduction decline fell fall drop diminish inhibit "
            "suppress downregulate "
            "attenuate shorten shorter slow slower weaker cut loss block prevent repress",
        ),
        (
            "improve better outperform superior benefit beneficial help protect",
            "worsen worse underperform inferior impair harm harmful hurt degrade",
        ),
        ("positive positively", "negative negatively inverse inversely"),
        ("more", "fewer less"),
        ("most", "least"),
        ("effective", "ineffective"),
        ("safe", "unsafe"),
        ("common frequent", "rare uncommon infrequent"),
    )
]

HEDGE = re.compile(
    r"(?i)\b(?:may|might|could|possibl[ye]|perhaps|probabl[ye]|likely|potential(?:ly)?|presumably|putative|preliminary"
    r"|suggest\w*|speculat\w+|hypothesi[sz]\w+|propos\w+ that|seems?|appears? to|thought to|believed?)\b"
)
OWN_WORK = re.compile(
    r"(?i)\b(?:unlike|following)\b.*\bwe\b|\bwe\b.*\bfollowing\b|\bwe (?:do not |don.t )?(?:use|train|set|run|ran)"
)
POINTER = re.compile(
    r"(?i)\b(?:we|i|authors)(?: \w+)? (?:us|employ|adopt|appl[yi]|follow|implement|ran|run|rel[yi]"
    r"|buil[dt] on|t(?:ake|ook)|refer)\w*"
    r"|\b(?:was|were|is|are) (?:\w+ )?(?:used|adopted|taken|obtained|downloaded|performed|implemented"
    r"|carried out|done)\b"
    r"|\b(?:described|reviewed|detailed|discussed|outlined|surveyed|available|found) (?:previously"
    r"|elsewhere|earlier|in detail|(?:in|by|at)\W*$)"
    r"|\bas (?:previously )?(?:described|in)\b|^(?:see|following|for (?:a |more |further )?(?:details?"
    r"|reviews?|overview|survey))\b|\bsee\W*$"
)


def negated_terms(text: str) -> dict[str, str]:
    """The terms that follow a negation closely, each with its word."""
    negated: dict[str, str] = {}
    for found in _NEGATION.finditer(text):
        scope = _SCOPE_END.split(text[found.end() : found.end() + 200], maxsplit=1)[0]
        negated |= {term(word): word for word in [*filter(term, words(scope))][:_SCOPE_TERMS]}
    return negated


def denies(text: str) -> bool:
    """Whether the text has any negation, outright or by a word such as "lack"."""
    return bool(_NEGATION.search(text) or _SOFT_NEGATION.search(text))


def directions(text: str) -> dict[tuple[int, bool], str]:
    """{(which pair of opposites, whether its first side): the word}, for the words that are not negated."""
    negated = negated_terms(text)
    return {
        (pair, key in up): word
        for word in words(_NO_DIRECTION.sub(" ", text))
        if (key := form(word)) not in negated
        for pair, (up, down) in enumerate(OPPOSITES)
        if key in up or key in down
    }
