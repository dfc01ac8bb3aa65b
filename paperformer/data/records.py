"""A data set in memory and on disk: a folder with `dataset.json` and `papers.jsonl.gz`."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from citectx.errors import InputError
from citectx.files import atomic, lines_of
from citectx.paper import Paper
from citectx.weights import load_weights, save_weights
from paperformer.settings import Horizon

FORMAT, FORMAT_VERSION = "paperformer data set", 1
ABOUT, PAPERS = "dataset.json", "papers.jsonl.gz"
LAST_EARLY_AGE = 1


class Context(NamedTuple):
    """A citing sentence and the passage that it points at.

    `kind` is "outgoing" or "incoming"; `other` names the other paper.
    """

    kind: str
    sentence: str
    passage: str
    other: str = ""


@dataclass(frozen=True)
class Record:
    """A paper as a model sees it, with its labels where they are known.

    `early` counts the citations at ages 0 and 1.
    """

    paper: Paper
    contexts: tuple[Context, ...] = ()
    early: int | None = None
    citations: float = 0
    id: str = ""
    split: str = ""

    def target(self, horizon: Horizon) -> float:
        return self.citations - (self.early or 0) * (horizon == "later")


@dataclass(frozen=True)
class Dataset:
    """`counts` says in words what the labels count, and `field` what the papers are."""

    records: list[Record]
    field: str
    counts: str

    def part(self, *splits: str) -> list[Record]:
        return [record for record in self.records if record.split in splits]


def write_dataset(folder: Path, records: Iterable[Record], about: dict[str, Any]) -> None:
    with atomic(folder / PAPERS) as scratch, gzip.open(scratch, "wt", compresslevel=1, encoding="utf-8") as file:
        for record in records:
            paper, facts = (
                record.paper,
                {name: getattr(record, name) for name in ("id", "split", "citations", "early", "contexts")},
            )
            prose = [each for each in paper.sentences if each.kind == "text"]
            text = {"sentences": [each.text for each in prose], "sections": [each.section for each in prose]}
            file.write(json.dumps({**facts, "title": paper.title, "year": paper.year, **text}) + "\n")
    save_weights(folder / ABOUT, FORMAT, FORMAT_VERSION, about)


def read_dataset(folder: Path) -> Dataset:
    if not (folder / ABOUT).is_file():
        raise InputError(f"{folder} is no data set: it has no {ABOUT}. Build one with `paperformer dataset`.")
    about, records = load_weights(folder / ABOUT, FORMAT, FORMAT_VERSION), []
    for number, line in lines_of(folder / PAPERS):
        try:
            row = json.loads(line)
            paper = Paper.from_sentences(row["sentences"], row["sections"], row["title"], row["year"])
            records.append(
                Record(
                    paper,
                    tuple(Context(*each) for each in row["contexts"]),
                    row["early"],
                    row["citations"],
                    row["id"],
                    row["split"],
                )
            )
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{folder / PAPERS}, line {number} is damaged. Build the data set again.") from error
    return Dataset(records, about["field"], about["counts"])
