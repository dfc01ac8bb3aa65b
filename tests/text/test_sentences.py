import pytest
from hypothesis import given
from hypothesis import strategies as st

from citectx.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Roe et al. [2011] measured the drift."],
        ["Roe et al. (2011) and J. R. Ash measured it in the U.S. Midwest."],
        ["See Fig. 2 and Eq. 3 for details."],
        ["We grew E. coli at pH 7.4 (e.g. Broth A, cf. Roe) vs. Agar."],
        ["This was shown by Roe et al.", "We repeat it."],
        ["They lacked vitamin D.", "Controls did not."],
        ["Cells were kept at 4 °C.", "Samples were then spun for 5 min.", "20 were lost."],
        ["Smoking delays healing.⁴,⁷–⁹", "Diet does not.¹⁰"],
        ["Smoking delays healing. [4]", "Diet does not."],
        ["It binds DNA.", "p53 does too.", "mRNA was absent."],
        ["Does it scale?", "“It does.”", "(Nobody checked.)", "We did."],
        ["It took 20 ms.", "Patient no. 4 was slower."],
        ["1. Mix the sample."],
    ],
)
def test_scholarly_prose_splits_where_a_reader_would(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@given(st.lists(st.sampled_from([*"aZ.?() []1⁴,\n", "et al. ", "Fig. ", "We "]), max_size=40).map("".join))
def test_splitting_loses_and_repeats_nothing(text):
    pieces = [text[start:end] for start, end in split_sentences(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(piece and piece == piece.strip() for piece in pieces)
