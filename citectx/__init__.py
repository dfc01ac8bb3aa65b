"""Find the passages of a cited paper that a citation refers to."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from citectx.errors import InputError

if TYPE_CHECKING:
    from citectx.checking.manuscript import check
    from citectx.checking.verdicts import Verdict, verify
    from citectx.evaluation.datasets import Example, Topic
    from citectx.evaluation.experiments import compare, load_topics
    from citectx.evaluation.fitting import fit_ranker
    from citectx.library.library import Library
    from citectx.paper import Paper, Reference
    from citectx.readers.reading import read
    from citectx.reports.survey import write_survey
    from citectx.retrieval.contexts import contextualize, contextualize_many
    from citectx.retrieval.models import make_ranker
    from citectx.retrieval.ranker import Passage, Ranker
    from citectx.retrieval.retrofitting import retrofit
    from citectx.retrieval.vector_files import load_vectors
    from citectx.retrieval.vector_training import train_vectors
    from citectx.survey.drafting import draft_survey
    from citectx.survey.summaries import Summary, summarize

__version__ = "0.1.0"
__all__ = [
    "Example",
    "InputError",
    "Library",
    "Paper",
    "Passage",
    "Ranker",
    "Reference",
    "Summary",
    "Topic",
    "Verdict",
    "check",
    "compare",
    "contextualize",
    "contextualize_many",
    "draft_survey",
    "fit_ranker",
    "load_topics",
    "load_vectors",
    "make_ranker",
    "read",
    "retrofit",
    "summarize",
    "train_vectors",
    "verify",
    "write_survey",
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
    "summarize": "survey.summaries",
    "Summary": "survey.summaries",
    "draft_survey": "survey.drafting",
    "write_survey": "reports.survey",
    "compare": "evaluation.experiments",
    "load_topics": "evaluation.experiments",
    "Reference": "paper",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'citectx' has no attribute {name!r}")
    return getattr(import_module(f"citectx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
