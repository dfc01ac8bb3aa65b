"""A survey's outline in Markdown with pandoc citations, in LaTeX, and as BibTeX."""

import json
from collections.abc import Iterable, Iterator

from citectx.reports.survey import outline
from citectx.reports.survey.graph import Graph, graph_of
from citectx.reports.survey.outline import Cite, Piece
from citectx.survey.draft import Survey
from citectx.text import escaping

PREAMBLE = r"""% Build with lualatex or xelatex, and bibtex: quotations keep their Unicode characters.
\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage[round]{natbib}
\usepackage{graphicx,longtable,xcolor}"""


def _spaced(text: str, escaped: str) -> str:
    return " " * text.startswith(" ") + escaped + " " * (text.endswith(" ") and bool(escaped))


def _markdown(pieces: Iterable[Piece]) -> str:
    def written(piece: Piece) -> str:
        if isinstance(piece, str):
            return piece if piece.strip() in (":", ".") else _spaced(piece, escaping.markdown(piece))
        if isinstance(piece, Cite):
            return f"@{piece.key}"
        text = escaping.markdown(piece.prose.rstrip(".")) if piece.prose else f"“{escaping.markdown(piece.text)}”"
        return f"{text} [@{piece.source}{f', p. {piece.page}' if piece.page else ''}]"

    return "".join(map(written, pieces)).strip()


def markdown(survey: Survey, stem: str) -> str:
    head, *rows = [[_markdown([cell]) for cell in row] for row in outline.table(survey)]
    title = json.dumps(escaping.markdown(outline.title(survey)), ensure_ascii=False)
    rule = ["-" * width for width in (12, 30, 4, 4, 5)][: len(head)]
    blocks = [
        f"---\ntitle: {title}\nbibliography: {stem}.bib\nlink-citations: true\n---",
        f"*{outline.NOTICE}*",
        _markdown(outline.introduction(survey)),
        f"![{outline.GRAPH_CAPTION}]({stem}.svg)",
    ]
    for number, theme in enumerate(survey.themes, 1):
        blocks += [f"# {number}. {escaping.markdown(theme.heading)}", *map(_markdown, outline.paragraphs(theme))]
    blocks += ["# The papers", "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows)), "# References\n"]
    return "\n\n".join(blocks)


def _latex(pieces: Iterable[Piece]) -> str:
    def written(piece: Piece) -> str:
        if isinstance(piece, str):
            return _spaced(piece, escaping.latex(piece))
        if isinstance(piece, Cite):
            return rf"\citet{{{piece.key}}}"
        text = escaping.latex(piece.prose.rstrip(".")) if piece.prose else f"``{escaping.latex(piece.text)}''"
        return rf"{text} \citep{f'[p.~{piece.page}]' if piece.page else ''}{{{piece.source}}}"

    return "".join(map(written, pieces)).strip()


def latex(survey: Survey, stem: str) -> str:
    head, *rows = [" & ".join(_latex([cell]) for cell in row) + r" \\" for row in outline.table(survey)]
    blocks = [
        PREAMBLE,
        rf"\title{{{escaping.latex(outline.title(survey))}}}\author{{}}\date{{}}",
        rf"\begin{{document}}\maketitle\emph{{{outline.NOTICE}}}",
        _latex(outline.introduction(survey)),
        "\n".join(_picture(graph_of(survey))),
    ]
    for theme in survey.themes:
        blocks += [rf"\section{{{escaping.latex(theme.heading)}}}", *map(_latex, outline.paragraphs(theme))]
    table = [
        r"\section*{The papers}",
        r"\begin{longtable}{p{3.5cm}p{7cm}rrr}",
        head,
        r"\hline",
        *rows,
        r"\end{longtable}",
    ]
    return "\n\n".join(
        [*blocks, "\n".join(table), rf"\bibliographystyle{{plainnat}}\bibliography{{{stem}}}", "\\end{document}\n"]
    )


def _picture(graph: Graph) -> Iterator[str]:
    """In LaTeX's own drawing commands, so that no image file is needed."""
    height = graph.height
    yield r"\begin{figure}[ht]\resizebox{\textwidth}{!}{"
    yield rf"\begin{{picture}}({graph.width},{height})\color{{lightgray}}"
    for start, end in graph.edges:
        middle = f"({(start.x + end.x) // 2},{height - (start.y + end.y) // 2})"
        yield rf"\qbezier[120]({start.x},{height - start.y}){middle}({end.x},{height - end.y})"
    yield r"\color{black}"
    yield from (rf"\put({x},{height - 18}){{{year}}}" for x, year in graph.years)
    yield from (
        rf"\put(6,{height - top - 16}){{\textbf{{{escaping.latex(heading)}}}}}" for top, _, heading in graph.bands
    )
    for x, y, radius, label in graph.nodes:
        yield rf"\put({x},{height - y}){{\circle*{{{2 * radius}}}}}"
        yield rf"\put({x + 13},{height - y - 3}){{{escaping.latex(label)}}}"
    yield rf"\end{{picture}}}}\caption{{{outline.GRAPH_CAPTION}}}\end{{figure}}"


def bibtex(survey: Survey) -> str:
    def value(text: str) -> str:
        return escaping.latex(text.replace("{", "(").replace("}", ")"))  # BibTeX counts escaped braces too

    entries = []
    for each in (work.reference for work in survey.works):
        fields = {
            "author": " and ".join(map(value, each.authors)),
            "title": f"{{{value(each.title)}}}",
            "year": each.year,
            "doi": each.doi and each.doi.replace("\\", ""),
            "eprint": each.arxiv,
        }
        entries.append(
            f"\n@misc{{{each.key},\n"
            + "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
            + "}\n"
        )
    return "".join(entries)
