import pytest

import citectx
from citectx import InputError


def test_a_users_ranker_is_compared_with_ours(examples):
    class Last:
        def score(self, index, queries):
            return [range(len(index))] * len(queries)

    figures = citectx.compare(["bm25", Last()], examples / "labelled.jsonl").figures
    assert figures["Last"]["MRR"].difference_interval[1] < 0 == figures["bm25"]["MRR"].difference


@pytest.mark.parametrize(
    "row", ['{"sentences": ["a"]}', '{"sentences": ["a"], "citations": [{"text": "a", "gold": [5]}]}', "{"]
)
def test_a_bad_row_is_named_by_its_line(write, row):
    with pytest.raises(InputError, match="line 2"):
        citectx.compare(["lm"], write("a.jsonl", f"\n{row}\n"))
