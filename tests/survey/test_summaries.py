import json

import pytest

import citectx
from citectx.paper import Sentence
from citectx.survey.facets import facet_of
from citectx.survey.quotable import stands_alone


@pytest.fixture
def zinc(examples):
    return citectx.read(examples / "papers/zinc.txt")


@pytest.mark.parametrize("words", [12, 40, 250])
@pytest.mark.parametrize("model", ["auto", "bm25"])
def test_a_summary_is_verbatim_in_order_and_within_its_limit(zinc, words, model):
    summary = citectx.summarize(zinc, ["Zinc shortens colds [1]."], words, model=model)
    assert summary.text == " ".join(zinc.sentences[number].text for number in sorted(set(summary.sentences)))
    assert 0 < len(summary.text.split()) <= words


def test_citations_draw_their_passage_in_and_are_listed_with_it(zinc):
    wanted = next(number for number, each in enumerate(zinc.sentences) if "Cough" in each.text)
    alone, cited = (
        citectx.summarize(zinc, citations, 40) for citations in ([], ["Cough clears sooner with zinc [1]."] * 2)
    )
    assert wanted not in alone.sentences
    assert "No citations" in alone.note
    assert wanted in cited.sentences
    assert cited.points[wanted].citations == [0, 1]


def test_nothing_is_said_twice():
    paper = citectx.Paper.from_sentences(
        ["We show that zinc shortens colds.", "We show that zinc shortens most colds.", "Sleep was not measured."]
    )
    assert citectx.summarize(paper, ["Zinc shortens colds."]).text.count("zinc") == 1


def test_facets():
    assert (
        facet_of(
            "They use a Viterbi algorithm.", Sentence("We use the Viterbi algorithm to train the model.", "Methods")
        )
        == "method"
    )
    assert (
        facet_of("They report an accuracy of 97%.", Sentence("Our results show an accuracy of 97.1%.", "Results"))
        == "result"
    )


@pytest.mark.parametrize(
    "sentence",
    [
        Sentence(text)
        for text in (
            "and then fell.",
            "This is why it failed.",
            "Table 2 shows the results.",
            "Let x = y be the weights.",
            "Bees like the",
        )
    ]
    + [Sentence("Bees fly at dawn.", kind="caption")],
)
def test_what_makes_no_sense_alone_stays_out(sentence):
    assert stands_alone(Sentence("Bees fly at dawn."))
    assert not stands_alone(sentence)


def test_the_command_finds_the_citations_in_a_folder(cli, examples):
    points = json.loads(cli("summarize", examples / "papers/zinc.txt", "--citing", examples / "papers", "--json")[1])[
        "points"
    ]
    assert {citer["name"] for point in points for citer in point["cited_by"]} == {"Vane and Wicket (2021)"}
    assert "No citations" in cli("summarize", examples / "papers/bees.txt", "--citing", examples / "papers")[1]
