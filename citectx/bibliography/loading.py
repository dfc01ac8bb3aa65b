"""A bibliography file of any format."""

import json
import re
from typing import Any

from citectx.bibliography.bibtex import read_bibtex
from citectx.bibliography.csl import read_csl
from citectx.bibliography.entries import Bibliography
from citectx.bibliography.ris import RIS_START, WOS_START, read_ris
from citectx.errors import InputError

BIBTEX_START = re.compile(r"^[ \t]*@\w{2,30}\s{0,5}[{(]", re.MULTILINE)


def parse_bibliography(text: str, name: str) -> Bibliography:
    if text.lstrip().startswith(("[", "{")):
        return read_csl(parse_json(text, name), name)
    if RIS_START.search(text) or (WOS_START.search(text) and "\nER" in text):
        return read_ris(text, name)
    if BIBTEX_START.search(text) or not re.sub(r"%.*", "", text).strip():
        return read_bibtex(text, name)
    raise InputError(f"{name} is not a bibliography in BibTeX, RIS or CSL-JSON.")


def parse_json(text: str, name: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = "it has several values, as JSON Lines do" if error.msg == "Extra data" else error.msg
        raise InputError(f"{name} is not valid JSON at line {error.lineno}: {cause}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name} is nested too deeply, or holds a number too long, to be read as JSON.") from error
