"""Numbers with their units, and whether two of them say the same."""

import re
from typing import NamedTuple

from citectx.text.characters import RAISED_DIGITS, lowered
from citectx.text.words import term

# Model-written tables. A unit is its dimension and its size in that dimension.
UNITS: dict[str, tuple[str, float]] = {
    **dict.fromkeys(("%", "percent", "per cent", "percentage points", "points"), ("%", 1)),
    **dict.fromkeys(("fold", "times", "x", "×"), ("fold", 1)),
    **dict.fromkeys(("°C", "° C"), ("temperature", 1)),
    **{
        name: ("time", size)
        for size, names in (
            (1e-3, "ms"),
            (1, "s sec second seconds"),
            (60, "min minute minutes"),
            (3600, "h hr hour hours"),
            (86_400, "d day days"),
            (604_800, "wk week weeks"),
            (2_629_800, "month months"),
            (31_557_600, "yr year years"),
        )
        for name in names.split()
    },
    **{
        prefix + unit: (dimension, size)
        for unit, dimension in (
            ("g", "mass"),
            ("m", "length"),
            ("l", "volume"),
            ("L", "volume"),
            ("M", "concentration"),
            ("Hz", "frequency"),
        )
        for prefix, size in {"n": 1e-9, "µ": 1e-6, "μ": 1e-6, "u": 1e-6, "m": 1e-3, "c": 1e-2, "": 1, "k": 1e3}.items()
    },
    **{
        name: ("mass", size)
        for size, names in ((1e-6, "microgram"), (1e-3, "milligram"), (1, "gram"), (1e3, "kilogram"))
        for name in (names, names + "s")
    },
}
MULTIPLIERS = {"hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
NUMBER_WORDS = dict(
    zip("two three four five six seven eight nine ten eleven twelve".split(), range(2, 13), strict=True)
) | dict(zip("twenty thirty forty fifty sixty seventy eighty ninety".split(), range(20, 100, 10), strict=True))
FRACTIONS = {
    "half": 50,
    "a third": 33.3,
    "one third": 33.3,
    "two thirds": 66.7,
    "a quarter": 25,
    "one quarter": 25,
    "three quarters": 75,
    "a fifth": 20,
    "one in five": 20,
    "one in four": 25,
    "one in three": 33.3,
    "one in ten": 10,
}

_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
_FRACTION = "|".join(name.replace(" ", "[ -]") for name in FRACTIONS)
_QUANTITY = re.compile(
    rf"(?<![\w./])(?<![^\W\d]-)(?:(?P<fraction>(?i:{_FRACTION}))(?![\w-])"
    rf"|(?:(?P<digits>\d{{1,3}}(?:[, ]\d{{3}}){{1,4}}(?![\d.·]\d|\d)|\d{{1,12}}(?:[.·]\d{{1,8}})?)"
    rf"|(?P<word>(?i:{'|'.join(NUMBER_WORDS)})))"
    rf"(?: ?[×x] ?10(?P<power>⁻?[{RAISED_DIGITS}]{{1,2}}))?(?: (?P<multiplier>{'|'.join(MULTIPLIERS)}))?"
    rf"(?:[ -]?(?P<unit>{_UNIT})(?![^\W\d])|(?![\w{RAISED_DIGITS}]|\.\d|-[A-Za-z]*[A-Z])))"
)
_LABELLED = re.compile(
    r"(?i)\b(?:fig(?:ure)?s?|tables?|sections?|eq(?:uation)?s?|refs?|chapter|appendix|phase|type|stage"
    r"|grade|version|pp?|no|per)\.? ?$"
)
_MARKER_END = re.compile(r"[\d, –-]{0,30}[\])]")
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_MONTH = re.compile(rf"(?:{_MONTHS}) \||\| (?:{_MONTHS})")
_NEXT_WORD = re.compile(r" ([a-z]{3,30})")
_RANGE = re.compile(r" ?(?:[-–—−]|to|and|or|vs\.?|±) ?")
_ROUGHLY = re.compile(r"(?i)(?:about|approximately|approx\.|around|roughly|nearly|almost|some|[~∼≈]) ?(?:an? )?$")
_ABOVE = re.compile(r"(?i)(?:more than|greater than|over|above|at least|exceed\w*|[>≥]) ?$")
_BELOW = re.compile(r"(?i)(?:less than|fewer than|under|below|up to|within|[<≤]) ?$")


class Quantity(NamedTuple):
    """A number in its dimension's base unit. It stands for any value from `low` to `high`, as it may be rounded."""

    text: str
    value: float
    low: float
    high: float
    dimension: str
    is_spelled: bool
    noun: str
    """The term of the word that follows, as in "six pandas"."""

    def agrees_with(self, stated: "Quantity") -> bool:
        """Whether this claimed quantity may be the stated one, rounded or in other units."""
        dimensions = {self.dimension, stated.dimension}
        scales = [1.0] if len(dimensions - {""}) < 2 else []
        if dimensions == {"%", ""}:
            scales.append(100 if self.dimension else 0.01)
        return any(
            self.low <= stated.value * scale <= self.high
            or (scale == 1 and stated.low < self.value < stated.high and stated.high - stated.low < 0.1 * stated.value)
            for scale in scales
        )


def quantities(text: str) -> list[Quantity]:
    """Measured numbers: not years, labels (Table 2), list items, or parts of names (IL-6)."""
    found = [each for each in _QUANTITY.finditer(text) if _is_measured(each, text)]
    units = [each["unit"] for each in found]
    for place in reversed(range(len(found) - 1)):  # in "5 to 7 days", both are days
        if not units[place] and _RANGE.fullmatch(text, found[place].end(), found[place + 1].start()):
            units[place] = units[place + 1]
    return [
        _quantity(each, unit, text[max(0, each.start() - 20) : each.start()])
        for each, unit in zip(found, units, strict=True)
    ]


def _is_measured(found: re.Match[str], text: str) -> bool:
    before, after = text[max(0, found.start() - 12) : found.start()], text[found.end() : found.end() + 1]
    if found["unit"] or found["multiplier"]:
        return not re.fullmatch(r"(?:19|20)\d0s", found[0])
    is_year, is_item = re.fullmatch(r"(?:19|20)\d\d", found[0]), len(found[0]) == 1 and after == ")"
    is_left_of_marker = found[0].isdigit() and _MARKER_END.match(text, found.end()) and "=" not in before
    return not (
        is_year
        or is_item
        or is_left_of_marker
        or _LABELLED.search(before)
        or _MONTH.search(f"{before[-10:]}|{text[found.end() : found.end() + 10]}")
    )


def _quantity(found: re.Match[str], unit: str | None, before: str) -> Quantity:
    dimension, size = ("%", 1.0) if found["fraction"] else UNITS.get(unit or "", ("", 1.0))
    following = _NEXT_WORD.match(found.string, found.end())
    digits = re.sub("[, ]", "", found["digits"] or "").replace("·", ".")
    if found["fraction"]:
        number, slack = float(FRACTIONS[found["fraction"].lower().replace("-", " ")]), 5.0
    elif found["word"]:
        number, slack = float(NUMBER_WORDS[found["word"].lower()]), 0.5
    else:
        number, slack = float(digits), 0.5 * 10.0 ** -len(digits.partition(".")[2])
        if "." not in digits:  # 1,200 may be 1,234, but 10 is hardly 14
            slack = max(slack, min(0.5 * 10 ** (len(digits) - len(digits.rstrip("0"))), 0.05 * number))
    size *= MULTIPLIERS.get(found["multiplier"], 1) * 10.0 ** int(lowered(found["power"] or "0"))
    slack = max(slack, 0.12 * number) if _ROUGHLY.search(before) else slack
    low = 0.6 * number if _BELOW.search(before) else number - slack
    high = 1.5 * number if _ABOVE.search(before) else number + slack
    return Quantity(
        found[0],
        number * size,
        low * size * (1 - 1e-9),
        high * size * (1 + 1e-9),
        dimension,
        not digits,
        term(following[1]) if following else "",
    )
