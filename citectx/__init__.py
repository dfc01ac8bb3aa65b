"""Find the passages of a cited paper that a citation refers to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from citectx.errors import InputError

if TYPE_CHECKING:
    from citectx.paper import Paper
    from citectx.readers.reading import read
    from citectx.retrieval.contexts import contextualize, contextualize_many
    from citectx.retrieval.ranker import Passage

__version__ = "0.1.0"
__all__ = ["InputError", "Paper", "Passage", "contextualize", "contextualize_many", "read"]

# Each name is imported on first use, so that `import citectx` loads nothing heavy.
_HOMES = {
    "Paper": "paper",
    "read": "readers.reading",
    "contextualize": "retrieval.contexts",
    "contextualize_many": "retrieval.contexts",
    "Passage": "retrieval.ranker",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'citectx' has no attribute {name!r}")
    return getattr(import_module(f"citectx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
