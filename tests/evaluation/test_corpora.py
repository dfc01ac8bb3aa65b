import pytest

from citectx import InputError
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.runs import run
from citectx.evaluation.scisumm import load_scisumm
from citectx.retrieval.models import make_ranker


@pytest.fixture(scope="module")
def scisumm(shared):
    return load_scisumm(shared.SCISUMM)


def test_all_752_citations_load_with_gold_sentences_and_facets(scisumm):
    examples = [example for topic in scisumm for example in topic.examples]
    assert (len(scisumm), len(examples)) == (40, 752)
    assert all(example.text and example.gold and example.facets for example in examples)
    assert all(topic.summary for topic in scisumm)


@pytest.mark.parametrize("model", ["lm", "sem", "ont"])
def test_the_language_models_reach_their_target(scisumm, model):
    assert run(make_ranker(model), scisumm).figures()["F1@2"] >= 0.14


def test_citation_integrity_dev_loads_with_real_markers(shared):
    examples = [example for topic in load_integrity(shared.INTEGRITY, "dev") for example in topic.examples]
    assert (len(examples), sum(bool(example.gold) for example in examples)) == (316, 253)
    assert not any("<|" in example.text for example in examples)


def test_a_folder_in_another_layout_is_refused(tmp_path):
    with pytest.raises(InputError, match="Training-Set-2018"):
        load_scisumm(tmp_path)
