import json
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
import torch

import paperformer
from citectx import InputError
from paperformer.cli import main
from paperformer.evaluation import spearman
from paperformer.head import fit_head
from paperformer.nets.attention import GatedAttention
from paperformer.nets.encoder import TextEncoder, Tokens
from paperformer.settings import PRESETS, Settings
from paperformer.storage import save_model
from paperformer.training.fitting import train


@pytest.fixture
def settings(encoders):
    return Settings(
        encoders["bert"],
        segment_words=0,
        budget=16,
        epochs=3,
        attention_epochs=8,
        attention_rate=0.01,
        learning_rate=0.003,
    )


def correlation(model, data):
    return spearman(*np.array([(model.predict(each.paper).citations, each.citations) for each in data.part("test")]).T)


def test_attention_follows_its_formula_and_ignores_padding():
    net, h = GatedAttention(16).eval(), np.random.default_rng(0).normal(size=(3, 16)).astype(np.float32)
    logits = torch.stack(
        [net.w(torch.tanh(net.V(row)) * torch.sigmoid(net.U(row))) for row in torch.from_numpy(h)]
    ).flatten()
    padded = net.attention(*net.collate([h, np.vstack([h, h])]))[0]
    assert padded.tolist() == pytest.approx([*logits.softmax(0).tolist(), 0, 0, 0], abs=1e-6)


def test_attention_finds_a_planted_sentence_and_stage_2_beats_the_leading_tokens(build, planted, settings):
    data = build(planted)[0]
    model = train(data, settings)
    cited = [record for record in data.part("test") if record.citations]
    assert all("breakthrough" in model.predict(record.paper).key_sentences[0].text for record in cited)
    assert correlation(model, data) > 0.8 > 0.4 > correlation(train(data, replace(settings, selection="leading")), data)


@pytest.mark.parametrize("name", ["xlnet", "longformer", "bert"])
def test_each_architecture_ignores_padding_trains_and_loads_again(build, planted, settings, encoders, name, tmp_path):
    tokens, encoder = Tokens(encoders[name]), TextEncoder(encoders[name]).eval()
    ids, mask = tokens.batch([[8, 9], [8, 9, 10, 11, 12]])
    assert ids[0].tolist() == ([0, 0, 0, 8, 9, 3, 2] if name == "xlnet" else [2, 8, 9, 3, 0, 0, 0])
    assert torch.allclose(encoder(ids, mask)[0], encoder(*tokens.batch([[8, 9]]))[0], atol=1e-5)
    data = build(planted[:48])[0]
    model = train(
        data,
        replace(settings, encoder=encoders[name], epochs=1, tuned_layers=1, blend=True, refit=True, contexts="both"),
    )
    save_model(model, tmp_path / "model")
    assert {file.suffix for file in (tmp_path / "model").iterdir()} == {".json", ".safetensors", ".md"}
    for early in (None, 1):
        loaded, original = (
            each.predict(data.records[0].paper, early_citations=early)
            for each in (paperformer.load(tmp_path / "model"), model)
        )
        assert loaded.citations == pytest.approx(original.citations, rel=0.05)


def test_the_paper_preset_reads_2048_tokens_with_xlnet_but_not_with_bert(build, planted, encoders):
    data = build(planted[:16])[0]
    published = replace(PRESETS["paper"], epochs=1, attention_epochs=1)
    forecast = train(data, replace(published, encoder=encoders["xlnet"])).predict(data.records[0].paper)
    assert len(forecast.key_sentences) == 24
    with pytest.raises(InputError, match=r"2048 tokens is above the limit .* 66"):
        train(data, replace(published, encoder=encoders["bert"]))


def test_unseen_and_missing_years_take_the_nearest_slot(build, planted, settings):
    data = build(planted)[0]
    model, paper = train(data, settings), data.records[0].paper
    counts = {year: model.predict(replace(paper, year=year)).citations for year in (1990, 2000, 2004, 2030, None)}
    assert counts[1990] == counts[2000] != counts[2004] == counts[2030] == counts[None]


def test_nothing_is_learned_from_a_test_paper(build, planted, settings, tmp_path):
    altered = [
        row | {"sentences": ["Unheard zebras ."] * 9, "citations": 99} if row["year"] >= 2006 else row
        for row in planted
    ]
    for name, rows in (("first", planted), ("second", altered)):
        save_model(
            train(build(rows, test_from=2006)[0], replace(settings, blend=True, refit=True, epochs=1)), tmp_path / name
        )
    assert (tmp_path / "first/model.json").read_text() == (tmp_path / "second/model.json").read_text()


def test_counts_are_positive_strictly_increasing_and_their_interval_is_calibrated():
    rng = np.random.default_rng(0)
    scores = rng.normal(size=2000)
    counts = rng.poisson(np.exp(scores + rng.normal(size=2000) / 2))
    head = fit_head({"stage 2": scores[:1000]}, np.log1p(counts[:1000]))
    typical = head.counts(np.linspace(-9, 9, 99))[0]
    assert typical[0] > 0
    assert (np.diff(typical) > 0).all()
    _, low, high = head.counts(scores[1000:])
    assert np.mean((low <= counts[1000:]) & (counts[1000:] <= high)) == pytest.approx(0.8, abs=0.05)


def arguments(encoders, tmp_path, name, epochs):
    return [
        "train",
        tmp_path / "data",
        "-o",
        tmp_path / name,
        "--encoder",
        encoders["bert"],
        "--segment-words",
        "0",
        "--budget",
        "16",
        "--epochs",
        str(epochs),
        "--learning-rate",
        "0.003",
    ]


def test_a_killed_run_resumes_to_the_same_model(build, planted, encoders, tmp_path, cli):
    build(planted)
    with subprocess.Popen(
        [sys.executable, "-m", "paperformer", *arguments(encoders, tmp_path, "killed", 40)]
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("killed/.checkpoints/*/Stage 2*")):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    (first_stage,) = tmp_path.glob("killed/.checkpoints/*/Stage 1*")
    steps = []
    train_settings = replace(
        PRESETS["laptop"], encoder=encoders["bert"], segment_words=0, budget=16, epochs=40, learning_rate=0.003
    )
    resumed = train(
        build(planted)[0],
        train_settings,
        first_stage.parent.parent,
        progress=lambda stage, done, _: steps.append((stage, done)),
    )
    assert not {("Stage 1", 1), ("Stage 2, submission", 1)} & set(steps)
    assert cli(*arguments(encoders, tmp_path, "whole", 40), program=main)[0] == 0
    assert resumed.heads["submission"].line == pytest.approx(
        paperformer.load(tmp_path / "whole").heads["submission"].line, abs=1e-2
    )


def test_two_cpu_processes_train_one_model(build, planted, encoders, tmp_path, cli):
    build(planted)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node",
        "2",
        "--master-addr",
        "127.0.0.1",
        "--master-port",
        str(port),
    ]
    subprocess.run([*launch, "-m", "paperformer", *arguments(encoders, tmp_path, "model", 6)], check=True, timeout=240)
    rows = json.loads(cli("evaluate", tmp_path / "data", "--model", tmp_path / "model", "--json", program=main)[1])[
        "submission"
    ]["predictors"]
    figures = {row["name"]: row["spearman"] for row in rows}
    assert figures["forecast"] > 0.8 > figures["length"]
