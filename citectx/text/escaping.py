"""Users' text as plain text in other languages."""

import re

_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",
        "]": "{]}",
    }
)


def markdown(text: str) -> str:
    """Safe within a line, for CommonMark and for pandoc's extensions."""
    return re.sub(r"[\\`*_{}\[\]<>|#@$^~&]|!(?=\[)|^[-+:]|(?<=^\d)[.)](?!\d)", r"\\\g<0>", " ".join(text.split()))


def latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def terminal(text: str) -> str:
    """Without the control characters that would steer a terminal."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)
