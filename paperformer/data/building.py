"""From papers to a data set.

Texts stream through a scratch file; only ids, counts and citing sentences stay in memory.
"""

import json
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from citectx.errors import InputError
from citectx.paper import Paper
from citectx.parallel import Progress, silently, streamed
from paperformer.contexts import MOST_CONTEXTS, passages_for
from paperformer.data.records import LAST_EARLY_AGE, Context, Record, write_dataset
from paperformer.data.sources import Entry, Warn, entries_of, read_counts

_FEWEST_PAPERS = 5
_NO_TEXT = Paper(())


@dataclass(frozen=True)
class Plan:
    """`window` counts calendar years, the year of publication first. `last_year` is the last that the corpus covers."""

    window: int = 8
    last_year: int | None = None
    counts: Path | None = None
    split: str = "year"
    test_from: int | None = None
    field: str | None = None
    seed: int = 0


def build_dataset(
    source: Path,
    folder: Path,
    plan: Plan,
    warn: Warn,
    workers: int = 1,
    progress: Progress = silently,
    ray: str | None = None,
) -> Counter[str]:
    """Write the data set, and return how many papers went into each split or were left out for each cause."""
    if plan.split not in ("year", "random"):
        raise InputError(f"split must be year or random, not {plan.split!r}.")
    tally: Counter[str] = Counter()

    def skip(message: str) -> None:
        tally["left out as unusable"] += 1
        warn(f"{message} It is left out.")

    table = read_counts(plan.counts, lambda message: warn(f"{message} The row is ignored.")) if plan.counts else None
    with tempfile.TemporaryFile("w+", encoding="utf-8") as texts:
        entries = list(_spooled(entries_of(source, skip, workers, progress), table, texts, skip, progress))
        cited = _links(entries)
        labelled, counts = _labelled(entries, cited, plan, table is not None, tally)
        splits = _splits(labelled, plan)
        pending = _citing_sentences(entries, cited, splits)
        contexts: dict[int, list[tuple[int, Context]]] = defaultdict(list)
        with_contexts = sum(map(bool, pending))
        jobs = (
            (number, [each[2].sentence for each in pending[number]], paper)
            for number, paper in enumerate(_papers(texts))
            if pending[number]
        )
        for done, (number, passages) in enumerate(streamed(_find_passages, jobs, workers, ray), 1):
            for (owner, place, context), passage in zip(pending[number], passages, strict=True):
                contexts[owner].append((place, context._replace(passage=passage)))
            progress("Finding contexts", done, with_contexts)
        tally.update(splits.values())
        records = (
            Record(
                paper,
                tuple(context for _, context in sorted(contexts[number])),
                entry.early,
                entry.citations or 0,
                entry.id,
                splits[number],
            )
            for number, paper in enumerate(_papers(texts))
            if (entry := labelled.get(number))
        )
        write_dataset(
            folder,
            records,
            {"field": plan.field or source.resolve().name.partition(".")[0], "counts": counts, "papers": tally},
        )
    return tally


def _find_passages(job: tuple[int, list[str], Paper]) -> tuple[int, list[str]]:
    return job[0], passages_for(*job[1:])


def _spooled(
    entries: Iterable[Entry],
    table: Mapping[str, tuple[float, int | None]] | None,
    texts: IO[str],
    skip: Warn,
    progress: Progress,
) -> Iterator[Entry]:
    """The usable entries without their sentences, which go to the file."""
    seen: set[str] = set()
    for done, entry in enumerate(entries, 1):
        progress("Reading rows", done, 0)
        paper = entry.paper
        if table is not None:
            names = (entry.id, Path(entry.id).name, Path(entry.id).stem, paper.doi or "", paper.title)
            count, year = next((table[name.lower()] for name in names if name and name.lower() in table), (None, None))
            entry, paper = (
                replace(entry, citations=count, early=None, early_sentences=None),
                replace(paper, year=year or paper.year),
            )
        prose = [each for each in paper.sentences if each.kind == "text"]
        faults = {
            "has no year": not paper.year,
            "has no text": not prose,
            f"repeats the id {entry.id}": entry.id in seen,
        }
        if any(faults.values()):
            skip(f"{entry.where} {' and '.join(fault for fault, holds in faults.items() if holds)}.")
            continue
        seen.add(entry.id)
        texts.write(
            json.dumps([[each.text for each in prose], [each.section for each in prose], paper.title, paper.year])
            + "\n"
        )
        yield replace(entry, paper=replace(_NO_TEXT, title=paper.title, year=paper.year, doi=paper.doi))


def _papers(texts: IO[str]) -> Iterator[Paper]:
    texts.seek(0)
    return (Paper.from_sentences(*json.loads(line)) for line in texts)


def _year(entry: Entry) -> int:
    return entry.paper.year or 0


