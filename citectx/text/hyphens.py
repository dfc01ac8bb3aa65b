"""Whether a hyphen at a line's end belongs to the word. The document's own spelling decides where it can."""

import re
from collections import Counter
from collections.abc import Iterable

# Model-written word lists.
COMPOUND_HEADS = frozenset("self well non cross semi high low long short large small fine real two three".split())
COMPOUND_TAILS = frozenset(
    """based dependent specific related induced driven like free level scale term associated mediated derived oriented
    aware type independent sensitive positive negative linked known quality order""".split()
)
SUFFIXES = frozenset(
    "ing ed er ers ly able ness less ment ments tion tions ful ship ever fore out side work set".split()
)
PREFIXES = frozenset("in on an be to re de un for con pro per pre dis mis sub out over under with inter there".split())

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_LAST_PART = re.compile(r"[^\W_]{1,40}$")
_FIRST_PART = re.compile(r"[^\W_]{1,40}")


class LineJoiner:
    """Joins the lines of one document."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        self._compounds: Counter[tuple[str, str]] = Counter()
        broken = False
        for line in lines:
            found = _WORD.findall(line.lower())
            whole = found[broken : len(found) - line.endswith("-")]
            broken = line.endswith("-")
            self._words.update(whole)
            for parts in (word.split("-") for word in whole if "-" in word):
                self._compounds.update(zip(parts, parts[1:], strict=False))

    def continued(self, line: str, following: str) -> str:
        """The line, ready for the following one to be appended: with a space, its hyphen, or neither."""
        if line.endswith("\u00ad"):
            return line[:-1]
        if len(line) < 2 or line[-2].isspace() or line[-1] not in "-–—/":
            return line + " "
        left, right = _LAST_PART.search(line[-41:-1]), _FIRST_PART.match(following)
        if line[-1] != "-" or not left or not right:
            return line
        if right[0] in ("and", "or") and not self._words[(left[0] + right[0]).lower()]:
            return line + " "
        return (
            line
            if self._keeps_hyphen(left[0], right[0], in_compound="-" in line[-len(left[0]) - 2 : -1])
            else line[:-1]
        )

    def _keeps_hyphen(self, left: str, right: str, in_compound: bool) -> bool:
        first, second = left.lower(), right.lower()
        apart, together = self._compounds[first, second], self._words[first + second]
        if apart or together:
            return apart > together
        if not (left.isalpha() and right.isalpha()) or len(left) == 1:
            return True
        if right[0].isupper() or left[-1].isupper():
            return not (left.isupper() and right.isupper())
        if second in SUFFIXES or first in PREFIXES:
            return False
        if first in COMPOUND_HEADS or second in COMPOUND_TAILS:
            return True
        return bool(self._words[second]) and (
            in_compound or (bool(self._words[first]) and min(len(first), len(second)) > 2)
        )
