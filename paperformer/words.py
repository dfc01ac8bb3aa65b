"""A linear model of a paper's words: TF-IDF and ridge regression."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import lsqr

from citectx.paper import Paper
from citectx.retrieval.index import Vector
from citectx.text.words import terms
from paperformer.data.records import Record
from paperformer.settings import Horizon

FIELDS = {"text": 0.65, "opening": 0.2, "title": 0.15}
"""Each field's share of the squared length of a paper's vector."""
_OPENING_TERMS = 150
_FEWEST_PAPERS = {"text": 3, "opening": 3, "title": 2}
_MOST_TERMS = 40_000


def _bags(paper: Paper, fields: Mapping[str, float]) -> dict[str, Counter[str]]:
    text = terms(" ".join(sentence.text for sentence in paper.sentences if sentence.kind == "text"))
    parts = {"text": text, "opening": text[:_OPENING_TERMS], "title": terms(paper.title)}
    return {field: Counter(parts[field]) for field in fields}


@dataclass(frozen=True)
class WordModel:
    """`idf` and `weights` have an entry for each "field term" of `vocabulary`; the weights end with a bias."""

    vocabulary: dict[str, int]
    idf: Vector
    weights: dict[str, Vector]
    fields: Mapping[str, float]

    def matrix(self, bags: Sequence[dict[str, Counter[str]]]) -> sparse.csr_array:
        columns, values, starts = [], [], [0]
        for paper in bags:
            for field, bag in paper.items():
                known = np.array([self.vocabulary.get(f"{field} {key}", -1) for key in bag], np.int64)
                weights = (1 + np.log([*bag.values()])[known >= 0]) * self.idf[known[known >= 0]]
                columns.append(known[known >= 0])
                values.append(weights * self.fields[field] ** 0.5 / (np.linalg.norm(weights) or 1))
            starts.append(starts[-1] + sum(map(len, columns[-len(paper) :])))
        return sparse.csr_array(
            (np.concatenate(values), np.concatenate(columns), starts), shape=(len(bags), len(self.idf))
        )

    def scores(self, papers: Sequence[Paper], horizon: Horizon) -> Vector:
        return (
            self.matrix([_bags(paper, self.fields) for paper in papers]) @ self.weights[horizon][:-1]
            + self.weights[horizon][-1]
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        numbers = {name: values.astype(np.float32) for name, values in {"idf": self.idf, **self.weights}.items()}
        return {"vocabulary": np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8), **numbers}

    @classmethod
    def of_arrays(cls, arrays: dict[str, NDArray[Any]]) -> "WordModel":
        vocabulary = {
            key: column for column, key in enumerate(arrays.pop("vocabulary").tobytes().decode().splitlines())
        }
        return cls(vocabulary, arrays.pop("idf"), arrays, FIELDS)


def fit_words(
    records: Sequence[Record], horizons: Sequence[Horizon], fields: Mapping[str, float] = FIELDS, alpha: float = 1.0
) -> WordModel:
    """Ridge regression on log(c + 1). The vocabulary and its idf come from these papers alone."""
    bags = [_bags(record.paper, fields) for record in records]
    frequency = {
        f"{field} {key}": papers
        for field in fields
        for key, papers in Counter(key for paper in bags for key in paper[field]).most_common(_MOST_TERMS)
        if papers >= _FEWEST_PAPERS[field]
    }
    idf = 1 + np.log((1 + len(records)) / (1 + np.array([*frequency.values()])))
    model = WordModel({key: column for column, key in enumerate(frequency)}, idf, {}, fields)
    matrix = model.matrix(bags)
    for horizon in horizons:
        targets = np.log1p([record.target(horizon) for record in records])
        model.weights[horizon] = np.r_[lsqr(matrix, targets - targets.mean(), damp=alpha**0.5)[0], targets.mean()]
    return model
