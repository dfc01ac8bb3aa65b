"""Who cites whom in a corpus, each paper's count, and the splits."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from citectx.errors import InputError
from paperformer.data.records import LAST_EARLY_AGE
from paperformer.data.sources import Entry

_FEWEST_PAPERS = 5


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


def year_of(entry: Entry) -> int:
    return entry.paper.year or 0


def links_among(entries: Sequence[Entry]) -> list[dict[int, list[str]]]:
    """For each paper: the papers of the corpus that it cites, each with the citing sentences."""
    bearers = Counter(name for entry in entries for name in entry.names)
    number_of = {name: number for number, entry in enumerate(entries) for name in entry.names if bearers[name] == 1}
    cited: list[dict[int, list[str]]] = [defaultdict(list) for _ in entries]
    for own, entry in enumerate(entries):
        for names, sentences in entry.cites:
            if (other := next((number_of[name] for name in names if name in number_of), own)) != own:
                cited[own][other] += sentences
    return cited


def with_counts(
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
            ages[other].append(year_of(entry) - year_of(entries[other]))
    last = plan.last_year or max(map(year_of, entries), default=0)
    labelled = {
        number: replace(
            entry,
            citations=sum(-1 <= age < plan.window for age in own),
            early=sum(-1 <= age <= min(LAST_EARLY_AGE, plan.window - 1) for age in own),
        )
        for number, (entry, own) in enumerate(zip(entries, ages, strict=True))
        if year_of(entry) + plan.window - 1 <= last
    }
    tally["left out with an open window"] = len(entries) - len(labelled)
    return labelled, f"citations within that corpus, in {plan.window} calendar years"


def splits_of(labelled: Mapping[int, Entry], plan: Plan) -> dict[int, str]:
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
    years = sorted(map(year_of, labelled.values()))
    test_from = plan.test_from or years[len(years) * 3 // 4]
    earlier = [year for year in years if year < test_from]
    validation_from = earlier[len(earlier) * 9 // 10] if earlier else 0
    if not earlier or validation_from == earlier[0] or test_from > years[-1]:
        raise InputError(
            f"The papers of {years[0]}-{years[-1]} cannot be split by year into training, validation and "
            "test. Use --split random."
        )
    return {
        number: "test"
        if year_of(entry) >= test_from
        else "validation"
        if year_of(entry) >= validation_from
        else "train"
        for number, entry in labelled.items()
    }
