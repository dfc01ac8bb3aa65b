"""What was understood of a file, and what was not."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from citectx.paper import Paper
from citectx.reports.wording import counted, location
from citectx.text.escaping import terminal


def paper_view(paper: Paper, with_sentences: bool = False) -> Iterator[RenderableType]:
    def line(text: str, style: str = "") -> Text:
        return Text(terminal(text), style)

    yield line(paper.title or "(no title found)", "bold")
    facts = [
        "; ".join(paper.authors[:6]),
        str(paper.year or ""),
        paper.doi and f"doi:{paper.doi}",
        paper.arxiv and f"arXiv:{paper.arxiv}",
    ]
    yield line(" · ".join(filter(None, facts)))
    yield line(
        f"{counted(len(paper.sentences), 'sentence')}, {counted(len(paper.references), 'reference')}, "
        f"{counted(len(paper.citations), 'citation')}"
    )
    yield from [Text(), line("Sections", "bold")] if paper.sentences else []
    for section, group in groupby(
        (each for each in paper.sentences if with_sentences or each.kind == "text"), lambda each: each.section
    ):
        sentences = list(group)
        yield line(f"  {section or '(no heading)'}: {counted(len(sentences), 'sentence')}  {location(sentences[0])}")
        yield from (line(f"    {each.text}", "dim") for each in sentences if with_sentences)
    cited = Counter(key for citation in paper.citations for key in citation.references)
    yield from [Text(), line("References", "bold")] if paper.references else []
    for reference in paper.references:
        use = f"  (cited {counted(cited[reference.key], 'time')})" if paper.sentences else ""
        yield line(f"  [{reference.key}] {reference.author_year}: {reference.title or reference.raw[:100]}{use}")
    unresolved = [
        f"{location(paper.sentences[each.sentence]) or 'Text'}: {each.marker} has no entry for "
        f"{', '.join(each.unresolved)}."
        for each in paper.citations
        if each.unresolved
    ]
    yield from [Text(), line("Not understood", "bold")] if unresolved or paper.warnings else []
    yield from (line(f"  {problem}", "yellow") for problem in [*paper.warnings, *unresolved])
