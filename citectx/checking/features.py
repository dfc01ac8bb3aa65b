"""A claim and its evidence as numbers."""

import numpy as np

from citectx.checking.conflicts import KINDS, Conflict, claimed_quantities
from citectx.checking.evidence import Evidence
from citectx.retrieval.learned.matching import MATCH_FEATURES
from citectx.retrieval.vectors import default_vectors, unit
from citectx.text.markers import find_markers
from citectx.text.stance import HEDGE, POINTER
from citectx.text.words import terms

_OPENING = 12  # sentences: a title and an abstract
_USUAL_LENGTH = 150  # sentences; word counts of other papers are scaled to it


def features(evidence: Evidence, found: list[Conflict]) -> dict[str, float]:
    profile, ranking, own = evidence.profile, evidence.ranking, evidence.importance > 0
    in_paper, claim_terms = evidence.present.max(axis=0), terms(evidence.claim)
    frequency = evidence.present.sum(axis=0) * max(1, _USUAL_LENGTH / len(profile.texts)) ** 0.5
    nearest = np.maximum(
        (profile.word_vectors @ default_vectors().lookup(evidence.terms).T).max(axis=0, initial=0), in_paper
    )
    pairs = set(zip(claim_terms, claim_terms[1:], strict=False))
    column = dict(zip(MATCH_FEATURES, evidence.matching.features.T, strict=True))
    markers = [marker for marker in find_markers(evidence.query.citation) if marker.certain]
    numbers = len(claimed_quantities(evidence))
    values = {
        "claim length": np.log1p(own.sum()),
        "other markers": np.log1p(max(0, len(markers) - 1)),
        "grouped markers": float(any(len(marker.numbers) > 1 for marker in markers)),
        "hedged": float(bool(HEDGE.search(evidence.claim))),
        "pointer": float(bool(POINTER.search(evidence.claim))),
        "paper coverage": evidence.share(in_paper),
        "sentence coverage": float(in_paper.mean()) if len(in_paper) else 0.0,
        "near coverage": evidence.share(nearest),
        "frequent coverage": evidence.share(np.minimum(np.log1p(frequency) / np.log(10), 1)),
        "missing words": np.log1p(evidence.importance @ (1 - in_paper)),
        "rarest missing word": (evidence.importance * (1 - in_paper)).max(initial=0),
        "opening coverage": evidence.coverage(slice(_OPENING)),
        "best coverage": evidence.coverage(evidence.closest[:1]),
        "top 3 coverage": evidence.coverage(ranking[:3]),
        "top 10 coverage": evidence.coverage(ranking),
        "shared pairs": sum(pair in profile.holders for pair in pairs) / (len(pairs) + 1),
        "best pairs": column["pairs"].max(),
        "mean word": column["mean word"].max(),
        "best cosine": column["cosine"].max(),
        "top cosine": column["cosine"][ranking[:3]].mean() if ranking else 0.0,
        "paper cosine": 0.0
        if profile.encodings is None
        else unit(profile.encodings.sum(axis=0, keepdims=True))[0] @ evidence.matching.direction,
        "numbers agree": float(numbers > 0 and not any(conflict.kind.startswith("number") for conflict in found)),
    }
    # One of several cited papers need not hold the whole claim, and a long claim is rarely held by one sentence.
    values |= {
        f"grouped, {name}": values["grouped markers"] * values[name] for name in ("paper coverage", "top 3 coverage")
    }
    values["held words"] = np.log1p(values["best coverage"] * evidence.importance.sum())
    values["low coverage"] = max(0.0, 0.55 - values["frequent coverage"])
    values["low cosine"] = max(0.0, 0.6 - values["best cosine"]) if profile.encoder else 0.0
    values["verbatim"] = max(0.0, values["best coverage"] - 0.6)
    for kind in KINDS:
        strengths = [conflict.strength for conflict in found if conflict.kind == kind]
        values |= {kind: float(bool(strengths)), f"{kind}, strength": max(strengths, default=0.0)}
    return {name: float(value) for name, value in values.items()}
