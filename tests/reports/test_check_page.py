import pytest

from tests.pdfs import column, pdf

MARKUP = "<img src=x onerror=alert(1)></script><u>"


@pytest.fixture
def page(cli, examples, open_page, tmp_path):
    cli("check", examples / "manuscript/paper.tex", "--papers", examples / "papers", "--html", tmp_path / "report.html")
    return open_page(tmp_path / "report.html")


def statuses(page):
    return page.locator("article:visible").evaluate_all("cards => cards.map(card => card.dataset.status)")


def test_order_filters_and_search_by_keyboard(page):
    assert statuses(page) == ["unrelated", "questionable", "no_source", "supported"]
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert statuses(page) == ["questionable", "no_source", "supported"]
    page.get_by_label("Order").press("ArrowDown")
    assert statuses(page) == ["supported", "questionable", "no_source"]
    page.get_by_role("searchbox").press_sequentially("washing")
    assert statuses(page) == ["no_source"]


def test_matches_are_marked_and_the_surrounding_text_is_a_click_away(page):
    card = page.locator("article.supported")
    assert "zinc" in card.locator("mark").first.inner_text().lower()
    assert not card.locator(".around blockquote").first.is_visible()
    card.get_by_text("Surrounding text").first.click()
    assert card.locator(".around blockquote").first.is_visible()
    assert "false-alarm rate" in page.locator("header").inner_text()


def test_on_a_phone_and_in_print(page):
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.emulate_media(media="print")
    assert not page.locator("#controls").is_visible()
    assert len(statuses(page)) == 4


def test_markup_stays_text_and_a_link_opens_the_pdf_at_its_page(cli, write, open_page, tmp_path):
    source = write(
        "papers/#1 x/zinc.pdf", pdf(column("Nothing yet."), column(f"Zinc shortens colds {MARKUP} in adults."))
    )
    write("references.bib", f"@misc{{zinc, title={{{MARKUP}}}}}")
    cli(
        "check",
        write("a.md", f"Zinc shortens colds `{MARKUP}` [@zinc]."),
        "--papers",
        tmp_path / "papers",
        "--html",
        tmp_path / "r.html",
    )
    page = open_page(tmp_path / "r.html")
    assert page.locator("img, u").count() == 0
    assert page.locator("article").inner_text().count(MARKUP) == 3
    assert page.get_by_text("Open at page 2").first.get_attribute("href") == f"{source.as_uri()}#page=2"
