"""Where the benchmarks find their data: in $CITECTX_SHARED, or in `shared` beside the checkout."""

import json
import lzma
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SHARED = Path(os.environ.get("CITECTX_SHARED", Path(__file__).resolve().parents[2] / "shared"))
SCISUMM = SHARED / "data" / "scisumm-corpus"
INTEGRITY = SHARED / "data" / "citation-integrity"
VIROLOGY = SHARED / "data" / "virology"
SAMPLES = SHARED / "samples"
TEN_PAGES = SAMPLES / "libraries" / "D10-1083" / "D12-1127.pdf"


def virology_rows(last_year: int) -> Iterator[dict[str, Any]]:
    with lzma.open(VIROLOGY / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        yield from (row for row in map(json.loads, lines) if row["year"] <= last_year)
