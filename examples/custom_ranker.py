"""Your own ranker beside ours: python examples/custom_ranker.py [CL-SciSumm folder or JSON Lines file]"""

import sys
from pathlib import Path

import numpy as np

import citectx


class EarlyBM25:
    """BM25, with a bonus for passages near the start of the paper."""

    def score(self, index, queries):
        return citectx.make_ranker("bm25").score(index, queries) + 0.5 * np.exp(-index.spans[:, 0] / 20)


dataset = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("labelled.jsonl")
print(citectx.compare(["bm25", "lm", EarlyBM25()], dataset).to_markdown())
