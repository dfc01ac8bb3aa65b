import json
import random

import ir_measures
import pytest

from citectx import Paper
from citectx.evaluation.comparison import Comparison
from citectx.evaluation.datasets import Example, Topic, folds
from citectx.evaluation.runs import Run, chosen_in_folds


def topic(name, *golds):
    return Topic(
        name,
        Paper.from_sentences([""] * 20),
        tuple(Example(f"{name}{number}", "", frozenset(gold)) for number, gold in enumerate(golds)),
    )


def test_f1_pools_over_citations():
    run = Run([topic("a", {0}, {1, 2, 3})], {"a0": [0, 9], "a1": [8, 9, 1]})
    # One true positive, three false positives and three false negatives.
    assert run.figures()["F1@2"] == pytest.approx(2 / (2 + 3 + 3))


def test_trec_files_give_the_same_figures_in_ir_measures(tmp_path):
    rng = random.Random(0)
    topics = [topic(name, *(rng.sample(range(20), rng.randint(1, 3)) for _ in range(5))) for name in "abcd"]
    run = Run(topics, {example.id: rng.sample(range(20), 15) for each in topics for example in each.examples})
    Comparison({"my ranker": run}).write_trec(tmp_path)
    outside = ir_measures.calc_aggregate(
        measures := [ir_measures.RR, ir_measures.Success @ 5, ir_measures.nDCG @ 10],
        ir_measures.read_trec_qrels(str(tmp_path / "qrels.txt")),
        ir_measures.read_trec_run(str(tmp_path / "my_ranker.run")),
    )
    assert [run.figures()[name] for name in ("MRR", "hit@5", "nDCG@10")] == pytest.approx(
        [outside[each] for each in measures]
    )


def test_intervals_are_paired():
    topics = [topic(str(number), {0}, {0}) for number in range(20)]
    worse = {f"{number}{place}": [1] if place or number % 2 else [0] for number in range(20) for place in (0, 1)}
    better = worse | {f"{number}1": [0] for number in range(20)}
    comparison = Comparison({"worse": Run(topics, worse), "a_b|c": Run(topics, better)})
    figure = comparison.figures["a_b|c"]["MRR"]
    assert figure.interval[0] < figure.value == 0.75 < figure.interval[1]
    assert figure.difference_interval == pytest.approx((0.5, 0.5))
    assert r"a\_b\|c" in comparison.to_markdown()
    assert r"a\_b\textbar{}c" in comparison.to_latex()
    assert json.loads(comparison.to_json())["figures"]["worse"]["MRR"]["value"] == 0.25


def test_tuning_never_looks_at_the_fold_that_it_reports():
    topics = [topic(name, {0}) for name in "abcde"]
    assert sorted(folds(topics)) == [0, 1, 2, 3, 4]
    specialists = [Run(topics, {f"{name}0": [int(name != own)] for name in "abcde"}) for own in "abcde"]
    assert chosen_in_folds(specialists).figures()["MRR"] == 0
