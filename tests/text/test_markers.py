import pytest
from hypothesis import given
from hypothesis import strategies as st

from citectx import InputError
from citectx.text.clauses import own_clause
from citectx.text.markers import find_markers, strip_markers
from citectx.text.words import terms


@pytest.mark.parametrize(
    "sentence",
    [
        "Zinc works [3].",
        "Zinc works [2, 5-7].",
        "Zinc works (4).",
        "Zinc works.⁴,⁷–⁹",
        "Roe et al. (2005): zinc works.",
        "Zinc works (Roe and van Ash, 2004a,b; see also Elm 1999).",
        "However, Roe & Ash (2001, p. 4): zinc works.",
        "Roe et al.: zinc works.",
        r"Zinc works~\citep[see][]{ash, elm}.",
        "Zinc works [@ash; @elm, p. 3].",
    ],
)
def test_markers_and_names_leave_a_query(sentence):
    assert terms(strip_markers(sentence)) == ["zinc", "work"]


@pytest.mark.parametrize(
    "sentence", ["We use the ACE 2004 corpus.", "In March 2020, x lay in [0, 1].", "Plots of 4 m² held ¹³C."]
)
def test_what_only_looks_like_a_marker_stays(sentence):
    assert strip_markers(sentence) == sentence


@given(st.lists(st.tuples(st.integers(1, 300), st.integers(0, 5)), min_size=1, max_size=5), st.sampled_from("-–—"))
def test_a_list_of_ranges_means_every_number_in_them(ranges, dash):
    listed = ", ".join(f"{low}{dash}{low + more}" if more else str(low) for low, more in ranges)
    (marker,) = find_markers(f"It holds [{listed}].")
    assert set(marker.numbers) == {number for low, more in ranges for number in range(low, low + more + 1)}


@pytest.mark.parametrize(
    ("sentence", "marker", "clause"),
    [
        ("Zinc shortens colds [1], and sleep aids memory [2].", "[1]", "zinc shortens colds"),
        ("Zinc shortens colds [1], and sleep aids memory [2-4].", "[3]", "sleep aids memory"),
        ("Zinc shortens colds [1], [2], and sleep aids memory [3].", "[2]", "zinc shortens colds"),
        ("Roe (2001) tags words, while Ash (2002) parses trees.", "Roe 2001", "tags words"),
        ("Roe (2001) tags words, while Ash (2002) parses trees.", "Ash (2002)", "parses trees"),
        ("Tagging (Roe, 2001; Elm, 1999) precedes parsing (Ash, 2002).", "Elm, 1999", "tagging"),
    ],
)
def test_a_marker_speaks_for_its_own_clause(sentence, marker, clause):
    assert terms(own_clause(sentence, marker)[1]) == terms(clause)


def test_a_marker_that_is_not_in_the_sentence_is_named():
    with pytest.raises(InputError, match=r"\[9\]"):
        own_clause("Zinc works [1].", "[9]")
