"""A model as a folder of JSON and safetensors. It holds only what training changed; the rest is the encoder's."""

from dataclasses import asdict
from hashlib import sha256
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save

from citectx.errors import InputError
from citectx.files import atomic, read_bytes, write_text
from citectx.weights import load_weights, save_weights
from paperformer.head import Head
from paperformer.model import Paperformer, Stages
from paperformer.nets.attention import GatedAttention
from paperformer.nets.predictor import Predictor
from paperformer.nets.running import trained_weights
from paperformer.settings import Settings
from paperformer.words import WordModel

FORMAT, FORMAT_VERSION = "paperformer model", 1
ABOUT, WEIGHTS, CARD = "model.json", "weights.safetensors", "README.md"
_LARGEST_WEIGHTS = 1 << 35


def save_model(model: Paperformer, folder: Path) -> None:
    stages = model.stages
    nets: list[tuple[str, torch.nn.Module]] = [("attention", stages.attention), *stages.predictors.items()]
    tensors = {f"{part}/{name}": weight.half() for part, net in nets for name, weight in trained_weights(net).items()}
    tensors |= {
        f"words/{name}": torch.tensor(array) for name, array in (stages.words.arrays() if stages.words else {}).items()
    }
    content = save(tensors)
    with atomic(folder / WEIGHTS) as scratch:
        scratch.write_bytes(content)
    about = {name: getattr(model, name) for name in ("trained_on", "counts", "onnx", "nearest", "centre")}
    heads = {horizon: asdict(head) for horizon, head in model.heads.items()}
    facts = {
        "settings": asdict(stages.settings),
        "heads": heads,
        "years": stages.predictors["submission"].years,
        "sha256": sha256(content).hexdigest(),
    }
    save_weights(folder / ABOUT, FORMAT, FORMAT_VERSION, facts | about)
    write_text(
        folder / CARD,
        f"# Paperformer model\n\n{model.about('submission')}\n\nIt builds on `{stages.settings.encoder}`; "
        f"`{ABOUT}` has the settings.\n",
    )


def load_model(folder: Path) -> Paperformer:
    if not (folder / ABOUT).is_file():
        raise InputError(f"{folder} is no model: it has no {ABOUT}. Train one with `paperformer train`.")
    about, content = (
        load_weights(folder / ABOUT, FORMAT, FORMAT_VERSION),
        read_bytes(folder / WEIGHTS, _LARGEST_WEIGHTS),
    )
    try:
        if sha256(content).hexdigest() != about.pop("sha256"):
            raise InputError(f"{folder / WEIGHTS} is damaged, or belongs to another model.")
        tensors, settings, years = load(content), Settings(**about.pop("settings")), about.pop("years")
        heads = {horizon: Head(**head) for horizon, head in about.pop("heads").items()}

        def part(prefix: str) -> dict[str, torch.Tensor]:
            return {name.partition("/")[2]: tensor for name, tensor in tensors.items() if name.startswith(f"{prefix}/")}

        attention = GatedAttention(len(about["centre"]))
        attention.load_state_dict(part("attention"))
        predictors = {horizon: Predictor(settings, years) for horizon in heads}
        for horizon, predictor in predictors.items():
            predictor.load_state_dict(predictor.state_dict() | part(horizon))
        words = (
            WordModel.of_arrays({name: tensor.numpy() for name, tensor in part("words").items()})
            if settings.blend
            else None
        )
        return Paperformer(Stages(settings, attention.eval(), predictors, words), heads, **about)
    except (KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise InputError(f"{folder} is damaged, or its encoder has changed: {str(error)[:100]}") from error
