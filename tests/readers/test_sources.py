"""LaTeX and Markdown."""

import gzip
import io
import tarfile
import zipfile

import pytest

import citectx
from citectx import InputError, limits
from tests.readers.links import cited, unresolved

BIB = "@article{ash, title={Bees}, author={Ash, B.}, year=2001}\n@online{elm, title={Ants}, date={1999-05}}\n@misc{unused, title={X}}"
MAIN = r"""\documentclass{article}
\newcommand{\insect}[1]{#1 bees}
\title{On \insect{Wild}\thanks{Funded.}}
\begin{document}
\begin{abstract}We like P\'erez's 5\% of $10^{3}$ hives.\end{abstract}
\section{Results}\label{sec:r}
\input{parts/body}
\bibliography{refs}
\end{document}
"""
BODY = r"""% \cite{commented}
\insect{Honey} fly\footnote{Mostly.}~\citep[see][]{ash, % why
 elm}. \citet{Ash} saw \href{http://example.invalid/a%20b}{them}.
\begin{verbatim}
\cite{code}
\end{verbatim}
Wasps sting.\autocites[3]{elm}[4]{gone} Ants do not.
"""
FILES = {"main.tex": MAIN, "parts/Body.tex": BODY, "refs.bib": BIB}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return buffer.getvalue()


def document(body):
    return rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}"


@pytest.mark.parametrize("form", ["file", "folder", "zip", "tar"])
def test_latex_in_every_packaging(write, tmp_path, form):
    for name, text in FILES.items():
        write(f"paper/{name}", text.replace("\n", "\r\n"))
    path = {
        "file": tmp_path / "paper/main.tex",
        "folder": tmp_path / "paper",
        "zip": write("a.zip", zipped(FILES)),
        "tar": write("2101.00001", tarred(FILES)),
    }[form]
    paper = citectx.read(path)
    assert [(each.text, each.section, each.file, each.line) for each in paper.sentences] == [
        ("On Wild bees", "Title", "main.tex", 3),
        ("We like Pérez's 5% of 10³ hives.", "Abstract", "main.tex", 5),
        ("Honey bees fly [@ash; @elm].", "Results", "parts/Body.tex", 2),
        ("@Ash saw them.", "Results", "parts/Body.tex", 3),
        ("Mostly.", "Results", "parts/Body.tex", 2),
        ("Wasps sting.[@elm; @gone]", "Results", "parts/Body.tex", 7),
        ("Ants do not.", "Results", "parts/Body.tex", 7),
    ]
    assert (list(cited(paper).values()), unresolved(paper)) == ([["ash", "elm"], ["ash"], ["elm"]], ["gone"])
    assert [reference.key for reference in paper.references] == ["ash", "elm"]


@pytest.mark.parametrize(
    "bbl",
    [
        r"\begin{thebibliography}{9}\bibitem{ash} B.~Ash. \newblock Bees. \newblock 2001. \bibitem[Elm(2001)]{elm} C.~Elm. \newblock {\em Ants}. 2001.\end{thebibliography}",
        r"\entry{ash}{article}{}\name{author}{1}{}{{{}{family={Ash},}}}\field{title}{Bees}\field{year}{2001}\endentry\entry{elm}{book}{}\field{title}{Ants}\field{year}{2001}",
    ],
    ids=["bibtex", "biblatex"],
)
def test_latex_with_only_a_bbl(write, bbl):
    write("a.bbl", bbl)
    paper = citectx.read(write("a.tex", document(r"They fly \citep[see][]{ash, elm}.\bibliography{absent}")))
    assert [(each.key, each.title, each.year) for each in paper.references] == [
        ("ash", "Bees", 2001),
        ("elm", "Ants", 2001),
    ]
    assert (paper.citations[0].references, paper.warnings) == (("ash", "elm"), ())


