"""Word vectors from a user's file: word2vec, GloVe, fastText or citectx's own."""

import bz2
import gzip
import logging
import re
import tempfile
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any

from citectx import limits
from citectx.errors import InputError
from citectx.files import PathLike, existing_file, wide_encoding
from citectx.retrieval.vectors import WordVectors, read_compact

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_HEADER = re.compile(rb"\d+ \d+\s*\n")
_TEXT_ROW = re.compile(rb"\S+(?: [-+]?[\d.]+(?:[eE][-+]?\d+)?)+ *\r?(?:\n|$)")

log = logging.getLogger("citectx")


def load_vectors(path: PathLike) -> WordVectors:
    """The vectors in a file, whose format is told by its content. Text formats may be gzipped."""
    file = existing_file(path).resolve()
    status = file.stat()
    return _load(file, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2)
def _load(file: Path, _version: tuple[int, int]) -> WordVectors:
    try:
        with file.open("rb") as stream:
            magic = stream.read(4)
        if magic.startswith(b"PK\x03"):
            return read_compact(file)
        if magic.startswith(b"\x80"):
            raise InputError(f"{file} is a pickle, which can run code. Export it with gensim's save_word2vec_format.")
        keyed = _fasttext(file) if magic == _FASTTEXT_MAGIC else _word2vec(file, magic)
    except InputError:
        raise
    except (OSError, ValueError, EOFError, IndexError, MemoryError, AssertionError, zlib.error) as error:
        raise InputError(f"{file} cannot be read as word2vec, GloVe or fastText vectors: {error}") from error
    words = [word or "" for word in keyed.index_to_key]
    if len(words) >= limits.VECTOR_WORDS:
        log.warning("Only the first %s words of %s are used.", f"{limits.VECTOR_WORDS:,}", file)
    vectors = WordVectors(words[: limits.VECTOR_WORDS], keyed.vectors[: limits.VECTOR_WORDS])
    if not vectors.words:
        raise InputError(f"{file} has no vectors of single words.")
    return vectors


def _fasttext(file: Path) -> Any:
    from gensim.models.fasttext import load_facebook_vectors

    return load_facebook_vectors(str(file))


def _word2vec(file: Path, magic: bytes) -> Any:
    from gensim.models import KeyedVectors

    opener: Any = gzip.open if magic.startswith(b"\x1f\x8b") else bz2.open if magic.startswith(b"BZh") else open
    with opener(file, "rb") as stream:
        head = stream.read(1 << 16)
    header = _HEADER.match(head)
    is_binary = header is not None and not _TEXT_ROW.match(head.replace(b"\t", b" "), header.end())
    # gensim goes by the extension and wants clean UTF-8, so it gets a plain copy.
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "vectors")
        if is_binary and opener is open and file.suffix.lower() not in (".gz", ".bz2"):
            plain = file
        elif is_binary:
            with opener(file, "rb") as source, plain.open("wb") as target:
                target.writelines(iter(lambda: source.read(1 << 20), b""))
        else:
            with opener(file, "rt", encoding=wide_encoding(head) or "utf-8-sig", errors="replace") as source:
                _copy_rows(source, plain, file)
        return KeyedVectors.load_word2vec_format(
            str(plain), binary=is_binary, no_header=not is_binary, limit=limits.VECTOR_WORDS, unicode_errors="replace"
        )


def _copy_rows(lines: Any, target: Path, name: Path) -> None:
    """Text vectors without header, blank lines or repeated words, with every row checked for its length."""
    width, promised, rows = 0, 0, 0
    seen: set[str] = set()
    with target.open("w", encoding="utf-8") as plain:
        for number, line in enumerate(lines, 1):
            if not (fields := line.replace("\t", " ").strip(" \n").split(" "))[0]:
                continue
            fields = [*filter(None, fields)]
            if not width and len(fields) == 2 and all(map(str.isdigit, fields)):
                promised, width = map(int, fields)
                continue
            width, rows = width or len(fields) - 1, rows + 1
            if len(fields) <= width or not re.fullmatch(r"[-+]?[\d.]+(?:[eE][-+]?\d+)?", fields[-width]):
                raise InputError(
                    f"{name}, line {number}: expected a word and its vector, as word2vec or GloVe write them."
                )
            if (word := "_".join(fields[:-width])) not in seen:
                seen.add(word)
                plain.write(f"{word} {' '.join(fields[-width:])}\n")
            if len(seen) >= limits.VECTOR_WORDS:
                return
    if rows < max(promised, 1):
        raise InputError(f"{name} is cut off: it has {rows} vectors, and its header promises {promised}.")
