"""Find the passages of a cited paper that a citation refers to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from citectx.errors import InputError

if TYPE_CHECKING:
    from citectx.checking.manuscript import check
    from citectx.checking.verdicts import Verdict, verify
    from citectx.evaluation.datasets import Example, Topic
    from citectx.evaluation.fitting import fit_ranker
    from citectx.library.library import Library
    from citectx.paper import Paper
    from citectx.readers.reading import read
    from citectx.retrieval.contexts import contextualize, contextualize_many
    from citectx.retrieval.models import make_ranker
    from citectx.retrieval.ranker import Passage, Ranker
    from citectx.retrieval.retrofitting import retrofit
    from citectx.retrieval.vector_files import load_vectors
    from citectx.retrieval.vector_training import train_vectors

__version__ = "0.1.0"
__all__ = [
    "Example",
    "InputError",
    "Library",
    "Paper",
    "Passage",
    "Ranker",
    "Topic",
    "Verdict",
    "check",
    "contextualize",
    "contextualize_many",
    "fit_ranker",
    "load_vectors",
    "make_ranker",
    "read",
    "retrofit",
    "train_vectors",
    "verify",
]

# Each name is imported on first use, so that `import citectx` loads nothing heavy.
_HOMES = {
    "Paper": "paper",
    "read": "readers.reading",
    "contextualize": "retrieval.contexts",
    "contextualize_many": "retrieval.contexts",
    "Passage": "retrieval.ranker",
    "Ranker": "retrieval.ranker",
    "make_ranker": "retrieval.models",
    "load_vectors": "retrieval.vector_files",
    "train_vectors": "retrieval.vector_training",
    "retrofit": "retrieval.retrofitting",
    "Example": "evaluation.datasets",
    "Topic": "evaluation.datasets",
    "fit_ranker": "evaluation.fitting",
    "Library": "library.library",
    "verify": "checking.verdicts",
    "Verdict": "checking.verdicts",
    "check": "checking.manuscript",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'citectx' has no attribute {name!r}")
    return getattr(import_module(f"citectx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
