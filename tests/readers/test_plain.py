import pytest

import citectx

TEXT = "Café Bees\n\nAbstract\n\nBees visit “blue” flowers. They like a strong re-\nsponse.\n\n2 Results\nMoths fly.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_one_result(write, encoding, line_end):
    paper = citectx.read(write("a.TXT", TEXT.replace("\n", line_end).encode(encoding)))
    assert [(sentence.text, sentence.section, sentence.line) for sentence in paper.sentences] == [
        ("Café Bees", "Title", 1),
        ("Bees visit “blue” flowers.", "Abstract", 5),
        ("They like a strong response.", "Abstract", 5),
        ("Moths fly.", "Results", 9),
    ]


def test_a_windows_code_page_of_another_alphabet_is_recognised(write):
    text = "Пчёлы посещают синие цветы по утрам, а вечером возвращаются в улей и отдыхают до рассвета."
    assert citectx.read(write("a.txt", text.encode("cp1251"))).sentences[0].text == text


def test_ligatures_are_mended_and_a_private_glyph_gives_a_warning(write):
    paper = citectx.read(write("a.txt", "It had a signiﬁcant eﬀect. It was di\ue000erent."))
    assert paper.sentences[0].text == "It had a significant effect."
    assert "di?erent" in paper.warnings[0]