@pytest.mark.parametrize(
    "body",
    [
        r"\let\oc\cite Bees fly \oc{ash}.",
        r"\NewDocumentCommand{\nc}{m}{\cite{#1}}Bees fly \nc{ash}.",
        r"Bees fly \cite<see>[p. 2]{*ash}.",
        r"Bees fly \volcite{2}[3]{ash}.",
        r"\textcquote[3]{ash}{Bees fly}.",
        r"\newcommand{\sys}{Bees\xspace}\ccsdesc[500]{X}\sys fly \cite{ash}\deleted{ not \cite{elm}}.",
    ],
    ids=range(6),
)
def test_other_ways_to_cite(write, body):
    write("old/stray.bbl", r"\bibitem{stray} S. Tray. Steel. 2001.")
    paper = citectx.read(write("a.tex", document(body)), bib=write("refs.bib", BIB))
    assert (cited(paper), len(paper.references)) == ({"Bees fly [@ash].": ["ash"]}, 1)


def test_one_gzipped_file_from_arxiv(write):
    assert citectx.read(write("a.gz", gzip.compress(document("Bees fly.").encode()))).sentences[0].text == "Bees fly."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r"\input{main}", "cycle"),
        (r"\input{../secret}", "outside"),
        (r"\input{link}", "outside"),
        (r"Text.\bibliography{../secret}", "--bib"),
        (r"\def\a{\b\b}\def\b{\a\a}\a", "without end"),
        ("{" * 5000, "too deeply"),
    ],
    ids=range(6),
)
def test_hostile_latex_is_refused(write, tmp_path, body, cause):
    main = write("paper/main.tex", document(body))
    (tmp_path / "paper/link.tex").symlink_to(write("secret.tex", "Secret."))
    with pytest.raises(InputError, match=cause):
        citectx.read(main)


def test_a_given_bibliography_replaces_one_outside(write):
    main = write("paper/main.tex", document(r"Bees fly \cite{ash}.\bibliography{../refs}"))
    assert citectx.read(main, bib=write("refs.bib", BIB)).citations[0].references == ("ash",)


def test_hostile_archives_are_refused(write, monkeypatch):
    with pytest.raises(InputError, match="outside the archive"):
        citectx.read(write("a.zip", zipped(FILES | {"../evil.tex": "x"})))
    with pytest.raises(InputError, match="damaged"):
        citectx.read(write("b.zip", zipped(FILES)[:200]))
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    for pack in (zipped, tarred):
        with pytest.raises(InputError, match="past the limit"):
            citectx.read(write("c", pack(FILES | {"figure.png": "0" * 20_000})))


@pytest.mark.parametrize("name", ["a.md", "a.qmd", "a.RMD", "a.txt"])
def test_markdown_with_pandoc_citations(write, name):
    write("refs.bib", BIB)
    text = """---
title: "On *Bees*"
bibliography: refs.bib
---
# Results {#sec-r}

```{r}
x@slot
```
<!-- [@hidden] -->
Mail a@b.org about `@code` and @fig-one. Bees **fly**
[see @ash, p. 3; -@elm]. @ash saw
them. Wasps sting [@gone].
"""
    paper = citectx.read(write(name, text))
    assert paper.title == "On Bees"
    assert cited(paper) == {
        "Bees fly [see @ash, p. 3; -@elm].": ["ash", "elm"],
        "@ash saw them.": ["ash"],
        "Wasps sting [@gone].": [],
    }
    assert [(each.section, each.line) for each in paper.sentences[1:]] == [
        ("Results", line) for line in (11, 11, 12, 13)
    ]


def test_markdown_with_typed_citations(write):
    paper = citectx.read(
        write(
            "a.md",
            "# On Bees\n\nBees fly [2].\n\n## References\n\n1. Roe J. Ants. Annals. 2001.\n2. Ash B. "
            "Bees. Annals. 2002;4:1.\n",
        )
    )
    assert (cited(paper), paper.references[1].title) == ({"Bees fly [2].": ["2"]}, "Bees")
