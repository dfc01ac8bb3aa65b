import gzip
import pickle

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

from citectx import InputError
from citectx.retrieval.vector_files import load_vectors
from citectx.retrieval.vectors import BUNDLED, WordVectors, default_vectors

GLOVE = "Tumours 1 0 0\ntumour 0 1 0\nthe 1 1 1\nzinc 0 0 2\n"


def check(vectors):
    assert vectors.terms == ["tumour", "zinc"]
    assert vectors.matrix == pytest.approx(np.array([[0.5**0.5, 0.5**0.5, 0], [0, 0, 1]]), abs=0.01)


@pytest.mark.parametrize(
    "content",
    [
        GLOVE,
        "4 3\n" + GLOVE,
        ("4 3\n" + GLOVE).replace("\n", " \r\n\r\n"),
        GLOVE.replace(" ", "\t").encode("utf-16"),
        GLOVE.encode("utf-8-sig"),
        gzip.compress(GLOVE.encode(), mtime=0),
    ],
    ids=["glove", "word2vec", "windows", "utf-16 tabs", "bom", "gzip"],
)
def test_text_formats_map_to_stems(write, content):
    check(load_vectors(write("vectors.dat", content)))


def test_binary_word2vec(write, tmp_path):
    KeyedVectors.load_word2vec_format(write("a.txt", "4 3\n" + GLOVE)).save_word2vec_format(
        tmp_path / "b.bin", binary=True
    )
    check(load_vectors(tmp_path / "b.bin"))


def test_binary_fasttext(tmp_path):
    save_facebook_model(FastText([["zinc", "colds"]], vector_size=4, min_count=1, bucket=10), str(tmp_path / "a.bin"))
    assert sorted(load_vectors(tmp_path / "a.bin").terms) == ["cold", "zinc"]


@pytest.mark.parametrize("name", ["a.npz", "a.vec", "a.bin"])
def test_saved_vectors_load_again(write, tmp_path, name):
    load_vectors(write("in.txt", GLOVE)).save(tmp_path / name)
    check(load_vectors(tmp_path / name))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("zinc 1 2\ncold 1\n", "line 2"),
        ("Some prose here.", "line 1"),
        ("9 2\nzinc 1 2\n", "cut off"),
        (pickle.dumps([]), "pickle"),
        (b"PK\x03\x04", "archive"),
    ],
)
def test_bad_vectors_name_the_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        load_vectors(write("bad.vec", content))


def test_coverage_is_the_share_of_terms_with_a_vector():
    assert WordVectors(["cells"], [[1]]).coverage(["cell", "zinc"]) == 0.5


def test_the_bundled_vectors_are_small_and_know_both_fields():
    assert BUNDLED.stat().st_size < 10e6
    fever, malaise, parser, pars = default_vectors().lookup(["fever", "malais", "parser", "pars"])
    assert min(fever @ malaise, parser @ pars) > 0.5 > fever @ parser
