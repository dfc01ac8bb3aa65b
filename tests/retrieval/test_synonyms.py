import pytest

import citectx
from citectx import InputError, Paper
from citectx.retrieval.retrofitting import retrofit
from citectx.retrieval.vectors import WordVectors
from ontologies import Ontology


def found(citation, sentences, concepts=(), **settings):
    settings = {"model": "ont", "lam": 0, "ontology": Ontology(concepts), "k": 9} | settings
    return sorted(
        each.sentences[0] for each in citectx.contextualize(citation, Paper.from_sentences(sentences), **settings)
    )


def test_a_phrase_matches_across_inflection_and_case():
    sentences = [
        "Myocardial Infarctions rose.",
        "Myocardial tissue had no infarction.",
        "It was myocardial",
        "infarction",
    ]
    assert found("heart attacks", sentences, [["heart attack", "myocardial infarction"]]) == [0]


def test_a_word_matches_a_phrase_and_back():
    concepts = [["dyspnea", "shortness of breath"]]
    assert found("dyspnea", ["Shortness of breath was rare.", "A short breath."], concepts) == [0]
    assert found("shortness of breath", ["Dyspnea was rare.", "Other."], concepts) == [0]


def test_a_synonym_counts_gamma_times_an_exact_match():
    paper, ontology = Paper.from_sentences(["neoplasm", "tumour"]), Ontology([["tumour", "neoplasm"]])
    exact, synonym = citectx.contextualize("tumour", paper, model="ont", lam=0, gamma=0.4, mu=1e-9, ontology=ontology)
    assert synonym.score - exact.score == pytest.approx(-0.916291)  # log 0.4


def test_abbreviations_match_by_case():
    concepts = [
        ["AIDS", "acquired immunodeficiency syndrome"],
        ["WHO", "World Health Organization"],
        ["MAP", "arterial pressure"],
    ]
    assert found("acquired immunodeficiency syndrome", ["Sleep aids memory.", "AIDS spread."], concepts) == [1]
    assert found("The WHO", ["People who smoke.", "The World Health Organization met."], concepts) == [1]
    assert found("a map", ["Arterial pressure fell."], concepts) == []
    assert found("MAP", ["Arterial pressure fell."], concepts) == [0]


def test_the_papers_own_abbreviations_are_synonyms():
    sentences = ["We use conditional random fields (CRFs).", "The CRF wins.", "Other text."]
    assert found("a conditional random field", sentences) == [0, 1]
    assert found("a conditional random field", sentences, gamma=0) == [0]


def test_a_citations_abbreviation_serves_that_citation_alone():
    paper = Paper.from_sentences(["The CRF wins.", "Other text."])
    defining, other = citectx.contextualize_many(
        ["conditional random fields (CRF)", "random fields"], paper, model="ont", lam=0, explain=True
    )
    assert {match.word for match in defining[0].explanation.matches if match.kind == "synonym"} == {
        "conditional",
        "random",
        "fields",
    }
    assert other == []


def test_the_bundled_table_knows_spellings():
    assert found("haemorrhage", ["Hemorrhage was rare.", "Other text."], ontology=None) == [0]


def test_retrofitting_pulls_only_synonyms_together():
    before = WordVectors(["fever", "pyrexia", "zinc"], [[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    after = retrofit(before, Ontology([["fevers", "Pyrexia", "high temperature"]]), iterations=50)
    # The fixed point is (2/3, 1/3) and (1/3, 2/3).
    assert after.matrix[0] @ after.matrix[1] == pytest.approx(0.8)
    assert after.matrix[2].tolist() == [0, 0, 1]
    with pytest.raises(InputError, match="nothing to retrofit"):
        retrofit(before, Ontology([["cough", "tussis"]]))
