"""The bundled model, and what its contexts add: python -m benchmarks.forecasts [--cost]"""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import typer

import paperformer
from benchmarks import virology
from benchmarks.corpora import TEN_PAGES
from benchmarks.processes import cost as process_cost
from citectx.retrieval.index import Vector
from paperformer.data.records import Context, Dataset, Record
from paperformer.evaluation import as_table, baselines, compared, covered, spearman
from paperformer.model import Encoded, Paperformer, encoded
from paperformer.settings import Horizon

CORONAVIRUS = re.compile(r"coronavir|\b(?:SARS|MERS|CoV|PEDV|TGEV|IBV|MHV)\b", re.IGNORECASE)
GROUPS: dict[str, Callable[[Record], bool]] = {
    "with an incoming context": lambda record: any(each.kind == "incoming" for each in record.contexts),
    "with an outgoing context": lambda record: any(each.kind == "outgoing" for each in record.contexts),
    "coronavirus": lambda record: bool(CORONAVIRUS.search(record.paper.title + " " + record.paper.abstract)),
    "other topics": lambda record: not GROUPS["coronavirus"](record),
}


def variants(data: Dataset, papers: Sequence[Encoded]) -> dict[str, list[Encoded]]:
    """The papers with their contexts taken away, cut to the citing sentence, or given a random passage."""
    rng, by_id = random.Random(0), {record.id: record.paper for record in data.records}

    def random_passage(record: Record, context: Context) -> Context:
        cited = record.paper if context.kind == "incoming" else by_id[context.other]
        return context._replace(passage=rng.choice(cited.sentences).text)

    changes: dict[str, Callable[[Record], tuple[Context, ...]]] = {
        "no contexts": lambda record: (),
        "raw citing sentences": lambda record: tuple(each._replace(passage="") for each in record.contexts),
        "random passages": lambda record: tuple(random_passage(record, each) for each in record.contexts),
    }
    return {
        name: [replace(each, record=replace(each.record, contexts=change(each.record))) for each in papers]
        for name, change in changes.items()
    }


def forecast(model: Paperformer, papers: Sequence[Encoded], horizon: Horizon) -> Vector:
    return model.heads[horizon].score(model.stages.parts(virology.part(papers, "test"), horizon))


def report(
    title: str, scores: dict[str, Vector], model: Paperformer, tested: Sequence[Record], horizon: Horizon, baseline: str
) -> None:
    counts = np.array([record.target(horizon) for record in tested])
    print(f"{title}\n\n{as_table(compared(scores, counts, baseline), baseline)}\n")
    print(f"The 80% interval covers {covered(*model.heads[horizon].counts(scores['bundled'])[1:], counts):.1%}.\n")
    print(f"| papers | number | {baseline} | bundled (95% of the difference) |\n| --- | --- | --- | --- |")
    for name, is_member in GROUPS.items():
        inside = np.array([*map(is_member, tested)])
        row = compared({each: scores[each][inside] for each in (baseline, "bundled")}, counts[inside], baseline)[1]
        own = "{:.3f} ({:+.3f}, {:+.3f})".format(row.spearman, *row.difference_interval)
        print(f"| {name} | {inside.sum()} | {spearman(scores[baseline][inside], counts[inside]):.3f} | {own} |")
    print(flush=True)


def main(cost: bool = False) -> None:
    if cost:
        print(
            "paperformer predict on a 10-page PDF: "
            f"{process_cost('-m', 'paperformer', 'predict', TEN_PAGES, cache='off')}"
        )
        return
    data, model = virology.dataset(), paperformer.load()
    settings, fitted, tested = model.stages.settings, data.part("train", "validation"), data.part("test")
    papers = encoded(data.records, settings, model.onnx)
    changed = variants(data, papers)
    scores = baselines(fitted, tested, "submission")
    scores |= model.stages.parts(virology.part(changed["no contexts"], "test"), "submission")
    scores |= {
        "bundled": forecast(model, changed["no contexts"], "submission"),
        "bundled, with outgoing contexts": forecast(model, papers, "submission"),
    }
    report("At submission; text only unless said", scores, model, tested, "submission", "TF-IDF")
    scores = baselines(fitted, tested, "later") | {"bundled": forecast(model, papers, "later")}
    scores |= {
        f"trained with {name}": forecast(virology.trained(data, own, settings), own, "later")
        for name, own in changed.items()
    }
    report("Citations at age 2 and later", scores, model, tested, "later", "TF-IDF with early count")
    print(
        as_table(compared(scores, np.array([record.target("later") for record in tested]), "bundled")[-3:], "bundled")
    )


if __name__ == "__main__":
    typer.run(main)
