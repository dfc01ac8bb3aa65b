"""Every citation of a manuscript, checked against a library."""

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from citectx import cache, limits
from citectx.checking.findings import Alternative, Check, Finding, Status
from citectx.checking.verdicts import Verdict, bundled_judge, verdicts
from citectx.errors import InputError
from citectx.files import PathLike
from citectx.library.library import Library
from citectx.library.matching import Card
from citectx.paper import ABSTRACT, Citation, Paper, Reference
from citectx.parallel import Progress, silently
from citectx.readers.reading import read
from citectx.retrieval.encoder import default_encoder
from citectx.retrieval.models import OntologySource, as_ontology
from citectx.retrieval.query import Query
from citectx.text.clauses import clause_query
from citectx.text.words import fingerprint

_GAP = re.compile("the (?:input|include) .* was not found|citation in it is not read")
_RIVALS = 2  # other papers that are tried for a weak citation
_BETTER_SUPPORT = 0.7
_SURROUNDING_SENTENCES = 2


@dataclass
class _Job:
    query: Query
    finding: Finding


def check(
    manuscript: Paper | PathLike,
    papers: Library | PathLike,
    bib: PathLike | None = None,
    *,
    ontology: OntologySource | None = None,
    workers: int = 1,
    progress: Progress = silently,
) -> Check:
    """A finding for each citing sentence of the manuscript and each reference that it cites."""
    draft = manuscript if isinstance(manuscript, Paper) else read(manuscript, bib)
    if not draft.citations:
        name = "the manuscript" if isinstance(manuscript, Paper) else manuscript
        raise InputError(f"No citation was found in {name}. `citectx read` shows what is understood of it.")
    own_files = [] if isinstance(manuscript, Paper) else [Path(os.path.expanduser(manuscript))]
    library = papers if isinstance(papers, Library) else Library(papers, workers, progress, own_files)
    checker, jobs = _Checker(library, ontology), [*_jobs(draft)]
    by_reference: dict[str, list[_Job]] = defaultdict(list)
    for job in jobs:
        if job.finding.status != "unresolved":
            by_reference[job.finding.reference.key].append(job)
    for done, group in enumerate(by_reference.values(), 1):
        checker.judge(group)
        progress("Checking references", done, len(by_reference))
    checker.suggest(jobs, draft, progress)
    findings = [job.finding for job in jobs]
    named = {finding.source for finding in findings}
    unread = [card.error for card in library.cards if card.error and card.path not in named]
    return Check(
        draft.title,
        findings,
        [*draft.warnings, *unread],
        bundled_judge(default_encoder() is not None).false_alarms,
        [*filter(_GAP.search, draft.warnings)],
    )


def _jobs(draft: Paper) -> Iterator[_Job]:
    references = {reference.key: reference for reference in reversed(draft.references)}
    of_sentence: dict[int, list[Citation]] = defaultdict(list)
    for citation in draft.citations:
        of_sentence[citation.sentence].append(citation)
    for number, citations in sorted(of_sentence.items()):
        sentence, seen = draft.sentences[number], set[str]()
        spans = [each.span(sentence.text) for each in citations]
        for own, citation in enumerate(citations):
            text = sentence.text[: limits.CITATION_CHARACTERS]
            query = Query.with_clause(text, *clause_query(text, spans, own))
            for key in (key for key in (*citation.references, *citation.unresolved) if key not in seen):
                seen.add(key)
                if key in citation.references:
                    yield _Job(query, Finding(sentence, citation.marker, references[key], "no_source", []))
                else:
                    reason = f"The reference list has no entry, or no single entry, for {key}."
                    yield _Job(query, Finding(sentence, citation.marker, Reference(key), "unresolved", [reason]))


