"""Any Hugging Face encoder, from token ids to one vector."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from citectx.errors import InputError


@cache
def _pretrained(loader: str, name: str) -> Any:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    load = getattr(transformers, loader).from_pretrained
    options = {"dtype": torch.float32} if loader == "AutoModel" else {}
    try:
        try:  # what is on disk needs no word with the hub
            return load(os.path.expanduser(name), local_files_only=True, **options)
        except OSError:
            return load(name, **options)
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {name} cannot be had. Check its name or folder, and go online once to download it."
        ) from error


class Tokens:
    """An encoder's tokenizer, with its special tokens and the side that it pads."""

    def __init__(self, name: str) -> None:
        self._tokenizer, config = _pretrained("AutoTokenizer", name), _pretrained("AutoConfig", name)
        bare, whole = self.of(["a"])[0], self._tokenizer("a")["input_ids"]
        start = next(place for place in range(len(whole)) if whole[place : place + len(bare)] == bare)
        self._opening, self._closing = whole[:start], whole[start + len(bare) :]
        self.specials = len(whole) - len(bare)
        self.separator: list[int] = [] if self._tokenizer.sep_token_id is None else [self._tokenizer.sep_token_id]
        self.pads_left = config.model_type == "xlnet"
        positions = getattr(config, "max_position_embeddings", -1)
        # RoBERTa's family counts positions from after the padding's index. XLNet has no limit.
        offset = (
            config.pad_token_id + 1 if config.model_type in ("roberta", "xlm-roberta", "longformer", "mpnet") else 0
        )
        self.limit: int = positions - offset if positions > 0 else 2**31

    def of(self, texts: Sequence[str]) -> list[list[int]]:
        return (
            self._tokenizer(list(texts), add_special_tokens=False, return_attention_mask=False)["input_ids"]
            if texts
            else []
        )

    def batch(self, rows: Sequence[list[int]]) -> tuple[Tensor, Tensor]:
        """Ids with their special tokens, padded, and the mask."""
        full = [[*self._opening, *row[: self.limit - self.specials], *self._closing] for row in rows]
        width = max(map(len, full))
        ids, mask = (
            torch.full((len(full), width), self._tokenizer.pad_token_id or 0),
            torch.zeros(len(full), width, dtype=torch.long),
        )
        for number, row in enumerate(full):
            places = slice(width - len(row), None) if self.pads_left else slice(len(row))
            ids[number, places], mask[number, places] = torch.tensor(row), 1
        return ids, mask


class TextEncoder(nn.Module):
    """XLNet sums a text up in its last token; for other models the mean over the tokens does."""

    def __init__(self, name: str, pretrained: bool = True, tuned_layers: int = 0) -> None:
        from copy import deepcopy

        from transformers import AutoModel

        super().__init__()
        config = _pretrained("AutoConfig", name)
        self.model = (
            deepcopy(_pretrained("AutoModel", name))
            if pretrained
            else AutoModel.from_config(config, dtype=torch.float32)
        )
        self.width, self._type = config.hidden_size, config.model_type
        self.model.requires_grad_(tuned_layers < 0 or not pretrained)
        if tuned_layers > 0:
            stacks = (
                each
                for each in self.model.modules()
                if isinstance(each, nn.ModuleList) and len(each) == config.num_hidden_layers
            )
            next(stacks, nn.ModuleList([self.model]))[-tuned_layers:].requires_grad_(True)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        options: dict[str, Any] = {"use_mems": False} if self._type == "xlnet" else {}
        if self._type == "longformer":
            options["global_attention_mask"] = (
                (torch.arange(ids.shape[1], device=ids.device) == 0).long().expand_as(ids)
            )
        hidden = self.model(input_ids=ids, attention_mask=mask, **options).last_hidden_state
        return (
            hidden[:, -1]
            if self._type == "xlnet"
            else (hidden * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
        )