def _links(entries: Sequence[Entry]) -> list[dict[int, list[str]]]:
    """For each paper: the papers of the corpus that it cites, each with the citing sentences."""
    bearers = Counter(name for entry in entries for name in entry.names)
    number_of = {name: number for number, entry in enumerate(entries) for name in entry.names if bearers[name] == 1}
    cited: list[dict[int, list[str]]] = [defaultdict(list) for _ in entries]
    for own, entry in enumerate(entries):
        for names, sentences in entry.cites:
            if (other := next((number_of[name] for name in names if name in number_of), own)) != own:
                cited[own][other] += sentences
    return cited


def _labelled(
    entries: Sequence[Entry], cited: Sequence[Mapping[int, list[str]]], plan: Plan, has_table: bool, tally: Counter[str]
) -> tuple[dict[int, Entry], str]:
    """The entries that have a count, and in words what it counts."""
    if has_table or any(entry.citations is not None for entry in entries):
        labelled = {number: entry for number, entry in enumerate(entries) if entry.citations is not None}
        tally["left out without a count"] = len(entries) - len(labelled)
        window = None if has_table else next((entry.window for entry in entries if entry.window), None)
        return (
            labelled,
            f"citations within that corpus, in {window} calendar years"
            if window
            else "citations as the table of counts gives them",
        )
    ages: list[list[int]] = [[] for _ in entries]
    for entry, others in zip(entries, cited, strict=True):
        for other in others:
            ages[other].append(_year(entry) - _year(entries[other]))
    last = plan.last_year or max(map(_year, entries), default=0)
    labelled = {
        number: replace(
            entry,
            citations=sum(-1 <= age < plan.window for age in own),
            early=sum(-1 <= age <= min(LAST_EARLY_AGE, plan.window - 1) for age in own),
        )
        for number, (entry, own) in enumerate(zip(entries, ages, strict=True))
        if _year(entry) + plan.window - 1 <= last
    }
    tally["left out with an open window"] = len(entries) - len(labelled)
    return labelled, f"citations within that corpus, in {plan.window} calendar years"


def _splits(labelled: Mapping[int, Entry], plan: Plan) -> dict[int, str]:
    if len(labelled) < _FEWEST_PAPERS:
        raise InputError(
            f"Only {len(labelled)} papers have a year, a text and a closed window or a count. Add papers, "
            "or shorten --window."
        )
    splits: dict[int, str] = {}
    if plan.split == "random":
        for is_cited in (False, True):
            group = [number for number, entry in labelled.items() if bool(entry.citations) == is_cited]
            random.Random(plan.seed).shuffle(group)
            tenth = max(len(group) > 2, round(len(group) / 10))
            splits |= {
                number: "test" if place < tenth else "validation" if place < 2 * tenth else "train"
                for place, number in enumerate(group)
            }
        return splits
    years = sorted(map(_year, labelled.values()))
    test_from = plan.test_from or years[len(years) * 3 // 4]
    earlier = [year for year in years if year < test_from]
    validation_from = earlier[len(earlier) * 9 // 10] if earlier else 0
    if not earlier or validation_from == earlier[0] or test_from > years[-1]:
        raise InputError(
            f"The papers of {years[0]}-{years[-1]} cannot be split by year into training, validation and "
            "test. Use --split random."
        )
    return {
        number: "test" if _year(entry) >= test_from else "validation" if _year(entry) >= validation_from else "train"
        for number, entry in labelled.items()
    }


def _citing_sentences(
    entries: Sequence[Entry], cited: Sequence[Mapping[int, list[str]]], splits: Mapping[int, str]
) -> list[list[tuple[int, int, Context]]]:
    """For each cited paper: the contexts that point into it, each with the paper that reads it and its place."""
    pending: list[list[tuple[int, int, Context]]] = [[] for _ in entries]
    early = [[(sentence, "") for sentence in entry.early_sentences or []] for entry in entries]
    for own, (entry, others) in enumerate(zip(entries, cited, strict=True)):
        outgoing = []
        for other, sentences in others.items():
            age = _year(entry) - _year(entries[other])
            if entries[other].early_sentences is None and -1 <= age <= LAST_EARLY_AGE:
                early[other] += [(sentence, entry.id) for sentence in sentences]
            # A test paper's passages must not reach training.
            if own in splits and age >= 0 and (splits.get(other) != "test" or splits[own] == "test"):
                outgoing += [(other, sentence) for sentence in sentences]
        for place, (other, sentence) in enumerate(outgoing[:MOST_CONTEXTS]):
            pending[other].append((own, place, Context("outgoing", sentence, "", entries[other].id)))
    for own in splits:
        pending[own] += [
            (own, place, Context("incoming", sentence, "", name))
            for place, (sentence, name) in enumerate(early[own][:MOST_CONTEXTS])
        ]
    return pending
