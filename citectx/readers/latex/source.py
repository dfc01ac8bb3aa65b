"""LaTeX source before parsing. Every change keeps the number of lines, so that line numbers stay true."""

import re
from collections.abc import Iterator

_VERBATIM = "verbatim|Verbatim|lstlisting|minted|comment|filecontents|thebibliography"
_OPENING = re.compile(
    rf"\\[\\%]|%[^\n]*|\\(?:verb\*?|lstinline)([^\w\s\[{{])|\\begin\{{({_VERBATIM})(\*?)\}}|\\iffalse\b|\\(?:url|href)\{{[^{{}}\n]*\}}"
)


def without_comments(text: str, printed_lists: list[str] | None = None) -> str:
    """Without comments, code and `\\iffalse` parts. `thebibliography` moves to `printed_lists`."""
    pieces, position = [], 0
    while found := _OPENING.search(text, position):
        pieces.append(text[position : found.start()])
        position = found.end()
        if found[1]:
            code = text[position : position + 300].partition(found[1])[0].partition("\n")[0]
            pieces.append(re.sub(r"[\\{}$%&#^_~]", " ", code))
            position += len(code) + (text[position + len(code) : position + len(code) + 1] == found[1])
        elif found[2] or found[0] == "\\iffalse":
            closing = re.compile(
                re.escape(f"\\end{{{found[2]}{found[3]}}}") if found[2] else r"\\(?:fi|else)\b"
            ).search(text, position)
            end = closing.end() if closing else len(text)
            if found[2] == "thebibliography" and printed_lists is not None:
                printed_lists.append(text[found.start() : end])
            pieces.append("%\n" * text.count("\n", position, end))
            position = end
        else:
            pieces.append(
                "%" if found[0][0] == "%" else re.sub(r"(?<!\\)%", r"\\%", found[0]) if len(found[0]) > 2 else found[0]
            )
    return "".join([*pieces, text[position:]])


_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\\([A-Za-z]+)\}?\s*(?:\[(\d)\])?\s*(?:\[([^\]]{0,200})\])?\s*(?=\{)"
    r"|\\def\\([A-Za-z]+)((?:#\d)*)\s*(?=\{)"
)


def definitions(text: str) -> Iterator[tuple[str, int, str | None, str, tuple[int, int]]]:
    """The author's own macros: name, number of arguments, the default of an optional first one, body and span."""
    position = 0
    while found := _DEFINITION.search(text, position):
        body, position = group(text, found.end())
        yield found[1] or found[4], int(found[2] or len(found[5] or "") // 2), found[3], body, (found.start(), position)


def group(text: str, start: int) -> tuple[str, int]:
    """What stands in the braces that open at `start`, and the place after them."""
    depth = 0
    for mark in re.compile(r"\\.|[{}]", re.DOTALL).finditer(text, start):
        depth += {"{": 1, "}": -1}.get(mark[0], 0)
        if depth == 0:
            return text[start + 1 : mark.start()], mark.end()
    return text[start + 1 :], len(text)
