"""What the learned ranker knows of a paper before any citation: how citable each sentence looks."""

import re
from collections import defaultdict
from functools import cached_property

import numpy as np

from citectx import cache
from citectx.retrieval.encoder import Encoder
from citectx.retrieval.index import Index, Matrix, Vector
from citectx.retrieval.vectors import Floats, default_vectors, unit
from citectx.text.headings import ROLES, section_role
from citectx.text.markers import find_markers
from citectx.text.words import terms

# Model-written patterns for how a paper speaks of itself.
CUES = {
    "we": r"\b(?:we|our)\b",
    "we propose": r"\bwe (?:\w+ ){0,2}(?:propos|present|introduc|describ|develop|report)",
    "we show": r"\b(?:we (?:\w+ ){0,2}(?:show|found|find|demonstrat|observ|conclud|identif)"
    r"|(?:results|findings|data|experiments) (?:\w+ )?(?:show|suggest|indicat|demonstrat|reveal))",
    "we use": r"\bwe (?:\w+ )?(?:use|appl|employ|adopt|train|combin|extend)",
    "this paper": r"\b(?:this (?:paper|work|study|article|report)|here,? we|present study)",
    "our method": r"\bour (?:\w+ )?(?:approach|method|model|system|algorithm)",
    "see table": r"\b(?:table|figure|fig\.|section) \d",
    "future work": r"future|further work|will be|plan to",
    "refers back": r"^(?:this|these|it|they|that|such|thus|however|then|for example)\b",
    "for example": r"for (?:example|instance)|e\.g",
    "measurement": r"\d\s?%|\d\.\d",
}
PRIOR_SIGNALS = {
    "section": tuple(ROLES),
    "position": ("position", "log position", "near start", "near end", "opens section"),
    "self-description": (*CUES, "cites others"),
    "length and form": ("length", "short", "long", "plain words"),
    "centrality": ("title words", "like title", "central", "restated", "restated early"),
}
PRIOR_FEATURES = tuple(name for names in PRIOR_SIGNALS.values() for name in names)

NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+|\d)")
_CUES = {name: re.compile(pattern) for name, pattern in CUES.items()}
_OPENING = 7  # sentences: about a title and an abstract
_BLOCK = 1024


class Profile:
    def __init__(self, index: Index, encoder: Encoder | None) -> None:
        self.index, self.encoder = index, encoder
        self.texts = [sentence.text for sentence in index.paper.sentences]
        self.encodings = encoder.encode_cached(self.texts) if encoder else None
        self.presence = index.sentence_counts > 0
        self.word_vectors = default_vectors().lookup(index.vocabulary)
        weighted = self.word_vectors * default_vectors().rarity(index.vocabulary)[:, None]
        self.mean_vectors: Floats = unit((self.presence @ weighted).astype(np.float32))

    @classmethod
    def of(cls, index: Index, encoder: Encoder | None) -> "Profile":
        return index.derived(("profile", encoder), lambda: cls(index, encoder))

    @cached_property
    def subject(self) -> Vector:
        """The direction of the paper's words as a whole, which tells its field."""
        return unit(self.mean_vectors.sum(axis=0, keepdims=True))[0].astype(np.float64)

    @cached_property
    def holders(self) -> dict[tuple[str, str] | str, list[int]]:
        """The sentences that hold each pair of neighbouring terms, and each number."""
        holders: dict[tuple[str, str] | str, list[int]] = defaultdict(list)
        for sentence, text in enumerate(self.texts):
            own = terms(text)
            for key in {*zip(own, own[1:], strict=False), *NUMBER.findall(text)}:
                holders[key].append(sentence)
        return dict(holders)

    @cached_property
    def prior(self) -> Matrix:
        """A row for each sentence, a column for each of PRIOR_FEATURES. Kept on disk."""
        sections = "\0".join(sentence.section for sentence in self.index.paper.sentences)
        model = self.encoder.identity if self.encoder else ""
        key = cache.key_of(
            cache.code_version("text", "retrieval/learned/profile.py"), model, sections, "\0".join(self.texts)
        )
        return cache.fetch_array("profiles", key, self._prior).astype(np.float64)

    def _prior(self) -> Floats:
        count, place = len(self.texts), np.arange(len(self.texts))
        sections = [sentence.section for sentence in self.index.paper.sentences]
        role_of = {section: section_role(section) for section in set(sections)}
        length = np.log1p(self.index.lengths)
        lowered = [text.lower() for text in self.texts]
        title_words = self.presence[[0]].toarray()[0].astype(float)
        features = {
            **{role: [role_of[section] == role for section in sections] for role in ROLES},
            "position": place / max(count, 30),
            "log position": np.log1p(place),
            "near start": np.exp(-place / 20),
            "near end": np.exp((place - count) / 15),
            "opens section": [section != before for before, section in zip(["", *sections], sections, strict=False)],
            **{name: [bool(cue.search(text)) for text in lowered] for name, cue in _CUES.items()},
            "cites others": [
                any(each.certain and each.style != "parenthesis" for each in find_markers(text)) for text in self.texts
            ],
            "length": length,
            "short": length < np.log1p(5),
            "long": np.maximum(0, length - np.log(30)),
            "plain words": [sum(map(str.isalpha, words)) / (len(words) + 1) for words in map(str.split, self.texts)],
            "title words": self.presence @ title_words / (title_words.sum() + 1),
            **_centrality(self.mean_vectors if self.encodings is None else self.encodings),
        }
        return np.column_stack([np.asarray(features[name], np.float32) for name in PRIOR_FEATURES])


def _centrality(vectors: Floats) -> dict[str, Floats]:
    """Papers say their main points more than once."""
    restated, early = [], []
    for start in range(0, len(vectors), _BLOCK):
        block, nearby = vectors[start : start + _BLOCK], max(0, start - _BLOCK)
        cosines, opening = block @ vectors[nearby : start + 2 * _BLOCK].T, block @ vectors[:_OPENING].T
        np.fill_diagonal(cosines[:, start - nearby :], 0)
        np.fill_diagonal(opening[:, start:], 0)
        restated.append(cosines.max(axis=1))
        early.append(opening.max(axis=1))
    return {
        "like title": vectors @ vectors[0],
        "central": vectors @ unit(vectors.sum(axis=0, keepdims=True))[0],
        "restated": np.concatenate(restated),
        "restated early": np.concatenate(early),
    }
