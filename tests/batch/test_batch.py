import gzip
import json
import lzma
import socket
import subprocess
import sys
import threading
import time

import pyarrow
import pyarrow.parquet
import pytest

import citectx
from benchmarks.corpus import kill_a_worker, two_nodes

SENTENCES = ["Zinc shortens colds.", "Sleep aids memory.", "Bees visit blue flowers."]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def corpus(count):
    """The rows of one paper lie far apart."""
    papers = [
        {"id": f"p{number}", "title": "", "sentences": SENTENCES[number % 3 :] + SENTENCES[: number % 3]}
        for number in range(count)
    ]
    return [
        {"id": f"{turn}-{paper['id']}", "cited": paper["id"], "text": f"{text} [1]"}
        for turn, text in enumerate(SENTENCES)
        for paper in papers
    ], papers


def results(folder):
    return [json.loads(line) for part in sorted(folder.glob("*.jsonl")) for line in part.read_text().splitlines()]


@pytest.fixture
def command(write, tmp_path):
    def made(count, name="out"):
        citations, papers = corpus(count)
        return [
            "batch",
            write("c.jsonl", jsonl(citations)),
            "--papers",
            write("p.jsonl", jsonl(papers)),
            "-o",
            tmp_path / name,
            "--model",
            "lm",
        ]

    return made


def test_results_equal_contextualize_and_a_paper_stays_in_one_part(cli, command, tmp_path):
    assert cli(*command(70), "--workers", 2)[0] == 0
    citations, papers = corpus(70)
    paper_of = {row["id"]: citectx.Paper.from_sentences(row["sentences"]) for row in papers}
    expected = {
        row["id"]: [each.to_dict() for each in citectx.contextualize(row["text"], paper_of[row["cited"]], model="lm")]
        for row in citations
    }
    assert {row["id"]: row["passages"] for row in results(tmp_path / "out")} == expected
    assert [len(part.read_text().splitlines()) for part in sorted((tmp_path / "out").glob("*.jsonl"))] == [96, 96, 18]


@pytest.mark.parametrize("saved", ["gzip", "xz", "utf-16", "parquet"])
def test_every_input_format_gives_the_same(cli, command, write, tmp_path, saved):
    cli(*command(4), "--workers", 1)
    for name, rows in zip("cp", corpus(4), strict=True):
        if saved == "parquet":
            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / name)
        else:
            text = jsonl(rows).replace("\n", "\r\n\r\n")
            write(
                name,
                {
                    "gzip": gzip.compress(text.encode()),
                    "xz": lzma.compress(text.encode()),
                    "utf-16": text.encode("utf-16"),
                }[saved],
            )
    cli("batch", tmp_path / "c", "--papers", tmp_path / "p", "-o", tmp_path / "again", "--model", "lm", "--workers", 1)
    assert results(tmp_path / "again") == results(tmp_path / "out") != []


def test_bad_rows_become_error_rows_and_the_rest_is_verified(cli, examples, write, tmp_path):
    write("papers/zinc.txt", (examples / "papers/zinc.txt").read_text())
    write("papers/broken.pdf", "<html></html>")
    good = {"id": 0, "cited": "zinc", "text": "Zinc lozenges shorten colds [1].", "marker": "[1]"}
    faults = [{"text": ""}, {"text": 5}, {"marker": "[7]"}, {"cited": "absent"}, {"cited": "broken"}, {"cited": None}]
    rows = jsonl([good, *(good | {"id": number} | fault for number, fault in enumerate(faults, 1))]) + "{oops\n"
    out = cli(
        "batch",
        write("c.jsonl", rows),
        "--papers",
        tmp_path / "papers",
        "-o",
        tmp_path / "out",
        "--verify",
        "--workers",
        1,
        "--json",
    )[1]
    found = {row["id"]: row for row in results(tmp_path / "out")}
    assert found.pop(0)["label"] == "supported"
    causes = {1: "empty", 2: "string", 3: "[7]", 4: "No paper", 5: "web page", 6: "line 7", None: "line 8"}
    assert {name: cause for name, cause in causes.items() if cause in found[name]["error"]} == causes
    assert json.loads(out)["errors"] == 7


def test_after_a_kill_each_row_appears_exactly_once(cli, command, tmp_path):
    arguments = [*command(2000), "--workers", "2"]
    with subprocess.Popen([sys.executable, "-m", "citectx", *arguments]) as process:
        while process.poll() is None and len(list(tmp_path.glob("out/*.jsonl"))) < 3:
            time.sleep(0.002)
        process.kill()
    outcome = json.loads(cli(*arguments, "--json")[1])
    assert 0 < outcome["resumed"] < outcome["rows"]
    assert sorted(row["id"] for row in results(tmp_path / "out")) == sorted(row["id"] for row in corpus(2000)[0])


def test_changed_inputs_or_settings_are_refused(cli, command, tmp_path):
    cli(*command(3), "--workers", 1)
    before = results(tmp_path / "out")
    assert "settings changed" in cli(*command(3), "-k", 1)[2]
    assert "citations and the papers changed" in cli(*command(4))[2]
    assert results(tmp_path / "out") == before


def test_a_local_ray_gives_the_local_result(cli, command, tmp_path):
    cli(*command(70), "--workers", 1)
    subprocess.run([sys.executable, "-m", "citectx", *command(70, "ray"), "--ray", "local"], check=True, timeout=120)
    assert results(tmp_path / "ray") == results(tmp_path / "out") != []


def test_a_two_node_ray_survives_a_killed_worker(cli, command, tmp_path):
    cli(*command(3000), "--workers", 1)
    killed = []
    with two_nodes() as address:
        killer = threading.Thread(target=lambda: killed.append(kill_a_worker(tmp_path / "ray", 2)), daemon=True)
        killer.start()
        subprocess.run(
            [sys.executable, "-m", "citectx", *command(3000, "ray"), "--ray", address], check=True, timeout=120
        )
    assert killed == [True]
    assert results(tmp_path / "ray") == results(tmp_path / "out")


def test_an_address_where_no_ray_answers_gets_one_line(cli, command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, _, err = cli(*command(1), "--ray", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (status, err.count("\n")) == (2, 1)
