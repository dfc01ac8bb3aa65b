"""A trained Paperformer, and its forecasts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from citectx.errors import InputError
from citectx.files import PathLike
from citectx.library.library import Library
from citectx.paper import Paper
from citectx.parallel import Progress, silently
from citectx.readers.reading import as_paper
from citectx.retrieval.index import Vector
from citectx.retrieval.ranker import Passage
from citectx.retrieval.vectors import Floats, unit
from paperformer.contexts import contexts_in
from paperformer.data.records import Context, Record
from paperformer.head import Head
from paperformer.nets.attention import GatedAttention
from paperformer.nets.encoder import Tokens
from paperformer.nets.frozen import frozen_encodings
from paperformer.nets.predictor import Predictor, Reading, reading
from paperformer.nets.running import scores_of
from paperformer.segments import Segment, segments_of
from paperformer.settings import Horizon, Settings
from paperformer.words import WordModel

NOT_QUALITY = "It mostly reflects the topic, and says nothing about the paper's quality."


@dataclass(frozen=True)
class Forecast:
    """`citations` is a typical (median) count, and `interval` holds 80% of such papers. `about` says what is counted.

    `attention` has a weight for each sentence of the paper, and `contexts` those that the model read.
    """

    citations: float
    interval: tuple[float, float]
    key_sentences: list[Passage]
    attention: list[float]
    contexts: list[Context]
    about: str
    warnings: list[str]


@dataclass(frozen=True)
class Encoded:
    """A record with its segments, as text, as token ids and as frozen vectors."""

    record: Record
    segments: list[Segment]
    ids: list[list[int]]
    vectors: Floats

    @property
    def subject(self) -> Floats:
        return unit(self.vectors.sum(axis=0, keepdims=True))[0]


def encoded(
    records: Sequence[Record],
    settings: Settings,
    onnx: bool,
    workers: int = 1,
    progress: Progress = silently,
    ray: str | None = None,
) -> list[Encoded]:
    tokens, found = Tokens(settings.encoder), []
    segments = [segments_of(record.paper, settings.segment_words, settings.most_segments) for record in records]
    vectors = frozen_encodings(([each.text for each in own] for own in segments), settings.encoder, onnx, workers, ray)
    for record, own, matrix in zip(records, segments, vectors, strict=True):
        found.append(Encoded(record, own, tokens.of([each.text for each in own]), matrix))
        progress("Encoding segments", len(found), len(records))
    return found


@dataclass
class Stages:
    """The trained parts: stage 1, and for each forecast stage 2 and optionally a word model."""

    settings: Settings
    attention: GatedAttention
    predictors: dict[Horizon, Predictor]
    words: WordModel | None

    def readings(self, papers: Sequence[Encoded], horizon: Horizon) -> list[Reading]:
        tokens = Tokens(self.settings.encoder)
        return [
            reading(each.record, each.ids, self.attention.weights(each.vectors), horizon, self.settings, tokens)
            for each in papers
        ]

    def parts(self, papers: Sequence[Encoded], horizon: Horizon) -> dict[str, Vector]:
        """Each part's own estimate of log(c + 1)."""
        parts = {"stage 1": scores_of(self.attention, [each.vectors for each in papers])}
        parts["stage 2"] = scores_of(self.predictors[horizon], self.readings(papers, horizon))
        if self.words:
            parts["words"] = self.words.scores([each.record.paper for each in papers], horizon)
        if horizon == "later":
            parts["early count"] = np.log1p([each.record.early or 0 for each in papers])
        return parts


@dataclass
class Paperformer:
    """`trained_on` and `counts` say what it knows.

    A paper is far from that if its cosine with `centre` is under `nearest`.
    """

    stages: Stages
    heads: dict[Horizon, Head]
    trained_on: str
    counts: str
    onnx: bool
    centre: list[float]
    nearest: float

    def predict(
        self, paper: Paper | PathLike, papers: Library | PathLike | None = None, early_citations: int | None = None
    ) -> Forecast:
        """The forecast at submission; or with `early_citations`, the count at ages 0 and 1, that for age 2 and later.

        `papers` is a folder in which to find the paper's citation contexts.
        """
        paper, settings = as_paper(paper), self.stages.settings
        horizon: Horizon = "submission" if early_citations is None else "later"
        if early_citations is not None and (
            not isinstance(early_citations, Integral) or not 0 <= early_citations < 10**7
        ):
            raise InputError(f"early_citations must be a whole number, and not negative: {early_citations!r}.")
        if horizon not in self.heads:
            raise InputError("This model has no forecast after two years. Train it with --contexts incoming or both.")
        contexts, warnings = list[Context](), list[str]()
        if papers is not None:
            library = papers if isinstance(papers, Library) else Library(papers)
            contexts, warnings = contexts_in(library, paper, "incoming" in settings.kinds(horizon))
        (item,) = encoded([Record(paper, tuple(contexts), early_citations)], settings, self.onnx)
        if float(item.subject @ self.centre) < self.nearest:
            warnings.append(
                "This paper is far from the training papers, so the forecast means little. To train on "
                "your own field, see docs/forecast.md."
            )
        head, (read,) = self.heads[horizon], self.stages.readings([item], horizon)
        if unread := sum(each.kind in settings.kinds(horizon) for each in contexts) - len(read.contexts):
            warnings.append(f"Citation contexts that were found but did not fit into the token budget: {unread}.")
        typical, low, high = (float(each[0]) for each in head.counts(head.score(self.stages.parts([item], horizon))))
        attention = [0.0] * len(paper.sentences)
        for segment, weight in zip(item.segments, self.stages.attention.weights(item.vectors), strict=True):
            for number in segment.sentences:
                attention[number] = max(attention[number], weight)
        chosen = sorted(
            dict.fromkeys(number for each in read.segments for number in item.segments[each].sentences),
            key=lambda number: -attention[number],
        )
        key_sentences = [
            Passage(each.text, attention[number], [number], each.section, each.page)
            for number in chosen
            for each in [paper.sentences[number]]
        ]
        return Forecast(
            max(typical, math.ulp(0)),
            (low, high),
            key_sentences,
            attention,
            read.contexts,
            self.about(horizon),
            warnings,
        )

    def about(self, horizon: Horizon) -> str:
        which = ", from age 2 on" if horizon == "later" else ""
        return f"The model was trained on {self.trained_on}. The forecast counts {self.counts}{which}. {NOT_QUALITY}"
