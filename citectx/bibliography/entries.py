"""What a bibliography's reader returns."""

from dataclasses import dataclass, field, replace

from citectx.paper import Reference
from citectx.text.names import family_name
from citectx.text.words import fingerprint


@dataclass
class Bibliography:
    """`problems` names each entry that could not be read. `aliases` lead from other names of an entry to its key."""

    references: list[Reference] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)

    def extend(self, other: "Bibliography") -> None:
        self.references += other.references
        self.problems += other.problems
        self.aliases |= other.aliases


def described(reference: Reference, venue: str = "") -> Reference:
    """The reference with a line for people in `raw`, where its source has only fields."""
    authors = "; ".join(reference.authors[:6]) + " et al" * (len(reference.authors) > 6)
    parts = (authors, str(reference.year or ""), reference.title, venue)
    return replace(reference, raw=reference.raw or " ".join(f"{part.rstrip('.')}." for part in parts if part))


def free_key(reference: Reference, taken: set[str]) -> str:
    """A key such as `roe2001` or `roe2001-2` for an entry that has none. It is added to `taken`."""
    name = fingerprint(family_name(reference.authors[0]) if reference.authors else reference.title)[:20] or "ref"
    stem = key = f"{name}{reference.year or ''}"
    if key in taken:
        key = next(each for number in [*range(2, 30), len(taken) + 30] if (each := f"{stem}-{number}") not in taken)
    taken.add(key)
    return key
