"""What LaTeX's commands and environments mean for a reader of the text (model-written tables)."""

import re

from citectx.paper import Kind

CITE = re.compile(
    r"(?!nocite|citestyle|citeindex)(?:[Cc]ite[A-Za-z]*|(?:[Pp]aren|[Tt]ext|[Aa]uto|[Ss]mart|foot|super|vol|pvol|full|footfull|new|short|online)cite(?:s|text|A|NP)?)"
)
NARRATIVE_CITE = re.compile(r"[Cc]ite(?:t|alt|author|A|asnoun|N)|[Tt]extcites?|newcite")
QUOTE_AND_CITE = frozenset({"textcquote", "blockcquote"})

HEADINGS = frozenset("part chapter section subsection subsubsection".split())
RUN_IN_HEADINGS = frozenset({"paragraph", "subparagraph"})
INPUTS = frozenset({"input", "include", "subfile", "import", "subimport"})
BIBLIOGRAPHIES = frozenset({"bibliography", "addbibresource", "addglobalbib"})
CROSS_REFERENCES = frozenset("ref eqref autoref cref Cref pageref nameref vref".split())
ASIDES: dict[str, Kind] = {"caption": "caption", "footnote": "footnote", "footnotetext": "footnote"}
BREAKS = frozenset("par item maketitle newpage clearpage".split())
SPACES = frozenset([*"\\ ,;:\n", "quad", "qquad", "newline", "hfill", "and", "And", "AND"])

# pylatexenc's notation: * an optional star, [ an optional argument, { a required one.
DROPPED = {
    **dict.fromkeys(
        "label index vspace hspace nocite thanks date bibliographystyle pagestyle thispagestyle".split(), "*{"
    ),
    **dict.fromkeys("graphicspath hypersetup captionsetup color keywords usetikzlibrary lstset urlstyle".split(), "{"),
    **dict.fromkeys(
        "documentclass usepackage includegraphics affil affiliation address email institute todo".split(),
        "*[{",
    ),
    **dict.fromkeys("setlength setcounter addtocounter rule markboth DeclareMathOperator".split(), "*[{{"),
    **dict.fromkeys("definecolor addcontentsline".split(), "{{{"),
    **dict.fromkeys(
        "tnoteref tnotetext corref cortext fnref fntext ead ccsdesc orcid authornote deleted".split(), "*[{"
    ),
    "newtheorem": "*{[{[",
    "newenvironment": "*{[[{{",
    "renewenvironment": "*{[[{{",
}
LAST_ARGUMENT_SHOWN = {
    **dict.fromkeys("href textcolor texorpdfstring hypertarget hyperlink".split(), "[{{"),
    **dict.fromkeys("multicolumn multirow resizebox".split(), "{{{"),
}
ARGUMENTS = {
    **DROPPED,
    **LAST_ARGUMENT_SHOWN,
    **dict.fromkeys([*HEADINGS, *RUN_IN_HEADINGS, *INPUTS, *BIBLIOGRAPHIES, *CROSS_REFERENCES, *ASIDES], "*[{"),
    **dict.fromkeys(["title", "author", "abstract", "textsuperscript"], "[{"),
    **dict.fromkeys(["import", "subimport"], "*{{"),
    **dict.fromkeys([*"'`^\"~=.cvuHrk"], "{"),
    **dict.fromkeys(QUOTE_AND_CITE, "*[[{{"),
    "item": "[",
    "\\": "*[",
}

FORMULAS = frozenset(
    "equation align gather multline eqnarray displaymath alignat flalign tikzpicture algorithmic picture".split()
)
FLOATS = frozenset("figure table wrapfigure wraptable sidewaystable algorithm".split())
TABLES = frozenset("tabular tabularx longtable tabulary".split())
ENVIRONMENT_ARGUMENTS = {
    "tabular": "[{",
    "longtable": "[{",
    "tabularx": "{{",
    "tabulary": "{{",
    "minipage": "[{",
    "subfigure": "[{",
    "multicols": "{",
    "wrapfigure": "[{{",
    "adjustwidth": "{{",
}
