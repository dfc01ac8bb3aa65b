"""Sentence vectors from a small transformer, through ONNX and without torch."""

import logging
import os
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from citectx import cache as disk
from citectx.errors import InputError
from citectx.retrieval.vectors import Floats, unit

DEFAULT_ENCODER = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
_LONGEST_TEXT = 192  # tokens
_BATCH_TOKENS = 384
_HUB_PATIENCE = 4.0  # seconds

log = logging.getLogger("citectx")


class Encoder:
    """Mean-pooled unit vectors from the model in a folder laid out as DEFAULT_ENCODER is."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model = folder / MODEL_FILE
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "").partition(",")[0] or 0)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()
        try:
            weights = model.read_bytes()
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        except Exception as error:  # neither library has a common class of errors
            raise InputError(f"{folder} needs a whole {MODEL_FILE} and {TOKENIZER_FILE}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_LONGEST_TEXT)
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.identity = disk.key_of(weights, disk.code_version("retrieval/encoder.py"))

    def encode(self, texts: Sequence[str]) -> Floats:
        """In batches of similar length. Quantization makes a vector depend slightly on the others in its batch."""
        ids = [self._tokenizer.encode(text[: 20 * _LONGEST_TEXT]).ids for text in texts]
        order = sorted(range(len(ids)), key=lambda number: -len(ids[number]))
        batches, start = [], 0
        while start < len(order):
            size = max(1, _BATCH_TOKENS // len(ids[order[start]]))
            batches.append(self._forward([ids[number] for number in order[start : start + size]]))
            start += size
        return np.concatenate(batches)[np.argsort(order)]

    def encode_each(self, texts: Sequence[str]) -> Floats:
        """Each text by itself, so that its vector never depends on another."""
        return np.concatenate([self.encode([text]) for text in texts])

    def encode_cached(self, texts: Sequence[str]) -> Floats:
        """`encode`, kept on disk by content and model. Half precision halves the files, and costs no accuracy."""
        key = disk.key_of(self.identity, "\0".join(texts))
        return disk.fetch_array("sentences", key, lambda: self.encode(texts).astype(np.float16)).astype(np.float32)

    def _forward(self, batch: list[list[int]]) -> Floats:
        ids, mask = np.zeros((2, len(batch), len(batch[0])), np.int64)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        hidden = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        return unit(np.einsum("btd,bt->bd", hidden, mask.astype(np.float32)))


def default_encoder() -> Encoder | None:
    """The encoder that $CITECTX_ENCODER names (a folder, a name on the hub, or "off"), or None if it cannot be had."""
    return load_encoder(os.environ.get("CITECTX_ENCODER") or DEFAULT_ENCODER)


@cache
def load_encoder(name: str) -> Encoder | None:
    if name == "off":
        return None
    if os.path.isdir(os.path.expanduser(name)):
        return Encoder(Path(name).expanduser())
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+", name):
        raise InputError(f"The encoder {name} is neither a folder nor a name on the hub, such as {DEFAULT_ENCODER}.")
    try:
        folder = _on_disk(name) or _downloaded(name)
    except Exception:  # whatever the hub's client raises, the answer is to do without
        log.warning("The sentence encoder %s cannot be had (are you offline?), so results come from words alone.", name)
        return None
    return Encoder(folder)


def _on_disk(name: str) -> Path | None:
    from huggingface_hub import constants

    repository = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    with suppress(OSError):
        snapshot = repository / "snapshots" / (repository / "refs" / "main").read_text().strip()
        if (snapshot / MODEL_FILE).exists() and (snapshot / TOKENIZER_FILE).exists():
            return snapshot
    return None


def _downloaded(name: str) -> Path:
    import huggingface_hub as hub

    # The client retries for a long time when offline, so first ask once, with a deadline that covers DNS too.
    answered = threading.Event()

    def ask() -> None:
        with suppress(Exception):
            hub.get_hf_file_metadata(hub.hf_hub_url(name, TOKENIZER_FILE), timeout=_HUB_PATIENCE)
            answered.set()

    asking = threading.Thread(target=ask, daemon=True)
    asking.start()
    asking.join(_HUB_PATIENCE)
    if not answered.is_set():
        raise ConnectionError(name)
    log.warning("Downloading the sentence encoder %s, once. No text of yours is sent.", name)
    hub.hf_hub_download(name, MODEL_FILE)
    return Path(hub.hf_hub_download(name, TOKENIZER_FILE)).parent
