"""The PDF reader against JATS twins, and the library's matching: python -m benchmarks.reading"""

import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from shutil import which

import citectx
from benchmarks import corpora
from benchmarks.corpora import TEN_PAGES
from benchmarks.processes import cost
from citectx.library.library import Library
from citectx.paper import Paper
from citectx.readers.linking import contradicted
from citectx.text.headings import section_role
from citectx.text.words import fingerprint

LIBRARIES = corpora.SAMPLES / "libraries"
# Read from the three papers. A linked entry that lacks one of these words means another work.
TELLING_WORDS = {"P05-1053": ("zhou", "2005"), "D10-1083": ("lee", "2010"), "W04-0213": ("stede", "2004")}


def letters(text: str) -> str:
    """Twins may differ in spaces, hyphens and the digits of their markers."""
    return re.sub(r"\d", "", fingerprint(text))


def body(paper: Paper) -> dict[int, str]:
    return {
        number: letters(sentence.text)
        for number, sentence in enumerate(paper.sentences)
        if sentence.kind == "text"
        and section_role(sentence.section) not in ("title", "abstract", "back")
        and letters(sentence.text)
    }


def links(paper: Paper) -> set[tuple[str, int]]:
    """(sentence, the reference's place in the list)"""
    place = {reference.key: number for number, reference in enumerate(paper.references)}
    own = body(paper)
    return {
        (own[each.sentence], place[key]) for each in paper.citations if each.sentence in own for key in each.references
    }


def twin_counts(pdf: Path) -> Counter[str]:
    truth, ours = citectx.read(corpora.SAMPLES / "jats" / f"{pdf.stem}.xml"), citectx.read(pdf)
    wanted = list(body(truth).values())
    counts = Counter(
        sentences=len(wanted), links=len(links(truth)) + len(links(ours)), agreed=2 * len(links(truth) & links(ours))
    )
    # One publisher's XML links dozens of markers to the entry before the right one.
    faulty = {
        letters(truth.sentences[each.sentence].text)
        for each in contradicted(truth.sentences, truth.references, truth.citations)
    }
    sound_truth, sound_ours = ({link for link in links(paper) if link[0] not in faulty} for paper in (truth, ours))
    counts.update(sound_links=len(sound_truth) + len(sound_ours), sound_agreed=2 * len(sound_truth & sound_ours))
    papers = {"whole": ours}
    if which("pdftotext"):
        papers["pdftotext"] = Paper.from_text(
            subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True, check=True).stdout
        )
    for name, paper in papers.items():
        found = {letters(sentence.text) for sentence in paper.sentences}
        counts[name] = sum(sentence in found for sentence in wanted)
    return counts


def twins() -> dict[str, Counter[str]]:
    pdfs = [
        pdf
        for pdf in sorted(corpora.SAMPLES.glob("pdf/*.pdf"))
        if (corpora.SAMPLES / "jats" / f"{pdf.stem}.xml").exists()
    ]
    rows = {pdf.stem: twin_counts(pdf) for pdf in pdfs}
    return rows | {"all": sum(rows.values(), Counter())}


def library_links() -> tuple[list[Path], list[Path], list[str]]:
    """The readable citing PDFs, those with a citation linked to their folder's paper, and the wrong links."""
    library = Library(LIBRARIES)
    citing, linked, wrong = list[Path](), list[Path](), list[str]()
    for card, paper in library.papers():
        cited = {key for citation in paper.citations for key in citation.references}
        citing += [card.path] * (card.path.stem not in TELLING_WORDS)
        for reference in paper.references:
            source = library.find(reference)
            if source and not source.doubt and (stem := source.card.path.stem) in TELLING_WORDS:
                if not all(word in reference.raw.lower() for word in TELLING_WORDS[stem]):
                    wrong.append(f"{card.path.name}: {reference.raw}")
                elif stem == card.path.parent.name and reference.key in cited and card.path not in linked:
                    linked.append(card.path)
    return citing, linked, wrong


def main() -> None:
    os.environ["CITECTX_CACHE"] = "off"
    print(
        "| article | body sentences | whole | whole with pdftotext | F1 of links | where the twin is "
        "sound |\n| --- | --- | --- | --- | --- | --- |"
    )
    for name, row in twins().items():
        shares = f"{row['whole'] / row['sentences']:.1%} | {row['pdftotext'] / row['sentences']:.1%}"
        print(
            f"| {name} | {row['sentences']} | {shares} | {row['agreed'] / row['links']:.3f} | "
            f"{row['sound_agreed'] / row['sound_links']:.3f} |"
        )
    citing, linked, wrong = library_links()
    print(
        f"\n{len(linked)} of {len(citing)} citing PDFs link to their paper. Not: "
        f"{[each.name for each in citing if each not in linked]}"
    )
    print(f"Links that mean another work: {len(wrong)}", *wrong, sep="\n")
    start = time.perf_counter()
    citectx.read(TEN_PAGES)
    print(f"Reading a 10-page PDF: {time.perf_counter() - start:.2f} s")
    for pages in (100, 1000):
        print(f"Reading {pages} pages, whole process: {long_pdf_cost(pages)}")


def long_pdf_cost(pages: int) -> str:
    import pypdfium2

    with tempfile.TemporaryDirectory() as folder:
        long, part = pypdfium2.PdfDocument.new(), pypdfium2.PdfDocument(TEN_PAGES)
        for _ in range(pages // len(part)):
            long.import_pages(part)
        long.save(file := Path(folder, "long.pdf"))
        return str(cost("-c", f"import citectx; citectx.read({str(file)!r})", cache="off"))


if __name__ == "__main__":
    main()
