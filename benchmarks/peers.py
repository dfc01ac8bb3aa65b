"""Other libraries behind our ranker interface. They get our queries, with markers stripped, and use their own code."""

from collections.abc import Sequence
from dataclasses import dataclass

import bm25s
import numpy as np
import Stemmer
from rank_bm25 import BM25Okapi

from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.index import Index, Matrix
from citectx.retrieval.query import Query
from citectx.text.words import terms

STEMMER = Stemmer.Stemmer("english")


class RankBm25:
    """rank-bm25's Okapi with its defaults. It has no tokenizer, so it gets our terms."""

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        model = BM25Okapi([terms(text) for text in index.texts])
        return np.array([model.get_scores(terms(query.text)) for query in queries])


@dataclass(frozen=True)
class Bm25s:
    """bm25s with its defaults, its English stop words and the Snowball stemmer."""

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        model = bm25s.BM25()
        model.index(bm25s.tokenize(index.texts, stemmer=STEMMER, show_progress=False), show_progress=False)
        tokens = bm25s.tokenize(
            [query.text for query in queries], stemmer=STEMMER, return_ids=False, show_progress=False
        )
        return np.array([model.get_scores(each) if each else np.zeros(len(index)) for each in tokens])


class Cosine:
    """The sentence encoder by itself."""

    def score(self, index: Index, queries: Sequence[Query]) -> Matrix:
        if not (encoder := default_encoder()):
            raise SystemExit("The sentence encoder is needed.")
        return (encoder.encode_each([query.text for query in queries]) @ encoder.encode_cached(index.texts).T).astype(
            np.float64
        )
