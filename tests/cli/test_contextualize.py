import json

import pytest


@pytest.fixture
def zinc(examples):
    return examples / "papers/zinc.txt"


def test_the_main_job_on_a_real_pdf(cli, samples):
    citation = "Zhou et al. (2005) found that base phrase chunking gives most of the gain from syntax."
    status, out, _ = cli("contextualize", samples / "libraries/P05-1053/P05-1053.pdf", citation)
    assert status == 0
    assert "Abstract, p. 1" in out
    assert "chunking" in out.splitlines()[1]


def test_json_has_exactly_the_promised_fields(cli, zinc):
    status, out, _ = cli("contextualize", zinc, "Zinc tastes bad.", "--json", "-k", 2)
    assert status == 0
    assert [list(row) for row in json.loads(out)] == [["text", "score", "sentences", "section", "page"]] * 2


def test_explain_shows_matches_and_a_users_ontology_reports_its_coverage(cli, zinc, write):
    _, out, err = cli(
        "contextualize", zinc, "queasiness", "--ontology", write("a.csv", "queasiness,nausea"), "--explain"
    )
    assert ["queasiness", "nausea", "synonym"] in [line.split()[:3] for line in out.splitlines()]
    assert "covers" in err


def test_no_match_is_said_so(cli, zinc):
    assert cli("contextualize", zinc, "Quasars.")[:2] == (0, "Nothing in the paper matches this citation.\n")


def test_markup_and_escape_codes_stay_text(cli, write):
    _, out, _ = cli(
        "contextualize",
        write("a.txt", "Zinc [bold]works[/red] \x1b[2J :smile: well, as we found in all of our trials."),
        "zinc",
    )
    assert "[bold]works[/red] [2J :smile:" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "empty"),
        (["zinc", "--mu", "-1"], "mu"),
        (["zinc", "-k", "x"], "-k"),
        (["zinc", "--nope"], "--nope"),
        ([], "Missing"),
    ],
)
def test_bad_usage_gets_one_line(cli, zinc, arguments, cause):
    status, out, err = cli("contextualize", zinc, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_trained_and_retrofitted_vectors_work_in_contextualize(cli, zinc, write, tmp_path):
    write("papers/zinc.txt", zinc.read_text())
    write("papers/broken.pdf", "<html></html>")
    status, _, err = cli("vectors", "train", tmp_path / "papers", "-o", tmp_path / "v.npz", "--min-count", 1)
    assert status == 0
    assert "broken.pdf" in err
    table = write("a.csv", "cough,nausea")
    assert (
        cli("vectors", "retrofit", "--vectors", tmp_path / "v.npz", "--ontology", table, "-o", tmp_path / "r.vec")[0]
        == 0
    )
    _, out, err = cli(
        "contextualize", zinc, "nausea", "--vectors", tmp_path / "r.vec", "--model", "sem", "--tau", 0.6, "--explain"
    )
    assert ["nausea", "Cough", "near"] in [line.split()[:3] for line in out.splitlines()]
    assert "vectors cover" in err
