"""How well each sentence of a paper matches a citation, measured in many ways."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from citectx.retrieval.bm25 import BM25
from citectx.retrieval.dirichlet import LanguageModel
from citectx.retrieval.index import Matrix, Vector
from citectx.retrieval.learned.profile import NUMBER, Profile
from citectx.retrieval.ontological import OntologyModel
from citectx.retrieval.query import Query
from citectx.retrieval.ranker import Ranker
from citectx.retrieval.search import scored
from citectx.retrieval.vectors import default_vectors, unit
from citectx.text.words import term, terms

MATCH_SIGNALS = {
    "language models": ("lm", "sem", "ont", "ont range", "bm25"),
    "shared words": ("coverage", "rare words", "telling words", "early use"),
    "near words": ("nearest words", "close words", "mean word"),
    "sentence meaning": ("cosine", "cosine z", "cosine rank", "centred cosine"),
    "shared phrases": ("pairs", "rare pairs"),
    "numbers and names": ("numbers", "names"),
    "neighbouring sentences": ("words before", "words after", "words around", "cosine before", "cosine after"),
}
MATCH_FEATURES = tuple(name for names in MATCH_SIGNALS.values() for name in names)

_RELATED_COSINE = 0.45  # a sentence that shares no word with the citation still matches from here on
_NEARBY = np.exp(-np.abs(np.arange(-12, 13)) / 4) * (np.arange(-12, 13) != 0)


@dataclass(frozen=True)
class Matching:
    features: Matrix
    """A row for each sentence, a column for each of MATCH_FEATURES."""
    matched: Vector
    """Whether the sentence matches at all."""
    direction: Vector
    """The citation as a unit vector, to tell which citations say the same."""

    def best(self, feature: str) -> float:
        return float(self.features[:, MATCH_FEATURES.index(feature)].max())


def matchings(profile: Profile, queries: Sequence[Query], model: OntologyModel) -> Iterator[Matching]:
    rankers: list[Ranker] = [LanguageModel(model.semantic.mu), model.semantic, model, BM25()]
    count = len(profile.texts)
    for query, *scores in zip(queries, *(scored(profile.index, queries, ranker) for ranker in rankers), strict=True):
        lm, sem, ont = (_floored(each[:count]) for each in scores[:3])
        bm25 = np.maximum(scores[3][:count], 0)
        words, mean_word = _word_features(profile, query, model)
        meaning, encoding = _meaning_features(profile, query)
        evidence = _standard(words["telling words"])
        features = {
            "lm": _standard(lm),
            "sem": _standard(sem),
            "ont": _standard(ont),
            "ont range": (ont - ont.min()) / (np.ptp(ont) + 1e-6),
            "bm25": np.log1p(bm25),
            "words before": np.r_[0, evidence[:-1]],
            "words after": np.r_[evidence[1:], 0],
            "words around": np.convolve(evidence, _NEARBY / _NEARBY.sum())[12:-12],
            **words,
            **meaning,
            **_phrase_features(profile, query),
        }
        matrix = np.column_stack([features.get(name, np.zeros(count)) for name in MATCH_FEATURES])
        is_related = meaning["cosine"] > _RELATED_COSINE if meaning and query.weights else False
        yield Matching(matrix, np.isfinite(scores[2][:count]) | is_related, mean_word if encoding is None else encoding)


def _word_features(profile: Profile, query: Query, model: OntologyModel) -> tuple[dict[str, Vector], Vector]:
    """A word weighs by how rare it is in science (`rarity`) and in this paper (`idf`). A synonym counts γ."""
    keys, count = list(map(term, query.weights)), len(profile.texts)
    present = np.minimum(model.counts(profile.index, query), 1)
    weight, rarity = np.minimum(np.array([*query.weights.values()]), 1), default_vectors().rarity(keys)
    idf = np.log((count + 10) / (present.sum(axis=0) + 0.5)) / np.log(count + 10)
    is_name = [
        any(map(str.isupper, word[1:])) or (word[0].isupper() and rare > 0.75)
        for word, rare in zip(query.weights, rarity, strict=True)
    ]
    vectors = default_vectors().lookup(keys)
    cosines = np.vstack([profile.word_vectors @ vectors.T, np.zeros(len(keys))])
    nearest = np.maximum.reduceat(cosines[np.r_[profile.presence.indices, -1]], profile.presence.indptr[:-1], axis=0)
    nearest = np.maximum(nearest * (np.diff(profile.presence.indptr) > 0)[:, None], present)
    mean_word = unit(((weight * rarity) @ vectors)[None].astype(np.float32))[0]

    def share(found: Matrix, importance: Vector) -> Vector:
        return found @ (weight * importance) / (weight @ importance + 1e-6)

    return {
        "coverage": share(present, rarity**2),
        "rare words": np.log1p(present @ (weight * rarity**3)),
        "telling words": np.log1p(present @ (weight * rarity**2 * idf)),
        "early use": share(present / np.maximum(present.cumsum(axis=0), 1), rarity),
        "nearest words": share(nearest, rarity * idf),
        "close words": share(np.clip((nearest - 0.4) / 0.6, 0, 1), rarity * idf),
        "mean word": profile.mean_vectors @ mean_word,
        "names": np.log1p(present @ (weight * idf * np.array(is_name))),
    }, mean_word.astype(np.float64)


def _meaning_features(profile: Profile, query: Query) -> tuple[dict[str, Vector], Vector | None]:
    if profile.encoder is None or profile.encodings is None:
        return {}, None
    texts = dict.fromkeys([query.text, query.clause])
    encoding = unit(profile.encoder.encode_each([*texts]).sum(axis=0, keepdims=True))[0]
    centre = profile.encodings.mean(axis=0)
    centred = profile.index.derived((profile, "centred"), lambda: unit(profile.encodings - centre))
    cosine = (profile.encodings @ encoding).astype(np.float64)
    standard = _standard(cosine)
    return {
        "cosine": cosine,
        "cosine z": standard,
        "cosine rank": 1 / np.sqrt(1 + np.searchsorted(np.sort(-cosine), -cosine)),
        "centred cosine": centred @ unit((encoding - centre)[None])[0],
        "cosine before": np.r_[0, standard[:-1]],
        "cosine after": np.r_[standard[1:], 0],
    }, encoding.astype(np.float64)


def _phrase_features(profile: Profile, query: Query) -> dict[str, Vector]:
    pairs, rare_pairs, numbers = np.zeros((3, len(profile.texts)))
    for text in (query.text, query.clause):
        own = terms(text)
        for pair in dict.fromkeys(zip(own, own[1:], strict=False)):
            if holders := profile.holders.get(pair):
                pairs[holders] += 0.5
                rare_pairs[holders] += 0.5 / np.sqrt(len(holders))
        for number in set(NUMBER.findall(text)):
            numbers[profile.holders.get(number, [])] += 0.5
    return {"pairs": np.log1p(pairs), "rare pairs": np.log1p(rare_pairs), "numbers": np.log1p(numbers)}


def _floored(scores: Vector) -> Vector:
    """Sentences that match nothing go just below the worst that does."""
    finite = np.isfinite(scores)
    return np.where(finite, scores, scores[finite].min() - 0.1 if finite.any() else 0)


def _standard(values: Vector) -> Vector:
    return (values - values.mean()) / (values.std() + 1e-6)
