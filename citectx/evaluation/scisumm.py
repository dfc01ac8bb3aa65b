"""CL-SciSumm and ScisummNet, in the layout of WING-NUS/scisumm-corpus.

The XML is not well formed and the annotations have no grammar, so both are read with patterns.
"""

import html
import json
import re
from contextlib import suppress
from pathlib import Path

from citectx.errors import InputError
from citectx.evaluation.datasets import Example, Topic
from citectx.files import PathLike, read_text
from citectx.paper import ABSTRACT, TITLE, Paper
from citectx.text.characters import attach_accents, tidy

FACETS = ("aim", "method", "result", "implication", "hypothesis")

_PART = re.compile(r'<(ABSTRACT)>|<(?:SUB)?SECTION\s+title\s*=\s*"([^"]*)"|<S\s+sid\s*=\s*"(\d*)"[^>]*>(.*?)</S>', re.S)
_FIELD = re.compile(
    r"(?:^|\|)\s*(Citance Number|Reference Article|Citing Article|Citation Marker Offset|Citation Marker"
    r"|Citation Offset|Citation Text|Reference Offset|Reference Text|Discourse Facet|Annotator)\s*:"
)
_TAG = re.compile(r"</?S\b[^>]*>")
_READ_AS_WINDOWS = re.compile("[Â-ß][^\x00-\x7f]|[â-ï][^\x00-\x7f]{2}")


def load_scisumm(root: PathLike) -> list[Topic]:
    """`Training-Set-2018`: 40 papers whose citations have gold sentences and facets."""
    topics = []
    for folder in _paper_folders(root, "Training-Set-2018"):
        paper, index_of = _paper(folder)
        records = [
            record
            for file in sorted(folder.glob("annotation/*.txt"))
            for record in re.split(r"(?=Citance Number\s*:)", read_text(file))[1:]
        ]
        examples = [_example(f"{folder.name}-{number}", record, index_of) for number, record in enumerate(records)]
        topics.append(Topic(folder.name, paper, tuple(examples), _summary(folder)))
    return topics


def load_scisummnet(root: PathLike) -> list[Topic]:
    """ScisummNet: about 1,000 papers with citing sentences and summaries, but no gold sentences."""
    topics = []
    for folder in _paper_folders(root, "Training-Set-2019/Task1/From-ScisummNet-2019"):
        listing = folder / "citing_sentences.json"
        rows = json.loads(read_text(listing)) if listing.exists() else []
        texts = [_clean(row.get("clean_text") or row["raw_text"]) for row in rows]
        examples = tuple(Example(f"{folder.name}-{number}", text) for number, text in enumerate(texts) if text)
        summary = _summary(folder.parents[2] / "Task2" / folder.parent.name / folder.name)
        topics.append(Topic(folder.name, _paper(folder)[0], examples, summary))
    return topics


def _paper_folders(root: PathLike, part: str) -> list[Path]:
    for folder in (Path(root, "data", part), Path(root, part), Path(root)):
        if found := sorted(xml.parent for xml in folder.glob("*/Reference_XML")):
            return found
    raise InputError(f"{root} has no data/{part}. Give the folder of a clone of WING-NUS/scisumm-corpus.")


def _paper(folder: Path) -> tuple[Paper, dict[int, int]]:
    """The paper, and the index of each sentence id."""
    texts: list[str] = []
    index_of: dict[int, int] = {}
    sections, section = [], TITLE
    for file in sorted(folder.glob("Reference_XML/*.xml"))[:1]:
        for abstract, heading, sid, text in _PART.findall(read_text(file)):
            if abstract or heading:
                section = ABSTRACT if abstract else _clean(heading)
            elif sid or text:
                if sid:
                    index_of.setdefault(int(sid), len(texts))
                sections.append("" if texts and section == TITLE else section)
                texts.append(_clean(text))
    year = int(folder.name[1:3]) if folder.name[1:3].isdigit() else None
    year = None if year is None else year + (1900 if year > 60 else 2000)
    return Paper.from_sentences(texts, sections, texts[0] if sections[:1] == [TITLE] else "", year), index_of


def _example(name: str, record: str, index_of: dict[int, int]) -> Example:
    parts = _FIELD.split(record)
    fields = dict(zip(parts[1::2], parts[2::2], strict=True))
    text, marker = _clean(fields.get("Citation Text", "")), _clean(fields.get("Citation Marker", "")).removesuffix(".0")
    sids = map(int, re.findall(r"\d+", fields.get("Reference Offset", "")))
    return Example(
        name,
        text,
        frozenset(index_of[sid] for sid in sids if sid in index_of),
        marker if marker and marker in text else None,
        tuple(facet for facet in FACETS if facet in fields.get("Discourse Facet", "").lower()),
    )


def _summary(folder: Path) -> str:
    return " ".join(_clean(read_text(file)) for file in sorted(folder.glob("summary/*human*"))[:1])


def _clean(text: str) -> str:
    def repaired(found: re.Match[str]) -> str:
        with suppress(UnicodeError):
            return found[0].encode("cp1252").decode()
        return found[0]

    text = _READ_AS_WINDOWS.sub(repaired, html.unescape(html.unescape(_TAG.sub(" ", text))))
    return tidy(attach_accents(re.sub("\u00ad ?", "", text)))
