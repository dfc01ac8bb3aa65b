import pytest

import citectx
from tests.pdfs import article
from tests.readers.links import cited, unresolved

NUMBERED = [f"[{number}] J. Roe. Study number {number} of bees. Annals, 2001." for number in range(1, 11)]
NAMED = """References

Ash, B., & Elm, C. (2001). Bees. Annals, 3, 1-2.
Ash, B. (2001). Wasps. Annals, 3, 3-4.
Roe, J., Ash, B., & Elm, C. (2004a). Moths. Annals, 6, 1-2.
Roe, J., Ash, B., & Elm, C. (2004b). Flies. Annals, 6, 3-4.
van der Pérez, K. (1999). Ants. Annals, 1, 1-2.
"""


def of_pdf(write, body):
    return citectx.read(write("a.pdf", article("What Bees Do All Day", body, references=NUMBERED)))


def test_a_superscript_is_no_citation_where_brackets_are_the_style(write):
    paper = of_pdf(write, "We traced ^{13}C in plots of 4 m^{2} [1]. Uptake rose [2].")
    assert cited(paper) == {"We traced ¹³C in plots of 4 m² [1].": ["1"], "Uptake rose [2].": ["2"]}


def test_superscript_citations(write):
    paper = of_pdf(write, "Smoking delays healing.^{4,7–9} Diet does not.^{10} It covers 4 m^{2} of Ca^{2+} (3).")
    assert cited(paper) == {"Smoking delays healing.⁴,⁷–⁹": ["4", "7", "8", "9"], "Diet does not.¹⁰": ["10"]}


def test_numbers_in_parentheses_but_not_equations(write):
    paper = of_pdf(write, "Bees fly (1, 3-4). See Eq. (2). Wasps sting (5). Signs were (1) noise and (2) pain.")
    assert cited(paper) == {"Bees fly (1, 3-4).": ["1", "3", "4"], "Wasps sting (5).": ["5"]}


def test_a_marker_without_an_entry_is_listed(write, cli):
    paper = of_pdf(write, "Bees fly [2]-[4], [11].")
    assert (cited(paper), unresolved(paper)) == ({"Bees fly [2]-[4], [11].": ["2", "3", "4"]}, ["11"])


@pytest.mark.parametrize(
    ("sentence", "titles"),
    [
        ("Ash (2001) saw them.", ["Wasps"]),
        ("They fly (Ash and Elm, 2001; Ash 2001).", ["Bees", "Wasps"]),
        ("Roe et al. (2004a, b) saw them.", ["Moths", "Flies"]),
        ("They fly (see Roe et al., 2004b, p. 3).", ["Flies"]),
        ("In Spain, Van der Perez's (1999) ants fly.", ["Ants"]),
        ("They fly (Ash, Elm 2001).", ["Bees"]),
        ("We used ACE 2004 in March 2001.", []),
    ],
)
def test_author_year_forms(write, sentence, titles):
    paper = citectx.read(write("a.txt", f"{sentence}\n\n{NAMED}"))
    title_of = {reference.key: reference.title for reference in paper.references}
    assert ([title_of[key] for key in cited(paper).get(sentence, [])], unresolved(paper)) == (titles, [])


def test_an_ambiguous_or_unlisted_author_year_stays_unresolved(write, cli):
    file = write("a.txt", f"They fly (Roe et al., 2004; Oak, 2010).\n\n{NAMED}\n???\n")
    assert unresolved(citectx.read(file)) == ["Roe 2004", "Oak 2010"]
    report = cli("read", file)[1].partition("Not understood")[2]
    assert "a.txt:1: Oak, 2010 has no entry" in report
    assert "???" in report


def test_alphabetic_labels(write):
    paper = citectx.read(
        write("a.txt", "Bees fly [RA01, Elm99].\n\nReferences\n[RA01] J. Roe. Bees. 2001.\n[Elm99] C. Elm. Ants. 1999.")
    )
    assert cited(paper) == {"Bees fly [RA01, Elm99].": ["RA01", "Elm99"]}


def test_real_pdfs_agree_with_their_jats_twins(samples):
    from benchmarks.reading import twins

    total = twins()["all"]
    assert total["whole"] / total["sentences"] >= 0.9
    assert total["sound_agreed"] / total["sound_links"] >= 0.9
