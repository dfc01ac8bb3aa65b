import numpy as np
import pytest

import citectx
from citectx import InputError, Paper
from citectx.retrieval.models import MODELS
from citectx.retrieval.vectors import WordVectors
from ontologies import Ontology

CITATIONS = ["Zinc cut colds by two days [1].", "Roe (2001) kept a symptom log (SL).", "Their SL had a bad taste."]


@pytest.fixture
def zinc(examples):
    return citectx.read(examples / "papers/zinc.txt")


@pytest.mark.parametrize("model", MODELS)
def test_the_first_wins_in_a_tiny_collection(model):
    paper = Paper.from_sentences(["zinc shortens colds", "sleep aids memory"])
    assert citectx.contextualize("zinc colds", paper, model=model)[0].sentences == [0]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("citation", ["Quasars emit xqzzy.", "It is so [3]."])
def test_where_nothing_matches_the_list_is_empty(zinc, model, citation):
    assert citectx.contextualize(citation, zinc, model=model) == []


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("texts", [[], [""], ["the", "of"]])
def test_a_paper_without_terms_matches_nothing(model, texts):
    assert citectx.contextualize("zinc", Paper.from_sentences(texts), model=model, window=2) == []


@pytest.mark.parametrize("model", MODELS)
def test_a_result_does_not_depend_on_other_citations(zinc, model):
    together = citectx.contextualize_many(CITATIONS, zinc, model=model)
    assert together == [citectx.contextualize(citation, zinc, model=model) for citation in CITATIONS]


@pytest.mark.parametrize("model", MODELS)
def test_windows_are_consecutive_within_a_section_and_do_not_overlap(zinc, model):
    passages = citectx.contextualize(
        "Cough cleared sooner with zinc, but fever was as frequent.", zinc, 6, model, window=3
    )
    numbers = [number for passage in passages for number in passage.sentences]
    assert len(numbers) == len(set(numbers)) > len(passages)
    for passage in passages:
        sentences = zinc.sentences[passage.sentences[0] : passage.sentences[-1] + 1]
        assert passage.text == " ".join(sentence.text for sentence in sentences)
        assert {sentence.section for sentence in sentences} == {passage.section}


@pytest.mark.parametrize("model", MODELS)
def test_the_marker_chooses_the_clause(model):
    paper = Paper.from_sentences(["Zinc shortens colds.", "Sleep aids memory."])
    sentence = "Zinc shortens colds [1], and sleep aids memory [2]."
    found = citectx.contextualize_many([sentence] * 2, paper, 1, model, markers=["[1]", "[2]"])
    assert [passages[0].sentences for passages in found] == [[0], [1]]


@pytest.mark.parametrize("model", MODELS)
def test_a_single_digit_tells_sentences_apart(model):
    paper = Paper.from_sentences(["Type 1 diabetes fell.", "Type 2 diabetes fell."])
    assert citectx.contextualize("type 2 diabetes", paper, model=model)[0].sentences == [1]


def test_an_explanation_names_each_kind_of_match():
    paper = Paper.from_sentences(["The neoplasm shrank in mice.", "Other text stands here."])
    settings = {
        "vectors": WordVectors(["mice", "rats"], [[1, 0], [0.8, 0.6]]),
        "ontology": Ontology([["tumour", "neoplasm"]]),
    }
    (passage,) = citectx.contextualize(
        "Tumours shrank in rats quickly", paper, model="ont", tau=0.6, explain=True, **settings
    )
    assert [
        (each.word, each.matched, each.kind, each.similarity, each.gain > 0) for each in passage.explanation.matches
    ] == [
        ("Tumours", "neoplasm", "synonym", None, True),
        ("shrank", "shrank", "same", None, True),
        ("rats", "mice", "near", 0.8, True),
        ("quickly", "", "none", None, False),
    ]


def test_gains_add_up_to_the_lead_over_a_passage_of_the_same_length():
    paper = Paper.from_sentences(["zinc zinc colds tea", "sleep memory dreams tea"])
    best, other = citectx.contextualize("zinc colds tea", paper, model="lm", explain=True)
    gains = [sum(match.gain for match in passage.explanation.matches) for passage in (best, other)]
    assert gains[0] - gains[1] == pytest.approx(best.score - other.score)


def test_a_researcher_can_bring_a_ranker(zinc):
    class Shortest:
        def score(self, index, queries):
            return np.array([[-len(text) for text in index.texts] for _ in queries])

    assert citectx.contextualize("any", zinc, 1, Shortest())[0].text == min(
        (each.text for each in zinc.sentences), key=len
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"k": 0},
        {"k": 1.5},
        {"window": 0},
        {"mu": 0},
        {"mu": float("nan")},
        {"tau": 2},
        {"lam": -1},
        {"gamma": "x"},
        {"model": "bert"},
        {"model": 3},
        {"ontology": "absent.obo"},
        {"vectors": "absent.vec"},
    ],
    ids=str,
)
def test_a_setting_out_of_range_is_named(zinc, settings):
    with pytest.raises(InputError, match=f"{next(iter(settings))}|absent"):
        citectx.contextualize("zinc", zinc, **settings)
