"""A folder of papers that references can be looked up in."""

import json
import math
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from itertools import islice, takewhile
from operator import eq
from pathlib import Path, PurePosixPath

from citectx import cache
from citectx.files import PathLike
from citectx.library.folder import Entry, paper_files, read_entries, read_entry
from citectx.library.matching import Card, Source, by_title, title_likeness
from citectx.paper import Paper, Reference
from citectx.parallel import Progress, silently
from citectx.readers.reading import reader_version
from citectx.text.characters import mend
from citectx.text.identifiers import find_arxiv
from citectx.text.words import fingerprint, terms

_CANDIDATES = 8
_KEYWORDS = 200


class Library:
    """Every paper below a folder. Each file is read once; afterwards its card comes from the cache."""

    def __init__(
        self, folder: PathLike, workers: int = 1, progress: Progress = silently, without: Iterable[Path] = ()
    ) -> None:
        self.folder = Path(os.path.expanduser(folder))
        left_out = {path.resolve() for path in without}
        files = [file for file in paper_files(folder) if file.resolve() not in left_out]
        stored = {file: card for file in files if (card := _stored_card(file))}
        for entry in read_entries([file for file in files if file not in stored], workers, progress):
            stored[entry.path] = _new_card(entry)
        self.cards = [stored[file] for file in files]
        self._by_name: dict[tuple[str, str], list[Card]] = defaultdict(list)
        for card in self.cards:
            for name in _names(card):
                self._by_name[name].append(card)

    def entry(self, card: Card) -> Entry:
        return Entry(card.path, None, card.error) if card.error else read_entry(card.path)

    def papers(self) -> Iterator[tuple[Card, Paper]]:
        """The papers that can be read, one at a time."""
        return ((card, paper) for card in self.cards if (paper := self.entry(card).paper))

    def about(self, text: str) -> list[Card]:
        """The papers whose keywords hold a good part of the text, the likeliest first."""
        holders = [[card for card in self.cards if key in card.keywords] for key in dict.fromkeys(terms(text))]
        weights = [math.log(2 + len(self.cards) / (1 + len(cards))) for cards in holders]
        scores: dict[Card, float] = defaultdict(float)
        for cards, weight in zip(holders, weights, strict=True):
            for card in cards:
                scores[card] += weight
        return sorted(
            (card for card, score in scores.items() if score > sum(weights) / 3), key=lambda card: -scores[card]
        )

    def find(self, reference: Reference) -> Source | None:
        """By `file` field, DOI, arXiv id, citation key as file name, and then title with authors and year.

        A readable, certain source comes before an unreadable one, and that before a doubtful one.
        """
        found = []
        for source in self._sources(reference):
            if not source.doubt and not source.card.error:
                return source
            found.append(source)
        return min(found, key=lambda source: bool(source.doubt), default=None)

    def _sources(self, reference: Reference) -> Iterator[Source]:
        for written in reference.files:
            yield from self._by_file_field(written, reference)
        for rule, value in (("DOI", fingerprint(reference.doi or "")), ("arXiv id", reference.arxiv)):
            yield from (Source(card, rule) for card in self._by_name.get((rule, value or ""), ()))
        for card in self._by_name.get(("stem", fingerprint(reference.key)), ()):
            # A bare number or a key of our own making says little, and many people call a file smith2020.pdf.
            yield from (
                self._unless_contradicted(Source(card, "citation key"), reference)
                if not reference.key.isdigit()
                else ()
            )
        if len(opening := fingerprint(reference.title)[:35]) > 20:  # a file that cannot be read has only its name
            yield from (
                Source(card, "file name")
                for card in self._by_name.get(("broken", "yes"), ())
                if opening in fingerprint(card.path.stem)
            )
        shared: Counter[Card] = Counter()
        for key in set(terms(reference.title) + terms(reference.raw[:400])):
            cards = self._by_name.get(("term", key), ())
            shared.update(dict.fromkeys(cards, 1 / len(cards)) if 0 < len(cards) < 500 else {})
        candidates = sorted(shared, key=lambda card: (-round(shared[card], 9), card.path))[:_CANDIDATES]
        for card in sorted(
            candidates, key=lambda card: (-title_likeness(reference, card), card.year != reference.year)
        ):
            if source := by_title(reference, card):
                yield source

    def _by_file_field(self, written: str, reference: Reference) -> Iterator[Source]:
        """The field comes from another computer, so the library's file with the longest common ending is meant."""
        wanted = _backwards(written)
        cards = self._by_name.get(("file", wanted[0]), []) if wanted else []
        depths = [sum(takewhile(bool, map(eq, wanted, _backwards(card.path.as_posix())))) for card in cards]
        best = [card for card, depth in zip(cards, depths, strict=True) if depth == max(depths)]
        if len(best) == 1:
            is_whole = max(depths) > 1 or len(wanted) == 1
            yield from (
                [Source(best[0], "file field")]
                if is_whole
                else self._unless_contradicted(Source(best[0], "file field"), reference)
            )

    def _unless_contradicted(self, source: Source, reference: Reference) -> Iterator[Source]:
        """A file's name counts unless both its title and its authors are clearly another work's."""
        card = source.card
        has_words = set(terms(card.title)) & set(terms(reference.title or reference.raw))
        is_other = len(terms(card.title)) > 2 and reference.title and len(has_words) < len(set(terms(card.title))) / 3
        yield Source(card, source.rule, f"its title is {card.title!r}") if is_other else source


def _backwards(path: str) -> tuple[str, ...]:
    return PurePosixPath(mend(path).lower()).parts[::-1]


def _names(card: Card) -> set[tuple[str, str]]:
    stem = card.path.stem
    names = {("file", mend(card.path.name).lower()), ("stem", fingerprint(stem)), ("DOI", fingerprint(card.doi or ""))}
    names |= {
        ("arXiv id", card.arxiv or find_arxiv(f"arxiv:{stem}") or ""),
        ("DOI", fingerprint(stem) if stem.startswith("10.") else ""),
    }
    names.add(("broken", "yes" if card.error else ""))
    return {name for name in names | {("term", key) for key in terms(card.title)} if name[1]}


def _card_key(file: Path) -> str:
    status = file.stat()
    return cache.key_of(
        reader_version(), str(file.resolve()), f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    )


def _stored_card(file: Path) -> Card | None:
    with suppress(OSError):
        if stored := cache.load("cards", _card_key(file)):
            values = json.loads(stored)
            return Card(
                file, **values | {"authors": tuple(values["authors"]), "keywords": frozenset(values["keywords"])}
            )
    return None


def _new_card(entry: Entry) -> Card:
    if not (paper := entry.paper):
        return Card(entry.path, error=entry.error)
    counts = Counter(terms(" ".join(sentence.text for sentence in paper.sentences if sentence.kind == "text")))
    keywords = frozenset([*islice(counts, _KEYWORDS), *dict(counts.most_common(_KEYWORDS))])
    card = Card(entry.path, paper.title, paper.authors, paper.year, paper.doi, paper.arxiv, keywords)
    with suppress(OSError):
        cache.store(
            "cards",
            _card_key(entry.path),
            json.dumps(
                {name: value for name, value in asdict(card).items() if name != "path"}, default=sorted
            ).encode(),
        )
    return card
