import copy

import pytest

from citectx import InputError, Paper
from paperformer.cli import main
from paperformer.data.records import read_dataset
from paperformer.data.sources import checked_count
from paperformer.nets.encoder import Tokens
from paperformer.nets.predictor import reading
from paperformer.segments import segments_of
from paperformer.settings import Settings


def s2orc(number, year, *cited):
    """A paper that cites some by their link, and others by title alone."""
    sentences = [
        {
            "text": f"Zinc shortens colds in trial {number} [1].",
            "cite_spans": [
                {"start": 30 + len(str(number)) - 1, "end": 33 + len(str(number)) - 1, "ref_id": f"B{other}"}
            ],
        }
        for other in cited
    ]
    entries = {
        f"B{other}": {"link": str(other)} if other % 2 else {"title": f"The invented paper with number {other}"}
        for other in cited
    }
    body = [{"text": "Sleep aids memory. Zinc shortens colds."}, *sentences]
    return {
        "paper_id": str(number),
        "title": f"The invented paper with number {number}",
        "year": year,
        "body_text": body,
        "bib_entries": entries,
    }


CORPUS = [
    *(s2orc(number, 2000 + number) for number in range(6)),
    s2orc(6, 2001, 0),
    s2orc(7, 2002, 0, 1),
    s2orc(8, 2003, 0, 1),
    s2orc(9, 2007, 5),
]


def test_segments_cover_a_paper_of_any_length():
    paper = Paper.from_sentences(["a b c", "d e", "f"] * 1000)
    assert segments_of(paper, 4)[:2] == [("a b c d", (0, 1)), ("e f a b", (1, 2, 3))]
    assert (len(segments_of(paper, 4)), len(segments_of(paper, 0))) == (1500, 3000)
    assert [each.sentences for each in segments_of(paper, 0, most=3)] == [(0,), (1500,), (2999,)]


def test_citations_count_within_the_window_and_open_windows_are_left_out(build):
    data, tally, _ = build(CORPUS, window=3)
    records = {record.id: record for record in data.records}
    assert [(records[name].citations, records[name].early) for name in "015"] == [(2, 1), (2, 1), (1, 0)]
    assert tally["left out with an open window"] == 1
    assert [(each.kind, each.passage, each.other) for each in records["0"].contexts] == [
        ("incoming", "Zinc shortens colds.", "6")
    ]
    assert [each.other for each in records["7"].contexts if each.kind == "outgoing"] == ["0", "1"]
    years = [[record.paper.year for record in data.part(split)] for split in ("train", "validation", "test")]
    assert max(years[0]) < min(years[1]) <= max(years[1]) < min(years[2])


def test_a_random_split_holds_out_a_tenth_of_the_cited_and_of_the_uncited(build, planted):
    data, *_ = build(planted, split="random")
    for is_cited in (False, True):
        group = [record for record in data.records if bool(record.citations) == is_cited]
        assert sum(record.split == "test" for record in group) == round(len(group) / 10)


def test_bad_rows_are_named_by_their_line(build, planted):
    good = planted[0] | {"id": "x"}
    _, tally, warnings = build(
        [
            good | {"year": None},
            good | {"citations": -1},
            good | {"sentences": [], "title": "T"},
            "{oops",
            "[1]",
            *planted,
        ]
    )
    for line, (warning, cause) in enumerate(
        zip(warnings, ["no year", "-1", "no text", "not a paper", "not a paper"], strict=True), 1
    ):
        assert f"line {line} " in warning
        assert cause in warning
    assert tally["left out as unusable"] == 5


@pytest.mark.parametrize("counted", [False, True], ids=["counted here", "counted by the source"])
def test_no_citation_after_the_cut_off_changes_any_input(build, encoders, counted):
    def inputs(corpus):
        settings, (record,) = (
            Settings(encoders["bert"], contexts="both", budget=64),
            [each for each in build(corpus, window=3)[0].records if each.id == "0"],
        )
        tokens = Tokens(settings.encoder)
        seen = [
            reading(record, tokens.of(["a"]), [1], horizon, settings, tokens) for horizon in ("submission", "later")
        ]
        return (record.paper, record.contexts, record.early, seen), record.target("later")

    def with_late(*sentences):
        if counted:
            corpus = copy.deepcopy([row | {"citations": 0} for row in CORPUS])
            citing = [
                {"year": 2001, "sentence": "Zinc works."},
                *({"year": 2002, "sentence": each} for each in sentences),
            ]
            corpus[0] |= {"citations": len(citing), "citations_by_age": [0, 1, len(sentences)], "citing": citing[::-1]}
            return corpus
        late = [s2orc(20 + number, 2002, 0) for number in range(len(sentences))]
        for row, sentence in zip(late, sentences, strict=True):
            row["body_text"][1]["text"] += f" {sentence}"
        return [*late, *(row for row in CORPUS if row["paper_id"] not in "78")]

    results = [inputs(with_late(*sentences)) for sentences in (["Sleep helps."], [], ["Rewritten."], ["Added."] * 20)]
    assert [label for _, label in results] == [1, 0, 1, 20]
    assert all(seen == results[0][0] for seen, _ in results)
    assert [len(each.contexts) for each in results[0][0][3]] == [0, 1]


def test_a_folder_of_papers_with_a_table_of_counts(cli, write, tmp_path):
    for number in range(8):
        write(f"papers/p{number}.txt", f"On Bees, Part {number}\n\nBees fly to flower {number}.")
    rows = "".join(f"P{number}.txt;{number};{2000 + number}\r\n" for number in range(7))
    table = write("counts.csv", f"File;Citations;Year\r\n{rows}p7;-2;2007\r\n".encode("utf-16"))
    status, _, err = cli(
        "dataset", tmp_path / "papers", "--counts", table, "-o", tmp_path / "data", "--workers", 1, program=main
    )
    assert status == 0
    assert "line 9" in err
    assert [record.citations for record in read_dataset(tmp_path / "data").records] == [*range(7)]


@pytest.mark.parametrize("written", ["1000", "1,000", "1.000", "1 000", 1000.0])
def test_a_count_may_have_thousands_separators(written):
    assert checked_count(written, "here") == 1000


def test_too_few_papers_are_refused(build):
    with pytest.raises(InputError, match="shorten --window"):
        build(CORPUS)