class _Checker:
    def __init__(self, library: Library, ontology: OntologySource | None) -> None:
        self._library, self._ontology = library, None if ontology is None else as_ontology(ontology)
        encoder = default_encoder()
        code = cache.code_version("text", "retrieval", "checking")
        self._settings = cache.key_of(
            code, encoder.identity if encoder else "", repr(self._ontology and self._ontology.concepts)
        )

    def judge(self, jobs: Sequence[_Job]) -> None:
        """Fill in the findings of one reference."""
        reference = jobs[0].finding.reference
        source = self._library.find(reference)
        status: Status = "no_source"
        paper, path, notes = None, None, ["No file in the library is this paper."]
        if source and source.doubt:
            notes = [f"{source.card.path} may be this paper, but {source.doubt}, so it was not used."]
        elif source:
            entry = self._library.entry(source.card)
            paper, path, status, notes = entry.paper, entry.path, "unreadable", [entry.error] if entry.error else []
        if not paper and reference.abstract and status == "no_source":
            paper = Paper.from_text(reference.abstract, reference.title)
            paper = replace(
                paper, sentences=tuple(each._replace(section=each.section or ABSTRACT) for each in paper.sentences)
            )
            notes = [
                "Only the abstract in the bibliography was checked; the full paper may say more.",
                *notes[: bool(source)],
            ]
        if not paper:
            for job in jobs:
                job.finding = replace(job.finding, status=status, source=path, reasons=notes)
            return
        for job, verdict in zip(jobs, self._verdicts([job.query for job in jobs], paper), strict=True):
            job.finding = replace(
                job.finding,
                status=verdict.label,
                source=path,
                support=verdict.support,
                passages=verdict.passages,
                surroundings=[_around(paper, passage.sentences[0]) for passage in verdict.passages],
                reasons=verdict.reasons + notes,
            )

    def suggest(self, jobs: Sequence[_Job], draft: Paper, progress: Progress) -> None:
        """Look among the library's other papers for better support of the weak citations."""
        tries: dict[Card, list[_Job]] = defaultdict(list)
        for job in (job for job in jobs if job.finding.status in ("questionable", "unrelated")):
            others = (
                card
                for card in self._library.about(job.query.clause)
                if card.path != job.finding.source
                and not (
                    card.title
                    and fingerprint(card.title) in (fingerprint(draft.title), fingerprint(job.finding.reference.title))
                )
            )
            for card, _ in zip(others, range(_RIVALS), strict=False):
                tries[card].append(job)
        for done, (card, group) in enumerate(tries.items(), 1):
            paper = self._library.entry(card).paper
            for job, verdict in zip(
                group, self._verdicts([job.query for job in group], paper) if paper else [], strict=False
            ):
                best = max(
                    _BETTER_SUPPORT,
                    job.finding.support or 0,
                    job.finding.alternative.support if job.finding.alternative else 0,
                )
                # A passage that repeats the sentence, marker and all, is a part or a copy of the manuscript.
                if (
                    verdict.label == "supported"
                    and verdict.support > best
                    and verdict.passages
                    and not verdict.reasons
                    and verdict.passages[0].text != job.finding.citation
                ):
                    job.finding = replace(
                        job.finding,
                        alternative=Alternative(card.path, card.title, verdict.support, verdict.passages[0]),
                    )
            progress("Looking for better support", done, len(tries))

    def _verdicts(self, queries: Sequence[Query], paper: Paper) -> list[Verdict]:
        """From the cache where possible, so that after an edit only the changed sentences cost time."""
        content = cache.key_of(
            self._settings, json.dumps([paper.sentences, [each.sentence for each in paper.citations]])
        )
        keys = [cache.key_of(content, query.citation, query.text, query.clause) for query in queries]
        known = {key: Verdict.from_dict(json.loads(stored)) for key in keys if (stored := cache.load("verdicts", key))}
        if new := {key: query for key, query in zip(keys, queries, strict=True) if key not in known}:
            for key, verdict in zip(new, verdicts([*new.values()], paper, self._ontology), strict=True):
                known[key] = verdict
                cache.store("verdicts", key, json.dumps(asdict(verdict)).encode())
        return [known[key] for key in keys]


def _around(paper: Paper, number: int) -> tuple[str, str]:
    parts = (
        paper.sentences[max(0, number - _SURROUNDING_SENTENCES) : number],
        paper.sentences[number + 1 : number + 1 + _SURROUNDING_SENTENCES],
    )
    before, after = (
        " ".join(each.text for each in part if each.section == paper.sentences[number].section) for part in parts
    )
    return before, after
