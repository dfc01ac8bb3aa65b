"""Everything that decides what a model is and how it is trained."""

from dataclasses import dataclass
from typing import Literal

from citectx.errors import InputError
from citectx.retrieval.ranker import check_range

Horizon = Literal["submission", "later"]
"""The two forecasts: all citations in the window, and those at age 2 and later once the early ones are known."""

CHOICES = {
    "contexts": ("none", "outgoing", "incoming", "both"),
    "selection": ("attention", "leading"),
    "order": ("attention", "paper"),
    "loss": ("l1", "squared"),
}


@dataclass(frozen=True)
class Settings:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    pretrained: bool = True
    """False starts stage 2's encoder from random weights."""
    segment_words: int = 64
    """0 makes each sentence a segment."""
    most_segments: int = 40
    """Spread over the whole paper; 0 for all."""
    budget: int = 256
    selection: str = "attention"
    order: str = "attention"
    contexts: str = "none"
    context_share: float = 0.4
    tuned_layers: int = 2
    """The encoder's top layers that stage 2 trains; -1 for the whole encoder."""
    loss: str = "l1"
    attention_epochs: int = 30
    attention_rate: float = 1e-3
    epochs: int = 2
    learning_rate: float = 1e-4
    batch_size: int = 16
    patience: int = 5
    blend: bool = False
    """Add stage 1 and a linear word model to the head."""
    refit: bool = False
    """Once validation has fixed the epochs, the head and the interval, train again with its papers too."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in allowed:
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}.")
        least = {"segment_words": 0, "most_segments": 0, "budget": 8, "tuned_layers": -1, "seed": 0}
        for name, low in (least | dict.fromkeys(("attention_epochs", "epochs", "batch_size", "patience"), 1)).items():
            check_range(name, getattr(self, name), low, 2**31)
        for name in ("context_share", "attention_rate", "learning_rate"):
            check_range(name, getattr(self, name), 0, 1, strict=True)

    def kinds(self, horizon: Horizon) -> list[str]:
        """The contexts that a forecast reads. Incoming ones are not known at submission."""
        known = ("incoming", "outgoing") if horizon == "later" else ("outgoing",)
        return [kind for kind in known if self.contexts in (kind, "both")]


PRESETS = {
    "laptop": Settings(),
    # Qi, Li, Wang, Bai and Liu (2021).
    "paper": Settings(
        encoder="xlnet/xlnet-base-cased",
        most_segments=0,
        budget=2048,
        tuned_layers=-1,
        attention_epochs=100,
        epochs=100,
        learning_rate=1e-3,
        batch_size=1,
    ),
}
