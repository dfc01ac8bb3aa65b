"""The virology set as Paperformer's benchmarks and its rebuild script use it."""

import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks import corpora
from citectx.parallel import cores, silently
from paperformer.data.building import build_dataset
from paperformer.data.labels import Plan
from paperformer.data.records import ABOUT, Dataset, read_dataset
from paperformer.model import Encoded, Paperformer, encoded
from paperformer.nets.frozen import uses_onnx
from paperformer.settings import Settings
from paperformer.training.fitting import new_accelerator, train_encoded
from paperformer.training.loop import Trainer

FOLDER = Path("out/virology")


def dataset() -> Dataset:
    """Train on 2003-2012, validate on 2013, test on 2014-2015."""
    if not (FOLDER / ABOUT).exists():
        build_dataset(
            corpora.VIROLOGY,
            FOLDER,
            Plan(test_from=2014, field="virology"),
            lambda message: print(message, file=sys.stderr),
            cores(),
        )
    return read_dataset(FOLDER)


def papers_of(data: Dataset, settings: Settings) -> list[Encoded]:
    return encoded(data.records, settings, uses_onnx(settings.encoder), cores())


def part(papers: Sequence[Encoded], *splits: str) -> list[Encoded]:
    return [each for each in papers if each.record.split in splits]


def trainer(settings: Settings) -> Trainer:
    return Trainer(new_accelerator(), settings, None, silently)


def trained(data: Dataset, papers: Sequence[Encoded], settings: Settings) -> Paperformer:
    return train_encoded(data, part(papers, "train", "validation"), trainer(settings), uses_onnx(settings.encoder))
