"""The `paperformer` command."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import paperformer
from citectx.cli import options
from citectx.cli.console import new_app, progress, run, show, show_json, tell
from citectx.errors import InputError
from citectx.files import check_output, write_text
from citectx.parallel import cores, silently

app = new_app("Forecast a paper's citation count from its key sentences and citation contexts.")

Data = Annotated[Path, Argument(help="A folder that `paperformer dataset` wrote.")]
Folder = Annotated[Path, Option("-o", "--output", help="The folder to write.")]
Model = Annotated[Path | None, Option(help="A folder that `paperformer train` wrote. Default: the bundled model.")]


@app.command()
def dataset(
    source: Annotated[Path, Argument(help="A folder of papers, or JSON Lines (gzip and xz too) or a folder of them.")],
    output: Folder,
    window: Annotated[
        int, Option(min=1, help="Calendar years in which citations count, that of publication first.")
    ] = 8,
    last_year: Annotated[
        int | None, Option(help="The last year that the corpus covers. Default: its newest paper's.")
    ] = None,
    counts: Annotated[Path | None, Option(help="A CSV with the columns id, citations and optionally year.")] = None,
    split: Annotated[str, Option(help="year, or random: 90/10 within cited and uncited.")] = "year",
    test_from: Annotated[
        int | None, Option(help="The first test year. Default: the last quarter of the papers.")
    ] = None,
    field: Annotated[str | None, Option(help="What to call the papers' field. Default: the source's name.")] = None,
    seed: int = 0,
    workers: options.Workers = None,
    ray: options.Ray = None,
    as_json: options.Json = False,
) -> None:
    """Build a data set of papers, their citation counts and their citation contexts."""
    from paperformer.data.building import build_dataset
    from paperformer.data.labels import Plan

    plan = Plan(window, last_year, counts, split, test_from, field, seed)
    with progress() as report:
        tally = build_dataset(
            source, output, plan, lambda message: tell(message, "warning"), workers or cores(), report, ray
        )
    if as_json:
        show_json(tally)
    else:
        show(f"{name}: {count:,}" for name, count in sorted(tally.items(), reverse=True) if count)


@app.command()
def train(
    data: Data,
    output: Folder,
    preset: Annotated[
        str, Option(help="laptop, or paper for the published settings. The options below change it.")
    ] = "laptop",
    encoder: Annotated[str | None, Option(help="A name on the Hugging Face hub, or a folder.")] = None,
    contexts: Annotated[str | None, Option(help="none, outgoing, incoming or both.")] = None,
    budget: Annotated[int | None, Option(help="Tokens that stage 2 reads.")] = None,
    segment_words: Annotated[int | None, Option(help="Words in a segment; 0 for sentences.")] = None,
    most_segments: Annotated[int | None, Option(help="Segments of a paper, spread over it; 0 for all.")] = None,
    tuned_layers: Annotated[int | None, Option(help="Top layers to fine-tune; -1 for the whole encoder.")] = None,
    selection: Annotated[str | None, Option(help="attention, or leading for the first tokens.")] = None,
    order: Annotated[str | None, Option(help="Join key segments by attention, or as in the paper.")] = None,
    loss: Annotated[str | None, Option(help="l1 or squared.")] = None,
    epochs: int | None = None,
    learning_rate: float | None = None,
    batch_size: int | None = None,
    blend: Annotated[bool, Option("--blend", help="Add stage 1 and a linear word model to the head.")] = False,
    refit: Annotated[bool, Option("--refit", help="Train again at the end, with the validation papers too.")] = False,
    seed: int = 0,
    workers: options.Workers = None,
    ray: options.Ray = None,
) -> None:
    """Train a model. After a kill, the same command goes on from its last checkpoint."""
    given: dict[str, Any] = {name: value for name, value in locals().items() if value is not None}
    paperformer.require_extra()
    from paperformer.data.records import read_dataset
    from paperformer.settings import PRESETS
    from paperformer.storage import save_model
    from paperformer.training import fitting

    if preset not in PRESETS:
        raise InputError(f"Unknown preset {preset!r}. Choose from {', '.join(PRESETS)}.")
    if output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file. Give a folder for the model.")
    given |= {"encoder": str(Path(encoder).resolve())} if encoder and Path(encoder).is_dir() else {}
    settings = replace(
        PRESETS[preset], **{name: value for name, value in given.items() if hasattr(PRESETS[preset], name)}
    )
    is_main = fitting.new_accelerator().is_main_process
    with progress() as report:
        model = fitting.train(
            read_dataset(data),
            settings,
            output / ".checkpoints",
            workers or cores(),
            report if is_main else silently,
            ray,
        )
    if is_main:
        save_model(model, output)
        shutil.rmtree(output / ".checkpoints", ignore_errors=True)
        tell(f"The model is in {output}.")


@app.command()
def evaluate(
    data: Data,
    model: Model = None,
    split: Annotated[str, Option(help="test or validation.")] = "test",
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Give a model's rank correlation with the true counts, beside the baselines."""
    trained = paperformer.load(model)
    import numpy as np

    from paperformer.data.records import read_dataset
    from paperformer.evaluation import as_table, baselines, compared, covered
    from paperformer.model import encoded

    whole, results = read_dataset(data), {}
    if split not in ("test", "validation") or len(tested := whole.part(split)) < 2:
        raise InputError(f"{data} has too few papers in the split {split!r}. Choose test or validation.")
    with progress() as report:
        papers = encoded(tested, trained.stages.settings, trained.onnx, workers or cores(), report)
    for horizon, head in trained.heads.items():
        if horizon == "submission" or tested[0].early is not None:
            counts, parts = np.array([each.target(horizon) for each in tested]), trained.stages.parts(papers, horizon)
            scores = baselines(whole.part("train", "validation" * (split == "test")), tested, horizon)
            strongest = list(scores)[-1]
            rows = compared(scores | parts | {"forecast": head.score(parts)}, counts, strongest)
            share = covered(*head.counts(head.score(parts))[1:], counts)
            results[horizon] = {"papers": len(tested), "covered": share, "predictors": [row._asdict() for row in rows]}
            if not as_json:
                print(
                    f"Forecast: {horizon}; {len(tested):,} papers\n\n{as_table(rows, strongest)}\n\nThe "
                    f"80% interval covers {share:.0%}.\n"
                )
    if as_json:
        show_json(results)


