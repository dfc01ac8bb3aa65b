"""citectx summarize | survey"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from citectx.cli import options
from citectx.cli.console import progress, show, show_json, tell
from citectx.errors import InputError
from citectx.files import check_output, read_text, write_text
from citectx.parallel import cores


def summarize(
    paper: Annotated[Path, Argument(help="The paper to summarize.")],
    citing: Annotated[Path | None, Option(help="A folder with papers that may cite it.")] = None,
    words: Annotated[int, Option(min=1, help="The most words.")] = 250,
    model: options.Model = "auto",
    html: options.Html = None,
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Summarize a paper by what it says and what others cite it for."""
    import citectx
    from citectx.library import graph
    from citectx.reports.summary import Citer, summary_html, summary_json, summary_view
    from citectx.survey.summaries import summary_of
    from citectx.text.names import author_year

    check_output(html, paper)
    cited, ranker, found = citectx.read(paper), citectx.make_ranker(model), []
    if citing:
        with progress() as report:
            library = citectx.Library(citing, workers or cores(), report, [paper])
        found = list(graph.citing(cited, library))
        for error in filter(None, (card.error for card in library.cards)):
            tell(error, "warning")
    citers = [
        Citer(
            each.citation,
            author_year(card.authors, card.year) or card.path.name,
            card.path,
            each.paper.sentences[each.sentence].page,
        )
        for card, each in found
    ]
    summary = summary_of(cited, [mention.query for _, mention in found], words, ranker)
    if as_json:
        show_json(summary_json(cited, summary, citers))
    else:
        show(summary_view(cited, summary, citers))
    if html:
        write_text(html, summary_html(cited, summary, citers))


def survey(
    folder: Annotated[Path, Argument(help="A folder of papers, searched at any depth.")],
    output: Annotated[Path, Option("-o", "--output", help="The draft to write: .md, .tex or .html.")],
    topic: Annotated[str, Option(help="A few words. Default: all papers of the folder.")] = "",
    most: Annotated[int, Option(min=1, help="The most papers to cover.")] = 50,
    scores: Annotated[
        Path | None, Option(help="The output of `paperformer predict --json`, to rank papers by.")
    ] = None,
    prose: Annotated[
        str | None, Option(help="A transformers model, by name or folder, to reword the quotations.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace files that you have edited.")] = False,
    model: options.Model = "auto",
    workers: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Draft a survey in which every sentence about a paper is traced to its page."""
    import citectx
    from citectx.reports.survey import survey_files
    from citectx.survey.prose import local_writer, with_prose

    check_output(output)
    own_files, forecasts, writer = (
        survey_files(output, force),
        _forecasts(scores) if scores else None,
        prose and local_writer(prose),
    )
    with progress() as report:
        library = citectx.Library(folder, workers or cores(), report, own_files)
        draft = citectx.draft_survey(library, topic, most=most, scores=forecasts, model=model, progress=report)
        draft = with_prose(draft, writer, report) if writer else draft
    files = [*map(str, citectx.write_survey(draft, output, force))]
    for reason in draft.left_out:
        tell(reason, "left out")
    if writer:
        passed = [bool(each.prose) for work in draft.works for each in work.quotations]
        tell(f"{sum(passed)} of {len(passed)} rewordings passed; the others stay quotations.")
    if as_json:
        themes = [
            {"heading": theme.heading, "papers": [str(work.path) for work in theme.works]} for theme in draft.themes
        ]
        show_json({"files": files, "themes": themes, "left_out": draft.left_out})
    else:
        tell(f"Wrote {', '.join(files)}. Papers: {len(draft.works)}; themes: {len(draft.themes)}.")


def _forecasts(path: Path) -> dict[str, float]:
    from citectx.bibliography.loading import parse_json

    rows = parse_json(read_text(path), str(path))
    try:
        return {row["file"]: row["citations"] for row in (rows if isinstance(rows, list) else [rows])}
    except (KeyError, TypeError) as error:
        raise InputError(
            f"{path} is not the output of `paperformer predict --json`: each row needs file and citations."
        ) from error
