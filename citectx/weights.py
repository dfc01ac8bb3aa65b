"""Learned weights as small JSON files, each with its kind and format version."""

import json
from collections.abc import Mapping
from typing import Any

from citectx.errors import InputError
from citectx.files import PathLike, read_text, write_text


def save_weights(path: PathLike, kind: str, version: int, values: Mapping[str, Any]) -> None:
    write_text(path, json.dumps({"format": kind, "version": version, **values}, indent=1) + "\n")


def load_weights(path: PathLike, kind: str, version: int) -> dict[str, Any]:
    """The values of a file of this kind, in this version or an earlier one."""
    try:
        values = json.loads(read_text(path))
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not JSON, so it holds no {kind}.") from error
    if not isinstance(values, dict) or values.pop("format", None) != kind or not isinstance(values.get("version"), int):
        raise InputError(f"{path} holds no {kind}.")
    if values.pop("version") > version:
        raise InputError(f"{path} was written by a newer citectx. Upgrade to read it.")
    return values
