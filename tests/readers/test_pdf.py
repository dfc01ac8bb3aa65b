import pytest

import citectx
from tests.pdfs import article, column, pdf

FILLER = "Bees visit blue flowers in the morning, and they return to the hive before the heat of the day. " * 4


def texts(paper):
    return [sentence.text for sentence in paper.sentences]


def test_columns_read_left_then_right_whatever_the_drawing_order(write):
    rows = [(72, 100, "Bees visit"), (320, 100, "Moths fly"), (72, 112, "blue flowers."), (320, 112, "after dusk.")]
    assert texts(citectx.read(write("a.pdf", pdf(rows)))) == ["Bees visit blue flowers.", "Moths fly after dusk."]


def test_a_wide_table_does_not_hide_the_columns_below_it(write):
    table = [(110 + 30 * cell, 80 + 10 * row, "7", 8) for row in range(20) for cell in range(14)]
    page = table + column(FILLER, y=320, width=45) + column(FILLER.replace("Bees", "Ants"), x=320, y=320, width=45)
    assert " ".join(texts(citectx.read(write("a.pdf", pdf(page))))).count(FILLER.strip()) == 1


def test_line_end_hyphens_are_mended(write):
    page = column("The IL6-\ndependent re-\nsponse was weak.")
    assert texts(citectx.read(write("a.pdf", pdf(page)))) == ["The IL6-dependent response was weak."]


def test_title_sections_and_pages_without_heads_or_references(write):
    head = (72, 30, "Annals of Invented Results 12 (2019)", 8)
    first = [
        head,
        (72, 80, "What Bees Do All Day", 18),
        (72, 100, "Ada Marlowe"),
        (72, 130, "Abstract", 12, "Times-Bold"),
    ]
    first += [
        *column(FILLER, y=150),
        (72, 240, "1 Introduction", 12, "Times-Bold"),
        *column(FILLER + "Moths are", y=260),
    ]
    first += [(72, 720, "^{1}A footnote comes between the halves of a sentence.", 8), (300, 760, "1")]
    second = [head, *column("seen after dusk. " + FILLER, y=80), (72, 200, "References", 12, "Times-Bold")]
    second += [(72, 220, "J. Roe. 2001. Wasps and their nests. Annals, 3."), (300, 760, "2")]
    paper = citectx.read(write("a.pdf", pdf(first, second)))
    assert paper.title == "What Bees Do All Day"
    assert paper.abstract == FILLER.strip()
    assert [(each.section, each.page) for each in paper.sentences if each.text == "Moths are seen after dusk."] == [
        ("Introduction", 1)
    ]
    assert {sentence.page for sentence in paper.sentences} == {1, 2}
    assert not [text for text in texts(paper) if "Annals" in text or "Marlowe" in text]


def test_the_line_numbers_of_a_manuscript_stay_out(write):
    lines = column(FILLER * 3)
    numbers = [(40, y, str(number)) for number, (_, y, *_) in enumerate(lines, 1)]
    drawn = [part for pair in zip(numbers, lines, strict=True) for part in pair]
    assert " ".join(texts(citectx.read(write("a.pdf", pdf(drawn))))) == (FILLER * 3).strip()


def test_an_accent_drawn_after_its_word_joins_its_letter(write):
    assert texts(citectx.read(write("a.pdf", pdf([(72, 100, "Gotze saw it."), (80, 100, "¨")])))) == ["Götze saw it."]


def test_a_power_does_not_fuse_with_its_base(write):
    assert texts(citectx.read(write("a.pdf", pdf([(72, 100, "We counted 10^{5} cells.")])))) == [
        "We counted 10⁵ cells."
    ]


def test_a_pdf_is_known_by_its_content(write):
    assert citectx.read(write("download", article("What Bees Do All Day", FILLER))).title == "What Bees Do All Day"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (article("What Bees Do", FILLER)[:600], "cut off"),
        (pdf(column(FILLER), encrypt="secret"), "encrypted"),
        (pdf([]), "only images"),
        (
            b"<!DOCTYPE html><html><title>404 Not Found</title></html>",
            'web page, not a PDF (its title is "404 Not Found")',
        ),
        (b"Access denied", "not a PDF"),
        (bytes(range(256)) * 4, "binary data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_pdf_gets_one_line_that_names_the_cause(cli, write, content, cause):
    status, out, err = cli("contextualize", write("lee2019.pdf", content), "Bees visit flowers.")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert "lee2019.pdf" in err


def test_real_papers_have_their_titles_and_abstracts(samples):
    paper = citectx.read(samples / "libraries/P05-1053/P05-1053.pdf")
    assert paper.title == "Exploring Various Knowledge in Relation Extraction"
    assert 100 < len(paper.abstract.split()) < 200
    assert citectx.read(samples / "pdf/PMC4521097.pdf").title.startswith("Conspecific recognition")
