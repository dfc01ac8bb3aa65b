"""One module's training: seeded, validated, stopped early, and resumed after a kill."""

import json
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from citectx.files import atomic
from citectx.parallel import Progress
from citectx.retrieval.index import Vector
from paperformer.evaluation import spearman
from paperformer.nets.running import scores_of, trained_weights
from paperformer.settings import Settings

CHECKPOINT_SECONDS = 60.0
_HEAD_RATE = 1e-3  # a new linear layer must learn faster than a pretrained encoder may change

Labelled = tuple[Sequence[Any], Vector]


@dataclass
class _State:
    step: int = 0
    best_epoch: int = 0
    best_merit: float = -2.0


@dataclass(frozen=True)
class Trainer:
    accelerator: Accelerator
    settings: Settings
    checkpoints: Path | None
    progress: Progress

    def fit(self, name: str, net: Any, train: Labelled, validation: Labelled | None, epochs: int, rate: float) -> int:
        """Train the module in place and return its best epoch, by Spearman on validation papers or else the last."""
        accelerator, settings, (items, targets) = self.accelerator, self.settings, train
        groups = [
            {"params": [weight], "lr": max(rate, _HEAD_RATE) if key.startswith("head") else rate}
            for key, weight in net.named_parameters()
            if weight.requires_grad
        ]
        optimizer = torch.optim.Adam(groups)
        wrapped = accelerator.prepare(net)
        state, best = self._restored(name, net, optimizer)
        size = settings.batch_size * accelerator.num_processes
        per_epoch, saved = math.ceil(len(items) / size), time.monotonic()
        while state.step < epochs * per_epoch and state.step // per_epoch - state.best_epoch < settings.patience:
            epoch, place = divmod(state.step, per_epoch)
            # Order and dropout depend on the step alone, so that a resumed run equals an unbroken one.
            order = np.resize(np.random.default_rng([settings.seed, epoch]).permutation(len(items)), per_epoch * size)
            batch = order[place * size : (place + 1) * size][accelerator.process_index :: accelerator.num_processes]
            torch.manual_seed(settings.seed * 1_000_003 + state.step)
            wrapped.train()
            errors = wrapped(
                *(part.to(accelerator.device) for part in net.collate([items[each] for each in batch]))
            ) - torch.tensor(targets[batch], dtype=torch.float32, device=accelerator.device)
            accelerator.backward((errors.abs() if settings.loss == "l1" else errors.square()).mean())
            accelerator.clip_grad_norm_(net.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            state.step += 1
            if place + 1 == per_epoch:
                merit = spearman(self.scores(net, validation[0]), validation[1]) if validation else epoch
                if merit >= state.best_merit:
                    state.best_epoch, state.best_merit, best = epoch + 1, merit, trained_weights(net)
            if place + 1 == per_epoch or time.monotonic() - saved > CHECKPOINT_SECONDS:
                self._save(name, net, optimizer, state, best)
                saved = time.monotonic()
            self.progress(name, state.step, epochs * per_epoch)
        net.load_state_dict(best, strict=False)
        net.eval()
        accelerator.free_memory()
        return state.best_epoch

    def scores(self, net: Any, items: Sequence[Any]) -> Vector:
        """Each process scores a share."""
        share = math.ceil(len(items) / self.accelerator.num_processes)
        return np.array(
            gather_object(
                scores_of(
                    net, items[share * self.accelerator.process_index :][:share], self.settings.batch_size
                ).tolist()
            )
        )

    def _save(
        self, name: str, net: Any, optimizer: torch.optim.Optimizer, state: _State, best: dict[str, torch.Tensor]
    ) -> None:
        """Not Accelerate's own checkpoint, which holds pickles."""
        if self.checkpoints and self.accelerator.is_main_process:
            moments = {
                f"{number}/{key}": value.cpu()
                for number, values in optimizer.state_dict()["state"].items()
                for key, value in values.items()
            }
            parts = {"now": trained_weights(net), "best": best, "adam": moments}
            with atomic(self.checkpoints / f"{name}.safetensors") as scratch:
                save_file(
                    {
                        f"{part}/{key}": value.contiguous()
                        for part, tensors in parts.items()
                        for key, value in tensors.items()
                    },
                    scratch,
                    {"state": json.dumps(asdict(state))},
                )

    def _restored(
        self, name: str, net: Any, optimizer: torch.optim.Optimizer
    ) -> tuple[_State, dict[str, torch.Tensor]]:
        parts: dict[str, dict[str, torch.Tensor]] = {"now": {}, "best": {}, "adam": {}}
        state = _State()
        if self.checkpoints:
            with (
                suppress(OSError, SafetensorError),
                safe_open(self.checkpoints / f"{name}.safetensors", "pt") as stored,
            ):
                state = _State(**json.loads(stored.metadata()["state"]))
                for key in stored.keys():  # noqa: SIM118
                    parts[key.partition("/")[0]][key.partition("/")[2]] = stored.get_tensor(key)
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in parts["adam"].items():
            moments.setdefault(int(key.partition("/")[0]), {})[key.partition("/")[2]] = value
        net.load_state_dict(parts["now"], strict=False)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": moments})
        self.accelerator.wait_for_everyone()
        return state, parts["best"]
