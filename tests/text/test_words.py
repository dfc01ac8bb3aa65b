import pytest
from hypothesis import given
from hypothesis import strategies as st

from citectx.text.abbreviations import defined_abbreviations
from citectx.text.characters import attach_accents, damaged_words
from citectx.text.hyphens import LineJoiner
from citectx.text.words import located_words, terms, words


def test_ligatures_accents_and_inflection_do_not_change_terms():
    assert terms("a signiﬁcant eﬀect in naïve Tumours") == terms("significant effects, naive tumour")


def test_abbreviations_are_not_folded_into_words():
    assert terms("WHO says who aids AIDS CRFs") == ["WHO", "say", "aid", "AIDS", "crf"]
    assert terms("THE WHO AND THE WHAT OF CELLS") == ["cell"]


@given(st.text(max_size=60))
def test_the_fast_tokenizer_agrees_with_the_one_that_keeps_places(text):
    text = text.replace("İ", "I")  # the one letter whose lower case is longer
    assert terms(" ".join(word.text for word in located_words(text))) == terms(text)
    assert len(words(text)) == len(located_words(text))


def test_loose_accents_join_their_letters():
    assert attach_accents("P´erez, Sch¨utze, Franc¸ois") == "Pérez, Schütze, François"


def test_a_private_glyph_counts_only_inside_a_word():
    assert damaged_words("\uf0b7 signi\ue001cant") == ["signi?cant"]


@pytest.mark.parametrize(
    ("line", "following", "elsewhere", "joined"),
    [
        ("IL6-", "dependent", "", "IL6-dependent"),
        ("re-", "sponse", "", "response"),
        ("feature-", "based", "", "feature-based"),
        ("co-", "training", "co-training", "co-training"),
        ("data-", "base", "data base database", "database"),
        ("pre-", "and post", "", "pre- and post"),
    ],
)
def test_a_line_end_hyphen_stays_only_where_it_belongs(line, following, elsewhere, joined):
    assert LineJoiner([elsewhere, line, following]).continued(line, following) + following == joined


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("We train conditional random fields (CRFs) on it.", [("CRFs", "conditional random fields")]),
        ("An HMM (hidden Markov model) tags it.", [("HMM", "hidden Markov model")]),
        ("It rose in the second trial (NYC).", []),
    ],
)
def test_abbreviations_are_found_with_their_long_forms(text, pairs):
    assert list(defined_abbreviations(text)) == pairs
