import json

import pytest

import citectx
import paperformer
from citectx import InputError
from paperformer.cli import main


@pytest.fixture(scope="module")
def model(encoder):
    return paperformer.load()


def test_it_is_small_and_has_a_card():
    assert sum(file.stat().st_size for file in paperformer.BUNDLED.iterdir()) <= 10e6
    assert "virology" in (paperformer.BUNDLED / "README.md").read_text()


def test_a_forecast_says_what_it_counts_and_warns_of_another_field(model, examples):
    paper = citectx.read(examples / "papers/bees.txt")
    forecast = model.predict(paper)
    assert 0 <= forecast.interval[0] < forecast.citations < forecast.interval[1]
    assert all(each.text == paper.sentences[each.sentences[0]].text for each in forecast.key_sentences)
    assert "virology" in forecast.about
    assert "your own field" in forecast.warnings[0]


def test_papers_of_its_field_get_no_warning(model, shared):
    rows = [row for row, _ in zip(shared.virology_rows(2013), range(10), strict=False)]
    papers = [citectx.Paper.from_text(" ".join(part["text"] for part in row["sections"]), row["title"]) for row in rows]
    assert sum(bool(model.predict(paper).warnings) for paper in papers) <= 1


def test_contexts_come_from_the_users_folder_and_only_early_ones_count(model, examples, write, tmp_path):
    folder = examples / "papers"
    (outgoing,) = model.predict(folder / "sleep.txt", folder).contexts
    assert (outgoing.kind, outgoing.other) == ("outgoing", str(folder / "zinc.txt"))
    assert model.predict(folder / "zinc.txt", folder, early_citations=1).contexts == []
    write("early/sleep.txt", (folder / "sleep.txt").read_text().replace("2021", "2020"))
    assert [
        each.kind for each in model.predict(folder / "zinc.txt", tmp_path / "early", early_citations=1).contexts
    ] == ["incoming"]
    assert model.predict(folder / "zinc.txt", tmp_path / "early").contexts == []


def test_contexts_that_do_not_fit_are_counted(model, examples, write):
    citing = "Zinc shortens colds in adults who begin to take the lozenges early (Marlowe and Quill, 2019). "
    text = (examples / "papers/sleep.txt").read_text().replace("In this paper,", citing * 8 + "In this paper,")
    assert "did not fit" in " ".join(model.predict(write("a.txt", text), examples / "papers").warnings)


def test_more_early_citations_mean_more_later_ones(model, examples):
    few, many = (model.predict(examples / "papers/zinc.txt", early_citations=count) for count in (0, 8))
    assert many.citations > few.citations
    with pytest.raises(InputError, match="early_citations"):
        model.predict(examples / "papers/zinc.txt", early_citations=-1)


def test_a_folder_is_ranked_and_feeds_a_survey(model, cli, examples, write, tmp_path):
    out = cli("predict", examples / "papers", "--json", program=main)[1]
    counts = [row["citations"] for row in json.loads(out)]
    assert len(counts) == 3
    assert counts == sorted(counts, reverse=True)
    assert cli("survey", examples / "papers", "--scores", write("scores.json", out), "-o", tmp_path / "s.html")[0] == 0
