"""The public names. They are promised: add to them, but never remove or rename one."""

import inspect

import pytest
from typer.main import get_command

import citectx
import ontologies
import paperformer
from citectx.cli.main import app
from paperformer.cli import app as paperformer_app

FUNCTIONS = {
    "read": "path bib",
    "contextualize": "citation paper k model marker window explain mu tau lam gamma vectors ontology",
    "contextualize_many": "citations paper k model markers pool window explain mu tau lam gamma vectors ontology",
    "make_ranker": "model mu tau lam gamma vectors ontology",
    "fit_ranker": "topics regularization",
    "load_vectors": "path",
    "train_vectors": "papers dimensions epochs min_count seed workers on_epoch",
    "retrofit": "vectors ontology iterations alpha",
    "verify": "citation paper marker ontology",
    "check": "manuscript papers bib ontology workers progress",
    "summarize": "paper citations words markers model balance",
    "draft_survey": "papers topic most scores model workers progress",
    "write_survey": "survey path force",
    "compare": "rankers dataset markers",
    "load_topics": "path",
}
CLASSES = "Example InputError Library Paper Passage Ranker Reference Summary Topic Verdict"


def test_the_names():
    assert sorted(citectx.__all__) == sorted([*FUNCTIONS, *CLASSES.split()])
    assert all(inspect.isclass(getattr(citectx, name)) for name in CLASSES.split())
    assert (ontologies.__all__, paperformer.__all__) == (["Ontology", "OntologyError", "load"], ["load"])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_arguments(name):
    assert list(inspect.signature(getattr(citectx, name)).parameters) == FUNCTIONS[name].split()


def test_the_commands():
    assert set(get_command(app).commands) == {
        "contextualize",
        "read",
        "check",
        "summarize",
        "survey",
        "vectors",
        "batch",
    }
    assert set(get_command(paperformer_app).commands) == {"dataset", "train", "evaluate", "predict"}