@app.command()
def predict(
    paper: Annotated[Path, Argument(help="A paper, or a folder of papers to rank.")],
    model: Model = None,
    papers: Annotated[Path | None, Option(help="A folder in which to find the paper's citation contexts.")] = None,
    early_citations: Annotated[
        int | None, Option(min=0, help="Its citations at ages 0 and 1, to forecast the later ones.")
    ] = None,
    html: options.Html = None,
    as_json: options.Json = False,
) -> None:
    """Forecast the citations of a paper, or rank a folder of papers."""
    from citectx.library.folder import Entry, paper_files, read_entries
    from citectx.library.library import Library
    from citectx.readers.reading import read
    from paperformer.reports import Result, forecast_json, forecasts_html, forecasts_view

    check_output(html, paper)
    if paper.is_dir() and early_citations is not None:
        raise InputError("--early-citations is one paper's count, so it cannot go with a folder.")
    results = []
    with progress() as report:
        entries = (
            list(read_entries(paper_files(paper), cores(), report)) if paper.is_dir() else [Entry(paper, read(paper))]
        )
        trained, library = paperformer.load(model), papers and Library(papers, cores(), report)
        for done, entry in enumerate(entries, 1):
            if entry.paper and (not paper.is_dir() or any(each.kind == "text" for each in entry.paper.sentences)):
                results.append(Result(entry.path, entry.paper, trained.predict(entry.paper, library, early_citations)))
            else:
                tell(entry.error or f"{entry.path} has no running text.", "warning")
            report("Forecasting", done, len(entries))
    if not results:
        raise InputError(f"{paper} holds no paper that can be read.")
    results.sort(key=lambda result: (-result.forecast.citations, result.file))
    if as_json:
        show_json([*map(forecast_json, results)] if paper.is_dir() else forecast_json(results[0]))
    else:
        show(forecasts_view(results, searched=papers is not None))
    if html:
        write_text(html, forecasts_html(results))


def main(arguments: Sequence[str] | None = None) -> int:
    return run(app, "paperformer", arguments)
