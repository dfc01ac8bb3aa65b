"""The parsers that we wrote accept anything, or refuse it with an InputError. `benchmarks.growth` times them."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import citectx
from benchmarks.growth import PARSERS, PIECES

texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=200)
@given(texts)
def test_no_text_crashes_a_parser(name, text):
    with contextlib.suppress(citectx.InputError):
        PARSERS[name](text)


@pytest.mark.parametrize("extension", ["txt", "md", "tex", "bib", "ris", "xml", "json"])
@settings(max_examples=150)
@given(text=texts)
def test_any_file_gives_a_consistent_paper_or_an_input_error(tmp_path_factory, extension, text):
    (file := tmp_path_factory.mktemp("fuzz") / f"a.{extension}").write_text(text, errors="replace")
    with contextlib.suppress(citectx.InputError):
        paper = citectx.read(file)
        keys = {reference.key for reference in paper.references}
        assert all(
            0 <= each.sentence < len(paper.sentences) and keys.issuperset(each.references) for each in paper.citations
        )
