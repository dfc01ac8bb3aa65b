"""Phrases that every kind of report shares."""

from collections.abc import Iterator

from citectx.paper import Sentence
from citectx.retrieval.ranker import Passage
from citectx.text.words import located_words, words


def place(section: str, page: int | None) -> str:
    """`Results, p. 4`"""
    return ", ".join(filter(None, [section, f"p. {page}" if page else ""]))


def location(sentence: Sentence) -> str:
    """`paper.tex:12` in a source file, `p. 4` in a PDF."""
    return f"{sentence.file}:{sentence.line}" if sentence.file else place("", sentence.page)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def highlighted(passage: Passage) -> Iterator[tuple[str, str | None]]:
    """The passage's text in pieces, each with the kind of match that it is, or None."""
    matches = passage.explanation.matches if passage.explanation else ()
    kind_of: dict[str, str] = {
        word: kind
        for kind in ("near", "synonym", "same")
        for match in matches
        if match.kind == kind
        for word in words(match.matched)
    }
    position = 0
    for word, start, end in located_words(passage.text):
        if word in kind_of:
            yield passage.text[position:start], None
            yield passage.text[start:end], kind_of[word]
            position = end
    yield passage.text[position:], None
