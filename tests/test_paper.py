import subprocess
import sys

import pytest

import citectx
from citectx import InputError, Paper
from tests.pdfs import article


def test_from_sentences_keeps_exactly_those_sentences():
    given = ["One. Two.", "", " spaced "]
    assert [sentence.text for sentence in Paper.from_sentences(given, title="T").sentences] == given


def test_from_text_makes_the_title_a_sentence():
    paper = Paper.from_text("Bees fly. Moths\nfly too.", title="Flight", year=2001)
    assert [(each.text, each.section) for each in paper.sentences] == [
        ("Flight", "Title"),
        ("Bees fly.", ""),
        ("Moths fly too.", ""),
    ]


@pytest.mark.parametrize("arguments", [("one string",), ([1],), (["a"], ["x", "y"])])
def test_wrong_sentences_are_refused(arguments):
    with pytest.raises(InputError):
        Paper.from_sentences(*arguments)


def test_a_paper_from_the_cache_equals_the_one_first_read(write, empty_cache):
    file = write("a.pdf", article("Zinc and the Cold", "Zinc works [1].", references=["[1] J. Roe. Colds. 2001."]))
    first = citectx.read(file)
    (entry,) = (empty_cache / "papers").iterdir()
    assert citectx.read(file) == first
    entry.write_bytes(entry.read_bytes().replace(b"Zinc", b"Iron"))
    assert citectx.read(file) == first


def test_importing_loads_nothing_heavy():
    def loaded_by(code):
        script = f"import sys, citectx; {code}; print(*sys.modules)"
        return set(
            subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
        )

    assert not loaded_by("pass") & {"numpy", "scipy", "pypdfium2"}
    used = loaded_by("citectx.contextualize('zinc', citectx.Paper.from_text('Zinc works.'), model='ont')")
    assert not used & {"gensim", "nltk", "torch", "rdflib", "owlready2", "sklearn"}
