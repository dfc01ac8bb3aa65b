import json
import shutil
import subprocess

import pypdfium2
import pytest

import citectx
from citectx import InputError
from citectx.survey.prose import local_writer, with_prose
from citectx.text.words import fingerprint

MARKUP = r"<b>*x*</b> @ash [y] $5 & 100% #1"


def pandoc(file):
    if not shutil.which("pandoc"):
        pytest.skip("needs pandoc")
    command = ["pandoc", file.name, "--citeproc", "--fail-if-warnings", "--wrap=none", "-t", "plain"]
    return subprocess.run(command, cwd=file.parent, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def real(samples):
    return citectx.draft_survey(samples / "libraries/P05-1053", "relation extraction")


def test_every_quotation_of_a_real_survey_is_on_its_stated_page(real):
    paths = {work.reference.key: work.path for work in real.works}
    quotations = [
        each
        for work in real.works
        for each in (*work.quotations, work.most_cited, *(said for _, said in work.reception))
        if each
    ]
    assert len(quotations) > 80
    for quotation in quotations:
        page = fingerprint(
            pypdfium2.PdfDocument(paths[quotation.source])[quotation.page - 1].get_textpage().get_text_range()
        )
        text = fingerprint(quotation.text)
        # A footnote or a figure may stand between the two halves of a sentence that changes column.
        assert any(text[:cut] in page and text[cut:] in page for cut in range(len(text))), quotation


def test_a_real_survey_has_themes_in_order_of_time_and_builds(real, tmp_path):
    assert len(real.works) >= 33
    assert any("kernel" in theme.heading.lower() for theme in real.themes)
    for theme in real.themes:
        years = [work.reference.year for work in theme.works if work.reference.year]
        assert years == sorted(years)
    assert "web page" in real.left_out[0]
    assert "Zhou et al. (2005)" in pandoc(citectx.write_survey(real, tmp_path / "survey.md")[0])


@pytest.mark.parametrize("name", ["my survey.md", "survey.tex"])
def test_a_papers_markup_stays_text(cli, write, tmp_path, name):
    write(
        "papers/a.txt",
        f"On Bees {MARKUP}\n\nAbstract\n\nWe propose that the bees of our garden write {MARKUP} on their wings at dawn.",
    )
    assert cli("survey", tmp_path / "papers", "-o", tmp_path / name)[0] == 0
    assert f"“We propose that the bees of our garden write {MARKUP} on their wings at dawn.”" in pandoc(tmp_path / name)


def test_the_topic_chooses_the_papers_and_reception_is_quoted(examples):
    survey = citectx.draft_survey(examples / "papers", "colds")
    zinc, sleep = survey.works
    assert (zinc.cited_by, zinc.reception[0][1].source) == ([sleep.reference.key], sleep.reference.key)
    assert "bees.txt is not on the topic" in survey.left_out[0]
    with pytest.raises(InputError, match="quasars"):
        citectx.draft_survey(examples / "papers", "quasars")


def test_forecasts_give_an_uncited_paper_its_place(cli, examples, write, tmp_path):
    scores = write(
        "scores.json",
        json.dumps([{"file": "elsewhere/sleep.txt", "citations": 9.0}, {"file": "zinc.txt", "citations": 1.0}]),
    )
    out = cli("survey", examples / "papers", "-o", tmp_path / "s.md", "--most", 1, "--scores", scores, "--json")[1]
    assert json.loads(out)["themes"][0]["papers"] == [str(examples / "papers/sleep.txt")]
    assert "| 9.0 |" in (tmp_path / "s.md").read_text()


@pytest.mark.parametrize("edited", ["s.md", "s.bib"])
def test_only_an_untouched_draft_is_replaced(cli, examples, tmp_path, edited):
    command = ("survey", examples / "papers", "-o", tmp_path / "s.md")
    assert [cli(*command)[0], cli(*command)[0]] == [0, 0]
    (tmp_path / edited).write_text((tmp_path / edited).read_text().replace("Zinc", "Iron"))
    assert [cli(*command)[0], cli(*command, "--force")[0]] == [2, 0]


@pytest.mark.parametrize(
    ("written", "is_kept"),
    [
        ("A cold is shortened by zinc lozenges when treatment starts early.", True),
        ("A cold is not shortened by zinc lozenges when treatment starts early.", False),
        ("Results show that zinc lozenges shorten a cold when treatment starts early.", False),
        ("Bananas are grown in the tropics.", False),
    ],
)
def test_a_rewording_must_be_supported_and_no_copy(examples, written, is_kept):
    survey = with_prose(citectx.draft_survey(examples / "papers", "zinc lozenges"), lambda _: written)
    assert (written in [each.prose for each in survey.works[0].quotations]) == is_kept


def test_a_real_model_writes(encoder):
    assert "zinc" in local_writer("google/flan-t5-small")("We found that zinc lozenges shorten colds.").lower()
