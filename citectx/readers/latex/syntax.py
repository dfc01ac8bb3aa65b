"""LaTeX source as a syntax tree. Only this module talks to pylatexenc's parser."""

import re
from typing import Any, NamedTuple

from citectx.readers.latex import commands
from citectx.readers.latex.source import definitions, without_comments

_OTHER_SPELLINGS = (
    (r"\\let\s*(\\[A-Za-z]+)\s*=?\s*(\\[a-z]*cite[a-z]*)", r"\\def\1#1{\2{#1}}"),
    (r"\\NewDocumentCommand *\{?(\\[A-Za-z]+)\}? *\{ *m *\}", r"\\def\1#1"),
    (r"(\\[a-z]*cite[A-Za-z]*)<[^<>\n]{0,100}>", r"\1"),  # apacite's prefix
    (r"(\\p?volcite)(?:\[[^\]\n]{0,100}\])?\{\w{1,20}\}", r"\1"),
)


class Macro(NamedTuple):
    """An author's own command. `default` is that of an optional first argument."""

    arity: int
    default: str | None
    body: str

    def applied(self, values: list[str | None]) -> str:
        given = {str(number): self.default or "" if value is None else value for number, value in enumerate(values, 1)}
        return re.sub(r"#(\d)", lambda found: given.get(found[1], ""), self.body)


def parse(text: str, macros: dict[str, Macro], printed_lists: list[str]) -> tuple[str, list[Any]]:
    """The text as it was parsed, and its nodes. Definitions are added to `macros`."""
    from pylatexenc.latexwalker import LatexWalker

    text = without_comments(text, printed_lists)
    for pattern, plain in _OTHER_SPELLINGS:
        text = re.sub(pattern, plain, text)
    pieces, position = [], 0
    for name, count, default, body, (start, end) in definitions(text):
        # What we know of a standard command is more use than its redefinition, which is about its looks.
        if (
            name not in commands.ARGUMENTS
            and not re.search(rf"@|\\(?:if|expandafter|{name}\b)", body)
            and name not in ("cite", "citep", "citet")
        ):
            macros[name] = Macro(count, default, body)
        pieces += [text[position:start], "%\n" * text.count("\n", start, end)]
        position = end
    text = re.sub(r"\\input[ \t]+([\w./-]+)", r"\\input{\1}", "".join([*pieces, text[position:]]))
    # \cites[a]{x}[b]{y} takes any number of arguments, so they are gathered into one.
    text = re.sub(r"(\\\w*cites)((?:\([^()]*\))*(?:(?:\[[^\[\]]*\]){0,2}\{[^{}]*\})+)", _gathered, text)
    return text, LatexWalker(text, latex_context=_Context(macros), tolerant_parsing=True).get_latex_nodes()[0]


def _gathered(found: re.Match[str]) -> str:
    return f"{found[1]}{{{','.join(re.findall(r'[{]([^{}]*)[}]', found[2]))}}}"


class _Context:
    """Tells the parser each command's arguments."""

    def __init__(self, macros: dict[str, Macro]) -> None:
        self._macros = macros

    def get_macro_spec(self, name: str) -> Any:
        from pylatexenc.macrospec import MacroSpec

        if macro := self._macros.get(name):
            return MacroSpec(name, "{" * macro.arity if macro.default is None else "[" + "{" * (macro.arity - 1))
        return MacroSpec(name, "*[[{" if commands.CITE.fullmatch(name) else commands.ARGUMENTS.get(name, ""))

    def get_environment_spec(self, name: str) -> Any:
        from pylatexenc.macrospec import EnvironmentSpec

        return EnvironmentSpec(name, commands.ENVIRONMENT_ARGUMENTS.get(name.rstrip("*"), "["))

    def test_for_specials(self, *_: Any, **__: Any) -> None:
        return None


def arguments(node: Any) -> list[Any]:
    """A command's arguments, with None for an optional one that is absent."""
    return list(node.nodeargd.argnlist) if node.nodeargd else []


def source_of(argument: Any) -> str:
    """An argument as it is written, without its braces."""
    written = "" if argument is None else str(argument.latex_verbatim())
    return written[1:-1] if hasattr(argument, "delimiters") else written
