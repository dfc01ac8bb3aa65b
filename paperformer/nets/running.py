"""What both stages' modules have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from citectx.retrieval.index import Vector


def scores_of(net: Any, items: Sequence[Any], batch_size: int = 16) -> Vector:
    """The module's outputs for items that its `collate` takes."""
    device = next(net.eval().parameters()).device
    with torch.inference_mode():
        batches = (net.collate(items[start : start + batch_size]) for start in range(0, len(items), batch_size))
        return np.array([score for batch in batches for score in net(*(part.to(device) for part in batch)).tolist()])


def trained_weights(net: nn.Module) -> dict[str, Tensor]:
    """A copy of only what training changes; the rest comes with the encoder."""
    return {name: weight.detach().cpu().clone() for name, weight in net.named_parameters() if weight.requires_grad}
