"""Whether any of our parsers takes time that grows faster than its input: python -m benchmarks.growth"""

import random
import time
from collections.abc import Callable
from contextlib import suppress

from citectx.bibliography.file_fields import file_paths
from citectx.bibliography.printed_entry import parse_entry
from citectx.bibliography.printed_list import PrintedLine, parse_list
from citectx.errors import InputError
from citectx.readers.assembly import assemble
from citectx.readers.plain import read_plain
from citectx.text.abbreviations import defined_abbreviations
from citectx.text.clauses import own_clause
from citectx.text.markers import strip_markers
from citectx.text.quantities import quantities
from citectx.text.sentences import split_sentences

PARSERS: dict[str, Callable[[str], object]] = {
    "markers": strip_markers,
    "clauses": lambda text: own_clause(f"{text} [1]", "[1]"),
    "sentences": split_sentences,
    "abbreviations": lambda text: [*defined_abbreviations(text)],
    "quantities": quantities,
    "reference entries": parse_entry,
    "reference lists": lambda text: parse_list([*map(PrintedLine, text.split("\n"))]),
    "file fields": file_paths,
    "plain text": lambda text: assemble(read_plain(text, "a.txt"), "a.txt"),
}
PIECES = [
    *'aA1 .,;:-–()[]{}<>@\\"“”¹%$#&/\n',
    *(
        "Roe ",
        "Roe, J. ",
        "van ",
        " and ",
        " et al. ",
        "2001",
        "(2001)",
        "[1]",
        "[@a]",
        "1. ",
        "\n\n",
        "References\n",
        "10.1000/",
        "AB",
    ),
    *(
        "\\cite{a}",
        "\\section{",
        "\\begin{document}",
        "\\input{",
        "@misc{a,",
        "TY  - ",
        "---\n",
        "<article>",
        '{"body_text":',
        " to ",
        "5%",
    ),
]
CHARACTERS = 10_000
FASTER_THAN_INPUT = 9  # times the time, for four times the input
TRIALS = 150


def seconds(parser: Callable[[str], object], unit: str, characters: int) -> float:
    text, start = unit * (characters // len(unit)), time.process_time()
    with suppress(InputError):
        parser(text)
    return time.process_time() - start


def main() -> None:
    rng = random.Random(0)
    units = [*PIECES, *("".join(rng.choices(PIECES, k=rng.randint(2, 3))) for _ in range(TRIALS))]
    for name, parser in PARSERS.items():
        suspects = (unit for unit in units if seconds(parser, unit, CHARACTERS) > 0.012)
        slow = [
            unit
            for unit in suspects
            if seconds(parser, unit, 4 * CHARACTERS) > FASTER_THAN_INPUT * seconds(parser, unit, CHARACTERS)
        ]
        print(
            f"{name}: {len(slow)} of {len(units)} repeated patterns grow faster than the input {slow[:5] or ''}",
            flush=True,
        )


if __name__ == "__main__":
    main()
