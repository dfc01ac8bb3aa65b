from paperformer.cli import main as paperformer


def test_a_summary_has_citing_sentences_beside_the_marked_passage(cli, examples, open_page, tmp_path):
    cli("summarize", examples / "papers/zinc.txt", "--citing", examples / "papers", "--html", tmp_path / "a.html")
    page = open_page(tmp_path / "a.html")
    mark, margin = page.locator("mark").first, page.locator("aside").first
    assert "Vane and Wicket (2021)" in margin.inner_text()
    assert margin.bounding_box()["x"] > mark.bounding_box()["x"] + mark.bounding_box()["width"]


def test_a_survey_has_its_graph_and_marked_quotations(cli, examples, open_page, tmp_path):
    cli("survey", examples / "papers", "-o", tmp_path / "a.html")
    page = open_page(tmp_path / "a.html")
    assert (page.locator("svg circle").count(), page.locator("svg path").count()) == (3, 1)
    assert page.locator("q").count() > 3


def test_a_forecast_shows_attention_over_the_paper(cli, examples, open_page, tmp_path, encoder):
    cli("predict", examples / "papers/zinc.txt", "--html", tmp_path / "a.html", program=paperformer)
    shades = (
        open_page(tmp_path / "a.html")
        .locator(".text span")
        .evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    )
    assert len(set(shades)) > 1
