import pytest

from benchmarks.reading import library_links
from citectx import Library
from citectx.paper import Reference
from tests.pdfs import article, column, pdf

TITLE = "How Bees Find Blue Flowers in Spring"
BODY = "Bees visit blue flowers in the morning, and they return to the hive before noon."


@pytest.fixture
def library(write, tmp_path):
    write("lit/deep/download(3).pdf", article(TITLE, BODY, authors="Jo Roe and Bo Ash"))
    write("lit/x", pdf([(72, 40, "© 2005 Annals. doi:10.1000/wasps", 8), (72, 80, "Wasps at Work", 16), *column(BODY)]))
    write("lit/2101.00001v2.pdf", article("Ants at Rest", BODY))
    write("lit/elm2003.PDF", article("Moths at Night", BODY))
    write("lit/AB12/Full Text.pdf", article("Flies at Dawn", BODY))
    write("lit/CD34/Full Text.pdf", article("Gnats at Dusk", BODY))
    write("lit/oak1999.pdf", "<html><title>404</title></html>")
    return Library(tmp_path / "lit")


@pytest.mark.parametrize(
    ("reference", "name", "rule"),
    [
        (Reference("k", files=("C:/Zotero/storage/CD34/Full Text.pdf",)), "CD34/Full Text.pdf", "file field"),
        (Reference("k", doi="10.1000/wasps"), "x", "DOI"),
        (Reference("k", arxiv="2101.00001"), "2101.00001v2.pdf", "arXiv id"),
        (Reference("Elm:2003", "Moths at night"), "elm2003.PDF", "citation key"),
        (Reference("k", "How bees ﬁnd blue fowers in spring", ("Roe, J.",), 2001), "deep/download(3).pdf", "title"),
    ],
)
def test_a_reference_finds_its_file(library, reference, name, rule):
    source = library.find(reference)
    assert (source.card.path, source.rule, source.doubt) == (library.folder / name, rule, None)


@pytest.mark.parametrize(
    ("reference", "doubt"),
    [
        (Reference("k", TITLE, ("Oak, P.",)), "authors differ"),
        (Reference("k", f"{TITLE} II", ("Roe, J.",)), "titles differ"),
        (Reference("k", TITLE.replace("Blue", "Red"), ("Roe, J.",)), "titles differ"),
        (Reference("k", "Wasps at work", year=2015), "years differ"),
        (Reference("download3", "Prices and wages in old Europe"), "its title is"),
    ],
)
def test_a_doubtful_match_says_why(library, reference, doubt):
    assert doubt in library.find(reference).doubt


def test_no_match_and_no_file_outside_the_library(library, write):
    outside = write("outside.pdf", article(TITLE, BODY))
    assert library.find(Reference("k", "Prices and wages", files=(str(outside), "Full Text.pdf"))) is None


def test_a_broken_file_is_found_with_its_error(library):
    assert "web page" in library.find(Reference("oak1999")).card.error


def test_a_changed_file_gets_a_new_card(library, write):
    write("lit/elm2003.PDF", article("Beetles at Noon", BODY))
    assert "Beetles at Noon" in [card.title for card in Library(library.folder).cards]


def test_real_citing_papers_find_the_paper_that_they_cite(samples):
    citing, linked, wrong = library_links()
    assert (len(citing), wrong) == (58, [])
    assert len(linked) >= 0.95 * len(citing)
