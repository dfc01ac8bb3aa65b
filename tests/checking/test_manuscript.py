import json
import shutil

import pytest


@pytest.fixture
def project(examples, tmp_path, monkeypatch):
    shutil.copytree(examples / "manuscript", tmp_path, dirs_exist_ok=True)
    shutil.copytree(examples / "papers", tmp_path / "papers")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def findings(cli, manuscript="paper.tex"):
    status, out, _ = cli("check", manuscript, "--papers", "papers", "--json")
    assert status == 0
    return {each["reference"]: each for each in json.loads(out)["findings"]}


def test_the_example_has_one_citation_of_each_verdict(cli, project):
    found = findings(cli)
    assert [(each["status"], each["source"], each["line"]) for each in found.values()] == [
        ("supported", "papers/zinc.txt", 9),
        ("questionable", "papers/sleep.txt", 10),
        ("unrelated", "papers/bees.txt", 11),
        ("no_source", None, 12),
    ]
    assert found["yarrow2020"]["alternative"]["source"] == "papers/zinc.txt"
    assert findings(cli) == found  # from the cache


def test_the_terminal_gives_file_and_line_and_the_papers_to_get(cli, project):
    out = cli("check", "paper.tex", "--papers", "papers")[1]
    assert "paper.tex:10: questionable: Vane and Wicket (2021)" in out
    assert "Soap, Water" in out.partition("Papers still to get")[2]


def test_a_broken_pdf_costs_only_its_own_findings(cli, project, write):
    before = findings(cli)
    write("papers/Lark - 2018 - Soap, Water and Winter Viruses.pdf", b"%PDF-1.4 cut")
    after = findings(cli)
    assert after.pop("lark2018")["status"] == "unreadable"
    assert after.items() <= before.items()


def test_abstracts_doubts_and_unknown_keys(cli, project, write):
    write(
        "references.bib",
        "@article{soap, title={Soap}, abstract={Washing hands with soap prevents colds in schools.}}\n"
        "@article{other, author={Oak, P.}, title={How Bumblebees Choose Flowers on Cloudy Mornings}}",
    )
    found = findings(cli, write("a.md", "Washing hands with soap prevents colds [@soap]. Bees fly [@other; @gone]."))
    assert [(each["status"], each["source"]) for each in found.values()] == [
        ("supported", None),
        ("no_source", None),
        ("unresolved", None),
    ]
    assert "abstract" in found["soap"]["reasons"][0]
    assert "authors differ" in found["other"]["reasons"][0]


def test_strict_fails_when_an_input_is_missing(cli, project, write):
    source = (
        r"\begin{document}Zinc lozenges shorten colds \cite{marlowe2019}. %s\bibliography{references}\end{document}"
    )
    assert [
        cli("check", write("a.tex", source % part), "--papers", "papers", "--strict")[0]
        for part in ("", r"\input{gone}")
    ] == [0, 1]


def test_strict_passes_once_the_findings_are_accepted_and_until_one_changes(cli, project):
    command = ("check", "paper.tex", "--papers", "papers", "--strict")
    assert cli(*command)[0] == 1
    assert cli(*command, "--accepted", "ok.json", "--accept")[0] == 0
    manuscript = project / "paper.tex"
    manuscript.write_text("\n\n" + manuscript.read_text())
    assert cli(*command, "--accepted", "ok.json")[0] == 0
    manuscript.write_text(manuscript.read_text().replace("70", "80"))
    assert cli(*command, "--accepted", "ok.json")[0] == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["papers/bees.txt", "--papers", "papers"], "No citation"),
        (["paper.tex", "--papers", "papers", "--accepted", "references.bib", "--accept"], "overwritten"),
        (["paper.tex", "--papers", "absent"], "does not exist"),
        (["paper.tex", "--papers", "papers", "--html", "paper.tex"], "overwritten"),
        (["paper.tex", "--papers", "papers", "--accepted", "references.bib"], "JSON"),
    ],
)
def test_bad_input_gets_one_line(cli, project, arguments, cause):
    status, out, err = cli("check", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
