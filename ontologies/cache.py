"""Parsed ontologies on disk, keyed by the content of their files."""

import hashlib
import json
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ontologies.ontology import Ontology

FORMAT_VERSION = 1
WORTH_CACHING_BYTES = 100_000


def default_folder() -> Path | None:
    """$CITECTX_CACHE or the user's cache folder; None where that variable says "off"."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("CITECTX_CACHE")
    return None if chosen == "off" else Path(chosen or user_cache_path("citectx")).expanduser()


def cached(source: Path, settings: str, folder: Path | None, parse: Callable[[], Ontology]) -> Ontology:
    """The stored result, or that of `parse`.

    A damaged entry is rebuilt, and a cache that cannot be written is skipped.
    """
    files = sorted(source.glob("data.*")) if source.is_dir() else [source]
    if folder is None or sum(file.stat().st_size for file in files) < WORTH_CACHING_BYTES:
        return parse()
    digest = hashlib.sha256(f"{FORMAT_VERSION} {settings}".encode())
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    entry = folder / "ontologies" / f"{digest.hexdigest()}.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        return Ontology(json.loads(entry.read_bytes())["concepts"])
    ontology = parse()
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=entry.parent, delete=False) as scratch:
            scratch.write(json.dumps({"version": FORMAT_VERSION, "concepts": ontology.concepts}))
        os.replace(scratch.name, entry)
    return ontology
