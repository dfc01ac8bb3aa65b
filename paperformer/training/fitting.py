"""From a data set to a model. Test papers are never looked at."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs

from citectx import cache
from citectx.errors import InputError
from citectx.parallel import Progress, silently
from citectx.retrieval.index import Vector
from citectx.retrieval.vectors import unit
from paperformer.data.records import Dataset
from paperformer.head import ENOUGH_PAPERS, fit_head
from paperformer.model import Encoded, Paperformer, Stages, encoded
from paperformer.nets.attention import GatedAttention
from paperformer.nets.frozen import uses_onnx
from paperformer.nets.predictor import Predictor, checked_tokens
from paperformer.settings import Horizon, Settings
from paperformer.training.loop import Trainer
from paperformer.words import fit_words


def new_accelerator() -> Accelerator:
    # An encoder has weights that no text reaches, such as BERT's pooler.
    return Accelerator(
        cpu=not torch.cuda.is_available() and not torch.backends.mps.is_available(),
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )


def train(
    dataset: Dataset,
    settings: Settings,
    checkpoints: Path | None = None,
    workers: int = 1,
    progress: Progress = silently,
    ray: str | None = None,
) -> Paperformer:
    """With `checkpoints`, a run with the same data and settings goes on where the last one stopped."""
    checked_tokens(settings)
    accelerator, records = new_accelerator(), dataset.part("train", "validation")
    onnx = uses_onnx(settings.encoder)
    with accelerator.main_process_first():  # the others then find the encodings cached
        papers = encoded(records, settings, onnx, workers, progress, ray)
    seen = (
        json.dumps([each.split, each.citations, each.early, each.contexts, each.paper.year, each.paper.sentences])
        for each in records
    )
    run = cache.key_of(json.dumps([asdict(settings), onnx, accelerator.num_processes]), *seen)[:16]
    return train_encoded(
        dataset, papers, Trainer(accelerator, settings, checkpoints and checkpoints / run, progress), onnx
    )


def train_encoded(dataset: Dataset, papers: Sequence[Encoded], trainer: Trainer, onnx: bool) -> Paperformer:
    settings = trainer.settings
    fitted, validation = ([each for each in papers if each.record.split == split] for split in ("train", "validation"))
    if not fitted or not validation:
        raise InputError("The data set needs both training and validation papers. Add papers, or split it another way.")
    if len(validation) < ENOUGH_PAPERS:
        logging.getLogger("citectx").warning(
            "Only %d validation papers: the counts and intervals will be unreliable.", len(validation)
        )
    if "incoming" in settings.kinds("later") and any(each.record.early is None for each in fitted):
        raise InputError(
            "Incoming contexts need counts by age, which a table of counts does not give. Use --contexts outgoing."
        )
    horizons: list[Horizon] = ["submission", "later"] if "incoming" in settings.kinds("later") else ["submission"]
    stages, epochs = _stages(trainer, horizons, fitted, validation, {})
    heads = {}
    for horizon in horizons:
        parts = stages.parts(validation, horizon)
        heads[horizon] = fit_head(
            parts if settings.blend else {"stage 2": parts["stage 2"]}, targets(validation, horizon)
        )
    if settings.refit:
        fitted = fitted + validation
        stages = _stages(trainer, horizons, fitted, [], epochs)[0]
    centre, years = (
        unit(np.sum([each.subject for each in fitted], axis=0)[None])[0],
        [each.record.paper.year or 0 for each in fitted],
    )
    nearest = float(np.quantile([each.subject @ centre for each in validation], 0.02))
    trained_on = f"{len(fitted):,} {dataset.field} papers of {min(years)}-{max(years)}"
    return Paperformer(stages, heads, trained_on, dataset.counts, onnx, centre.astype(float).round(5).tolist(), nearest)


def targets(papers: Sequence[Encoded], horizon: Horizon = "submission") -> Vector:
    return np.log1p([each.record.target(horizon) for each in papers])


def fit_attention(
    trainer: Trainer, fitted: Sequence[Encoded], validation: Sequence[Encoded], epochs: int
) -> tuple[GatedAttention, int]:
    torch.manual_seed(trainer.settings.seed)
    net = GatedAttention(fitted[0].vectors.shape[1])
    own, held_out = (([each.vectors for each in papers], targets(papers)) for papers in (fitted, validation))
    name = "Stage 1" if validation else "Stage 1 again"
    return net, trainer.fit(name, net, own, held_out if validation else None, epochs, trainer.settings.attention_rate)


def _stages(
    trainer: Trainer,
    horizons: Sequence[Horizon],
    fitted: Sequence[Encoded],
    validation: Sequence[Encoded],
    fixed: dict[str, int],
) -> tuple[Stages, dict[str, int]]:
    """The stages and their best epochs. Without validation papers, each trains for its `fixed` epochs."""
    settings, years = trainer.settings, sorted({each.record.paper.year or 0 for each in fitted})
    attention, best = fit_attention(trainer, fitted, validation, fixed.get("attention", settings.attention_epochs))
    words = fit_words([each.record for each in fitted], horizons) if settings.blend else None
    stages, epochs = Stages(settings, attention, {}, words), {"attention": best}
    for horizon in horizons:
        torch.manual_seed(settings.seed)
        net = stages.predictors[horizon] = Predictor(settings, years)
        own, held_out = (
            (stages.readings(papers, horizon), targets(papers, horizon)) for papers in (fitted, validation)
        )
        name = f"Stage 2, {horizon}" + " again" * (not validation)
        epochs[horizon] = trainer.fit(
            name,
            net,
            own,
            held_out if validation else None,
            fixed.get(horizon, settings.epochs),
            settings.learning_rate,
        )
    return stages, epochs
