"""Several runs side by side, with paired bootstrap intervals."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from citectx.evaluation.measures import MEASURES
from citectx.evaluation.runs import Run, trec_id
from citectx.files import PathLike, write_text
from citectx.text import escaping

RESAMPLES = 2000


@dataclass(frozen=True)
class Figure:
    """A measure's value with its 95% interval, and its paired difference from the baseline with that interval."""

    value: float
    interval: tuple[float, float]
    difference: float
    difference_interval: tuple[float, float]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Runs on one data set; the first is the baseline. Prints as a table.

    Intervals come from resampling cited papers, since the citations of one paper are not independent.
    """

    runs: Mapping[str, Run]
    lead: str = "F1@2"
    """The measure whose difference from the baseline the tables show."""

    @cached_property
    def figures(self) -> dict[str, dict[str, Figure]]:
        """`figures[ranker][measure]`"""
        totals = np.stack([run.totals for run in self.runs.values()])
        papers = totals.shape[1]
        draws = np.random.default_rng(0).multinomial(papers, np.full(papers, 1 / papers), RESAMPLES)
        sums = np.einsum("bt,rtmx->brmx", np.vstack([np.ones(papers), draws]), totals, optimize=True)
        values = sums[..., 0] / np.maximum(sums[..., 1], 1)
        both = np.stack([values, values - values[:, :1]], axis=-1)
        whole, (low, high) = both[0].tolist(), np.percentile(both[1:], [2.5, 97.5], axis=0).tolist()
        return {
            name: {
                measure: Figure(value, (lows[0], highs[0]), difference, (lows[1], highs[1]))
                for measure, (value, difference), lows, highs in zip(MEASURES, *row, strict=True)
            }
            for name, *row in zip(self.runs, whole, low, high, strict=True)
        }

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, map(escaping.terminal, row), widths)).rstrip() for row in rows)

    def to_markdown(self) -> str:
        head, *rows = [[escaping.markdown(row[0]), *row[1:]] for row in self._rows()]
        head[-1] = escaping.markdown(head[-1]).replace("\\@", "@")
        return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *rows])

    def to_latex(self) -> str:
        head, *rows = [" & ".join(map(escaping.latex, row)) + r" \\" for row in self._rows()]
        columns = "l" + "r" * (len(MEASURES) + 1)
        return "\n".join(
            [rf"\begin{{tabular}}{{{columns}}}", r"\hline", head, r"\hline", *rows, r"\hline", "\\end{tabular}\n"]
        )

    def to_json(self) -> str:
        figures = {
            name: {measure: asdict(figure) for measure, figure in row.items()} for name, row in self.figures.items()
        }
        return json.dumps({"version": 1, "baseline": next(iter(self.runs)), "figures": figures}, indent=1)

    def write_trec(self, folder: PathLike) -> None:
        """Write `qrels.txt` and a `.run` file for each ranker."""
        examples = (example for topic in next(iter(self.runs.values())).topics for example in topic.examples)
        qrels = (f"{trec_id(example.id)} 0 {sentence} 1\n" for example in examples for sentence in sorted(example.gold))
        write_text(Path(folder, "qrels.txt"), "".join(qrels))
        taken: set[str] = set()
        for name, run in self.runs.items():
            stem = re.sub(r"[^\w=.-]+", "_", name).strip("._") or "run"
            stem += f"_{len(taken)}" * (stem.lower() in taken)
            taken.add(stem.lower())
            write_text(Path(folder, f"{stem}.run"), run.to_trec(name))

    def _rows(self) -> list[list[str]]:
        baseline = next(iter(self.runs))
        rows = [["ranker", *MEASURES, f"{self.lead} against {baseline} (95%)"]]
        for name, figures in self.figures.items():
            lead = figures[self.lead]
            paired = "{:+.3f} ({:+.3f}, {:+.3f})".format(lead.difference, *lead.difference_interval)
            rows.append(
                [name, *(f"{figure.value:.3f}" for figure in figures.values()), "" if name == baseline else paired]
            )
        return rows
