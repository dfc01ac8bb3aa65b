import pytest

import citectx
from citectx import InputError


@pytest.fixture(params=["", "off"], ids=["encoder", "words alone"])
def papers(request, examples, monkeypatch):
    monkeypatch.setenv("CITECTX_ENCODER", request.param)
    return {file.stem: citectx.read(file) for file in (examples / "papers").iterdir()}


@pytest.mark.parametrize(
    ("paper", "citation", "label", "reason"),
    [
        ("zinc", "Zinc lozenges shorten the duration of colds by two days [4].", "supported", None),
        ("zinc", "Participants took 0.013 g of zinc every 180 minutes [4].", "supported", None),
        ("zinc", "Zinc lozenges do not reduce fever [4].", "supported", None),
        ("zinc", "We use the diary of [4].", "supported", "only points"),
        ("zinc", "See [4].", "supported", "only points"),
        (
            "zinc",
            "Zinc lozenges shorten the duration of colds by 4.5 days [4].",
            "questionable",
            "says 4.5 days, and the passage 2.1 days",
        ),
        (
            "zinc",
            "Zinc ions slow the replication of rhinovirus by 90% [4].",
            "questionable",
            "never gives the number 90%",
        ),
        ("zinc", "Zinc lozenges do not shorten the duration of colds [4].", "questionable", "negation"),
        ("sleep", "Daytime naps lower the risk of infection [4].", "questionable", "negation"),
        ("zinc", "Zinc ions accelerate the replication of rhinovirus in cell culture [4].", "questionable", "opposite"),
        ("zinc", "Zinc lowers the risk of passing the virus to others [4].", "questionable", 'hedges ("may")'),
        ("sleep", "Zinc lozenges shorten colds by about two days [4].", None, "cites someone else"),
        (
            "bees",
            "They filmed six marked bumblebees in an alpine meadow [4].",
            "questionable",
            "says six, and the passage 60",
        ),
        ("sleep", "Short sleepers had fewer confirmed colds than long sleepers [4].", "questionable", "opposite"),
        ("bees", "We use the dependency parser of [4].", "unrelated", "Nothing in the paper"),
        ("bees", "Interest rates drive house prices in large cities [4].", "unrelated", "Nothing in the paper"),
    ],
)
def test_verdicts_and_their_reasons(papers, paper, citation, label, reason):
    verdict = citectx.verify(citation, papers[paper], marker="[4]")
    assert verdict.label == (label or verdict.label)
    assert reason in " ".join(verdict.reasons) if reason else not verdict.reasons
    assert 0 <= verdict.support <= 1
    assert all(each.text == papers[paper].sentences[each.sentences[0]].text for each in verdict.passages)


def test_each_citation_is_judged_on_its_own_clause(papers):
    sentence = "Zinc lozenges shorten colds [1], and bumblebees prefer blue flowers on cloudy mornings [2]."
    own, other = (citectx.verify(sentence, papers["zinc"], marker=marker) for marker in ("[1]", "[2]"))
    assert (own.label, other.label) == ("supported", "unrelated")
    assert own.support > 0.5 > other.support


def test_an_empty_paper_is_refused():
    with pytest.raises(InputError, match="no sentences"):
        citectx.verify("Zinc works [1].", citectx.Paper.from_sentences([]))
