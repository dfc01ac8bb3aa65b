"""From papers to a data set.

Texts stream through a scratch file; only ids, counts and citing sentences stay in memory.
"""

import json
import logging
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from citectx.errors import InputError
from citectx.paper import Paper
from citectx.parallel import Progress, silently, streamed
from paperformer.contexts import MOST_CONTEXTS, passages_for
from paperformer.data.labels import Plan, links_among, splits_of, with_counts, year_of
from paperformer.data.records import LAST_EARLY_AGE, Context, Record, write_dataset
from paperformer.data.sources import Entry, Warn, entries_of, read_counts

_NO_TEXT = Paper(())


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
        cited = links_among(entries)
        labelled, counts = with_counts(entries, cited, plan, table is not None, tally)
        splits = splits_of(labelled, plan)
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
    seen, unused = set[str](), set(table or ())
    for done, entry in enumerate(entries, 1):
        progress("Reading rows", done, 0)
        paper = entry.paper
        if table is not None:
            names = (entry.id, Path(entry.id).name, Path(entry.id).stem, paper.doi or "", paper.title)
            key = next((name.lower() for name in names if name and name.lower() in table), "")
            count, year = table[key] if key else (None, None)
            unused.discard(key)
            entry, paper = (
                replace(entry, citations=count, early=None, early_sentences=None),
                replace(paper, year=year or paper.year),
            )
        prose = [each for each in paper.sentences if each.kind == "text"]
        faults = {
            "has no usable row in the table of counts": table is not None
            and entry.citations is None
            and not paper.year,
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
    if unused:
        logging.getLogger("citectx").warning(
            "Rows of the table of counts that match no paper: %d, such as %r.", len(unused), min(unused)
        )


def _papers(texts: IO[str]) -> Iterator[Paper]:
    texts.seek(0)
    return (Paper.from_sentences(*json.loads(line)) for line in texts)


def _citing_sentences(
    entries: Sequence[Entry], cited: Sequence[Mapping[int, list[str]]], splits: Mapping[int, str]
) -> list[list[tuple[int, int, Context]]]:
    """For each cited paper: the contexts that point into it, each with the paper that reads it and its place."""
    pending: list[list[tuple[int, int, Context]]] = [[] for _ in entries]
    early = [[(sentence, "") for sentence in entry.early_sentences or []] for entry in entries]
    for own, (entry, others) in enumerate(zip(entries, cited, strict=True)):
        outgoing = []
        for other, sentences in others.items():
            age = year_of(entry) - year_of(entries[other])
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
