"""The records that every reader produces and everything else consumes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, NamedTuple

from citectx.errors import InputError
from citectx.text.characters import tidy
from citectx.text.hyphens import LineJoiner
from citectx.text.names import author_year
from citectx.text.sentences import split_sentences

Kind = Literal["text", "caption", "footnote", "table"]

TITLE = "Title"
ABSTRACT = "Abstract"


class Sentence(NamedTuple):
    """A sentence and where it starts: `page` (from 1) in a PDF, `file` and `line` in a source file."""

    text: str
    section: str = ""
    page: int | None = None
    kind: Kind = "text"
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Reference:
    """An entry of a reference list or bibliography. Authors read `Family, Given` where the source tells them apart."""

    key: str
    title: str = ""
    authors: tuple[str, ...] = ()
    year: int | None = None
    doi: str | None = None
    raw: str = ""
    arxiv: str | None = None
    abstract: str = ""
    files: tuple[str, ...] = ()

    @property
    def author_year(self) -> str:
        """`Roe et al. (2001)`, or as much of that as is known."""
        return author_year(self.authors, self.year) or self.key


@dataclass(frozen=True, slots=True)
class Citation:
    """A marker, which begins at `start` in the sentence with index `sentence`.

    `references` are the keys that it means; `unresolved` is what it names that has no entry.
    """

    sentence: int
    marker: str
    references: tuple[str, ...]
    unresolved: tuple[str, ...] = ()
    start: int = 0

    def span(self, sentence: str) -> tuple[int, int]:
        """The marker's place in its sentence's text. It is empty for a marker that stands in a footnote."""
        return self.start, self.start + len(self.marker) * sentence.startswith(self.marker, self.start)


@dataclass(frozen=True, slots=True, repr=False)
class Paper:
    """A paper in any format. `warnings` say what its reader could not understand."""

    sentences: tuple[Sentence, ...]
    title: str = ""
    year: int | None = None
    doi: str | None = None
    arxiv: str | None = None
    authors: tuple[str, ...] = ()
    references: tuple[Reference, ...] = ()
    citations: tuple[Citation, ...] = ()
    warnings: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Paper {self.title!r}: {len(self.sentences)} sentences, {len(self.references)} references>"

    @property
    def abstract(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences if sentence.section == ABSTRACT)

    @classmethod
    def from_sentences(
        cls, texts: Iterable[str], sections: Iterable[str] | None = None, title: str = "", year: int | None = None
    ) -> "Paper":
        """A paper of exactly these sentences, so that indices into them stay valid."""
        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise InputError("from_sentences takes a list of sentences. For one string, call Paper.from_text.")
        texts = list(texts)
        if not all(issubclass(kind, str) for kind in set(map(type, texts))):
            raise InputError("Every sentence must be a string.")
        names = [""] * len(texts) if sections is None else [name or "" for name in sections]
        if len(names) != len(texts):
            raise InputError(f"There are {len(texts)} sentences but {len(names)} sections. Give one for each.")
        return cls(tuple(map(Sentence, texts, names)), title, year)

    @classmethod
    def from_text(cls, text: str, title: str = "", year: int | None = None) -> "Paper":
        """A paper of the sentences of running text. `citectx.read` also finds sections and references."""
        if not isinstance(text, str) or not text.strip():
            raise InputError("The paper's text is empty, or is not a string.")
        joiner = LineJoiner(map(str.strip, text.splitlines()))
        sentences = [Sentence(tidy(title), TITLE)] if title.strip() else []
        for block in re.split(r"\n[^\S\n]*\n", "\n".join(text.splitlines())):
            lines = [line.strip() for line in block.strip().splitlines()] or [""]
            paragraph = tidy("".join([*map(joiner.continued, lines, lines[1:]), lines[-1]]))
            sentences += [Sentence(paragraph[start:end]) for start, end in split_sentences(paragraph)]
        return cls(tuple(sentences), title, year)

    def to_dict(self) -> dict[str, Any]:
        """The paper as JSON values, which `from_dict` reads back."""
        records = {"references": map(asdict, self.references), "citations": map(asdict, self.citations)}
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return (
            values
            | {name: [*rows] for name, rows in records.items()}
            | {"sentences": [each._asdict() for each in self.sentences]}
        )

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Paper":
        def frozen(record: Mapping[str, Any]) -> dict[str, Any]:
            return {name: tuple(value) if isinstance(value, list) else value for name, value in record.items()}

        own = frozen(values)
        own["sentences"] = tuple(Sentence(**sentence) for sentence in values["sentences"])
        own["references"] = tuple(Reference(**frozen(reference)) for reference in values["references"])
        own["citations"] = tuple(Citation(**frozen(citation)) for citation in values["citations"])
        return cls(**own)
