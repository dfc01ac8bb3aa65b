"""What a citation and its context are about: aim, method, result, implication or hypothesis."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from citectx.paper import Sentence
from citectx.retrieval.learned.profile import CUES
from citectx.text.headings import section_role
from citectx.text.markers import strip_markers
from citectx.text.stance import HEDGE
from citectx.text.words import terms
from citectx.weights import load_weights

FACETS = ("aim", "method", "result", "implication", "hypothesis")
FORMAT, FORMAT_VERSION = "citectx facet weights", 1
BUNDLED = Path(__file__).parent / "facets.json"

Weights = dict[str, list[float]]
"""For each feature, a weight for each of FACETS."""


def facet_features(citation: str, context: Sentence) -> set[str]:
    cues = {name for name, cue in CUES.items() if re.search(cue, context.text.lower())}
    return {
        "bias",
        f"section {section_role(context.section)}",
        f"hedged {bool(HEDGE.search(context.text))}",
        *(f"cue {name}" for name in cues),
        *(f"citation {key}" for key in terms(strip_markers(citation))),
        *(f"context {key}" for key in terms(context.text)),
    }


def facet_of(citation: str, context: Sentence, weights: Weights | None = None) -> str:
    """The facet of a citing sentence, which may be empty, and the sentence that it points at."""
    known = weights or _bundled()
    return FACETS[
        int(
            np.argmax(
                np.sum([known[name] for name in sorted(facet_features(citation, context)) if name in known], axis=0)
            )
        )
    ]


@cache
def _bundled() -> Weights:
    return load_weights(BUNDLED, FORMAT, FORMAT_VERSION)["weights"]
