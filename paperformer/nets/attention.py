"""Stage 1: gated attention over a paper's segments."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from citectx.retrieval.vectors import Floats


class GatedAttention(nn.Module):
    """a_k = softmax_k(wᵀ(tanh(V h_k) ⊙ sigmoid(U h_k))), and a linear layer on Σ a_k h_k predicts log(c + 1)."""

    def __init__(self, width: int, hidden: int = 64) -> None:
        super().__init__()
        self.V, self.U, self.w = nn.Linear(width, hidden), nn.Linear(width, hidden), nn.Linear(hidden, 1, bias=False)
        self.head, self.dropout = nn.Linear(width, 1), nn.Dropout(0.2)
        self._scale = width**0.5 / 4  # unit vectors have entries too small for the gates to open

    def attention(self, h: Tensor, mask: Tensor) -> Tensor:
        h = h * self._scale
        logits = self.w(torch.tanh(self.V(h)) * torch.sigmoid(self.U(h))).squeeze(-1)
        return logits.masked_fill(~mask, -torch.inf).softmax(dim=-1)

    def forward(self, h: Tensor, mask: Tensor) -> Tensor:
        pooled = (self.attention(h, mask)[..., None] * h).sum(dim=1)
        return self.head(self.dropout(pooled * self._scale)).squeeze(-1)

    @staticmethod
    def collate(papers: Sequence[Floats]) -> tuple[Tensor, Tensor]:
        h = pad_sequence([torch.from_numpy(each) for each in papers], batch_first=True)
        return h, torch.arange(h.shape[1]) < torch.tensor([len(each) for each in papers])[:, None]

    def weights(self, paper: Floats) -> list[float]:
        with torch.inference_mode():
            return self.attention(*(part.to(self.w.weight.device) for part in self.collate([paper])))[0].tolist()
