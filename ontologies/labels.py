"""What every format's reader yields, and the choice among it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ontologies.errors import OntologyError

SCOPES = ("exact", "related", "narrow", "broad")


class Label(NamedTuple):
    """One name of a concept. Its preferred name is "exact", and "" is an unstated language."""

    text: str
    scope: str = "exact"
    language: str = ""


Concept = list[Label]


@dataclass(frozen=True)
class Selection:
    """The scopes and languages that count as synonyms."""

    scopes: tuple[str, ...]
    languages: tuple[str, ...]

    @classmethod
    def of(cls, scopes: str | Iterable[str], languages: str | Iterable[str]) -> "Selection":
        def names(given: str | Iterable[str]) -> set[str]:
            return {name.strip().lower() for name in (given.split(",") if isinstance(given, str) else given)}

        wanted = names(scopes) | {"exact"}
        if unknown := wanted - {*SCOPES, "all"}:
            raise OntologyError(f"Unknown scope {min(unknown)!r}. Choose from {', '.join(SCOPES)} or all.")
        return cls(tuple(sorted(SCOPES if "all" in wanted else wanted)), tuple(sorted(names(languages))))

    def terms(self, concept: Concept) -> list[str]:
        chosen = (
            label.text for label in concept if label.scope in self.scopes and self._speaks(label.language.lower())
        )
        return [*{term.casefold(): term for text in sorted(chosen) if (term := " ".join(text.split()))}.values()]

    def _speaks(self, language: str) -> bool:
        return not language or not {"all", language, language.partition("-")[0]}.isdisjoint(self.languages)
