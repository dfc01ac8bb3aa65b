"""Citation-Integrity (Sarol et al. 2024): biomedical citations with accuracy labels and evidence sentences."""

import json
import re
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any

from citectx.evaluation.datasets import Example, Topic
from citectx.files import PathLike, read_text
from citectx.paper import Paper

LABELS = {"ACCURATE": "supported", "NOT_ACCURATE": "questionable", "IRRELEVANT": "unrelated"}

_PLACEHOLDER = re.compile(r"(?:[(\[][\d,–\s-]*)?<\|(cit|multi_cit|other_cit)\|>(?:[\d,–\s▪•-]*[)\]])?")


def load_integrity(root: PathLike, split: str) -> list[Topic]:
    """One split ("train", "dev" or "test"), with placeholders turned into markers as a manuscript has them."""
    examples = defaultdict(list)
    for row in _rows(Path(root, f"{split}.jsonl")):
        text, marker = _with_markers(row["citation"])
        gold = frozenset(row["evidence"] or ())
        examples[row["cited_id"]].append(Example(row["id"], text, gold, marker, label=LABELS[row["label"]]))
    return [
        Topic(
            row["id"], Paper.from_sentences(row["sentences"], row["sections"], row["title"]), tuple(examples[row["id"]])
        )
        for row in _rows(Path(root, "papers.jsonl"))
        if row["id"] in examples
    ]


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_text(path).split("\n") if line.strip()]


def _with_markers(citation: str) -> tuple[str, str | None]:
    """The cited paper becomes [1], or [1, 2] in a group; other papers become [3], [4] and so on."""
    others, own = count(3), {"cit": "[1]", "multi_cit": "[1, 2]"}
    marker = next((own[kind] for kind in _PLACEHOLDER.findall(citation) if kind in own), None)
    return _PLACEHOLDER.sub(lambda found: own.get(found[1]) or f"[{next(others)}]", citation), marker
