"""Forecast a paper's citation count from its key sentences and citation contexts."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from citectx.errors import missing_extra
from citectx.files import PathLike

if TYPE_CHECKING:
    from paperformer.model import Paperformer

__all__ = ["load"]

BUNDLED = Path(__file__).parent / "bundled"


def load(folder: PathLike | None = None) -> "Paperformer":
    """The model in a folder that `paperformer train` wrote, or the bundled one."""
    require_extra()
    from paperformer.storage import load_model

    return load_model(BUNDLED if folder is None else Path(folder).expanduser())


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "accelerate", "safetensors"))):
        raise missing_extra("Paperformer", "paperformer")
