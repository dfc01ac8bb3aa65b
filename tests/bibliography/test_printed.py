import pytest

from citectx.bibliography.printed_entry import parse_entry
from citectx.bibliography.printed_list import PrintedLine, parse_list


@pytest.mark.parametrize(
    "raw",
    [
        "Jo K. Roe and Bo Ash. 2001. How bees find flowers. In Proceedings of INSECT 2000, pages 1950–1999.",
        "Roe, J. K., & Ash, B. (2001). How bees find flowers. Annals, 3(1), 1–2.",
        "Roe JK, Ash B. How bees find flowers. Ann Insects. 2001;3:1999-2005.",
        "Roe JK, Ash B (2001) How bees find flowers. Ann Insects 3:1–2",
        "Roe, J. K. & Ash, B. How bees find flowers. Ann. Insects 3, 1–2. https://doi.org/10.1000/x.2015 (2001).",
        "J. K. Roe and B. Ash, “How bees find flowers,” in Proc. INSECT, 2001, pp. 1–2.",
        "Roe, J.K., Ash, B.: How bees find flowers. In: INSECT, pp. 1–2 (2001)",
        "Roe, Jo, and Bo Ash. 2001. “How bees find flowers.” Annals 3: 1–2.",
        "Roe J. and Ash B. (2001). How bees find flowers. Annals.",
        "Jo Roe and Bo Ash. How bees find flowers. Annals, 3(1):1–2, 2001.",
    ],
)
def test_the_usual_styles(raw):
    entry = parse_entry(raw)
    assert (entry.author_year, entry.title) == ("Roe and Ash (2001)", "How bees find flowers")


def test_identifiers():
    entry = parse_entry("Roe J. Bees. 2021. arXiv preprint arXiv:2101.00001v2. (doi:10.1000/Ab(1)2)")
    assert (entry.arxiv, entry.doi) == ("2101.00001", "10.1000/ab(1)2")


def test_a_number_within_an_entry_starts_no_new_one():
    lines = [
        "1. Roe J. Bees. Annals. 2001;3:",
        "12. Special issue.",
        "2. Ash B. Ants. Annals. 2002;4:1.",
        "4. Elm C. Wasps. Annals. 2003;5:1.",
    ]
    assert [(each.key, each.title) for each in parse_list([*map(PrintedLine, lines)]).references] == [
        ("1", "Bees"),
        ("2", "Ants"),
        ("4", "Wasps"),
    ]
