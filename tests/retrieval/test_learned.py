import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import citectx
from citectx import InputError, Paper
from citectx.evaluation.datasets import Example, Topic
from citectx.evaluation.fitting import fit_ranker
from citectx.evaluation.integrity import load_integrity
from citectx.evaluation.runs import run
from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.learned.ranker import LearnedRanker
from ontologies import Ontology

CITATION = "Zinc lozenges cut the length of a cold by two days [3]."


@pytest.fixture
def zinc(examples):
    return citectx.read(examples / "papers/zinc.txt")


def command(examples, **environment):
    arguments = [sys.executable, "-m", "citectx", "contextualize", examples / "papers/zinc.txt", CITATION, "--json"]
    return subprocess.run(arguments, env=os.environ | environment, capture_output=True, text=True, check=True)


@pytest.mark.parametrize("setting", ["", "off"])
def test_scores_are_probabilities_that_fall_with_a_weaker_match(zinc, monkeypatch, setting):
    monkeypatch.setenv("CITECTX_ENCODER", setting)
    good, vague = citectx.contextualize_many([CITATION, "Galaxies form in groups [2]."], zinc)
    assert "shorten" in good[0].text
    assert 1 > good[0].score > good[1].score > 0
    assert good[0].score > 1.5 * vague[0].score


def test_the_encoder_finds_a_paraphrase_with_no_shared_word(encoder):
    paper = Paper.from_sentences(["The budget was approved.", "Toddlers dozed poorly.", "Steel rusts."])
    assert [each.sentences for each in citectx.contextualize("Infants slept badly", paper)] == [[1]]


def test_a_users_ontology_reaches_the_learned_ranker():
    paper = Paper.from_sentences(["Patients had a rash.", "Patients had zorbitis.", "Patients went home."])
    assert citectx.contextualize("Patients had quux [1].", paper, ontology=Ontology([["quux", "zorbitis"]]))[
        0
    ].sentences == [1]


def test_pooling_lets_other_citations_break_a_tie():
    paper = Paper.from_sentences(["Zinc helps plants.", "Zinc shortens colds.", "Iron rusts.", "Tin bends."])
    citations = ["Zinc is useful.", *["Zinc shortens colds in adults."] * 4]
    apart, pooled = (citectx.contextualize_many(citations, paper, 2, pool=pool)[0] for pool in (False, True))
    assert {each.sentences[0]: each.score for each in pooled}[1] > {each.sentences[0]: each.score for each in apart}[1]


def test_the_explanation_has_words_and_signals(zinc):
    explanation = citectx.contextualize(CITATION, zinc, explain=True)[0].explanation
    signals = {signal.name: signal.gain for signal in explanation.signals}
    assert signals["shared words"] > 0
    assert sum(match.gain for match in explanation.matches) == pytest.approx(
        signals["shared words"] + signals["language models"]
    )


def test_refitted_weights_learn_a_users_habit_and_survive_a_file(tmp_path):
    def topic(number):
        texts = [f"Drug{number} lowers fever.", "Other things happen.", f"Drug{number} lowers fever."]
        paper = Paper.from_sentences(texts, ["Introduction", "Results", "Methods"])
        return Topic(str(number), paper, (Example(str(number), f"Drug{number} lowers fever [1].", frozenset({2})),))

    new = topic(99)
    assert citectx.contextualize(new.examples[0].text, new.paper)[0].sentences == [0]
    fit_ranker([topic(number) for number in range(20)], regularization=1).save(tmp_path / "Mine.json")
    assert citectx.contextualize(new.examples[0].text, new.paper, model=str(tmp_path / "Mine.json"))[0].sentences == [2]


@pytest.mark.parametrize(
    "content",
    [
        "{",
        "[]",
        '{"format": "citectx ranker weights", "version": 99}',
        '{"format": "citectx ranker weights", "version": 1}',
    ],
)
def test_a_bad_weights_file_is_refused(write, content):
    with pytest.raises(InputError, match=r"w\.json"):
        LearnedRanker.load(write("w.json", content))


def test_without_the_hub_the_other_weights_take_over_with_one_notice(examples, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent_hub:
        offline = command(
            examples, HF_HUB_CACHE=str(tmp_path), HF_ENDPOINT=f"http://127.0.0.1:{silent_hub.getsockname()[1]}"
        )
    assert offline.stderr.count("\n") == 1
    assert "cannot be had" in offline.stderr
    assert offline.stdout == command(examples, CITECTX_ENCODER="off").stdout


def test_two_processes_share_a_cache_and_damage_is_repaired(examples, encoder, empty_cache):
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(command, [examples] * 2)
    entries = {entry: entry.read_bytes() for entry in empty_cache.glob("*/*")}
    assert sorted(entry.parent.name for entry in entries) == ["profiles", "sentences"]
    for entry, content in entries.items():
        entry.write_bytes(content[:-9] + b"damaged!!")
    assert first.stdout == second.stdout == command(examples).stdout
    assert entries == {entry: entry.read_bytes() for entry in entries}


def test_the_default_ranker_reaches_its_target_in_another_field(shared, encoder):
    figures = run(LearnedRanker(), load_integrity(shared.INTEGRITY, "dev")).figures()
    assert figures["MRR"] >= 0.47
    assert figures["hit@5"] >= 0.62


def test_the_encoder_is_off_on_request(monkeypatch):
    monkeypatch.setenv("CITECTX_ENCODER", "off")
    assert default_encoder() is None
