"""Frozen encodings of segments, computed once and cached."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch

from citectx import cache as disk
from citectx.errors import InputError
from citectx.parallel import streamed
from citectx.retrieval.encoder import DEFAULT_ENCODER, load_encoder
from citectx.retrieval.vectors import Floats, unit
from paperformer.nets.encoder import TextEncoder, Tokens

ONNX_TWINS = {"sentence-transformers/all-MiniLM-L6-v2": DEFAULT_ENCODER}
_BATCH = 64


def uses_onnx(encoder: str) -> bool:
    """On a CPU, the quantized twin is several times faster than torch."""
    return encoder in ONNX_TWINS and not torch.cuda.is_available() and load_encoder(ONNX_TWINS[encoder]) is not None


def frozen_encodings(
    papers: Iterable[Sequence[str]], encoder: str, onnx: bool, workers: int = 1, ray: str | None = None
) -> Iterator[Floats]:
    """For each paper's segments, a matrix of unit vectors."""
    return streamed(_encoded, ((texts, encoder, onnx) for texts in papers), workers if onnx else 1, ray)


def _encoded(job: tuple[Sequence[str], str, bool]) -> Floats:
    texts, name, onnx = job
    if not onnx:
        weights = [f"{file.stat().st_size} {file.stat().st_mtime_ns}" for file in sorted(Path(name).glob("*"))]
        key = disk.key_of(name, *weights, "\0".join(texts))
        return disk.fetch_array("segments", key, lambda: _with_torch(texts, name).astype(np.float16)).astype(np.float32)
    if not (twin := load_encoder(ONNX_TWINS[name])):
        raise InputError(f"This model needs the encoder {ONNX_TWINS[name]}. Go online once to download it.")
    return twin.encode_cached(texts)


@cache
def _frozen(name: str) -> tuple[Tokens, TextEncoder]:
    return Tokens(name), TextEncoder(name).eval().to("cuda" if torch.cuda.is_available() else "cpu")


def _with_torch(texts: Sequence[str], name: str) -> Floats:
    tokens, encoder = _frozen(name)
    ids, device = [row[:510] for row in tokens.of(texts)], next(encoder.parameters()).device
    with torch.inference_mode():
        batches = (tokens.batch(ids[start : start + _BATCH]) for start in range(0, len(ids), _BATCH))
        return unit(
            torch.cat([encoder(*(part.to(device) for part in batch)) for batch in batches]).float().cpu().numpy()
        )
