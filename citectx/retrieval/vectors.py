"""Word vectors, looked up by term."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citectx.errors import InputError
from citectx.files import PathLike, atomic
from citectx.text.words import term

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "data" / "vectors.npz"

Floats = NDArray[np.float32]


def unit(matrix: Floats) -> Floats:
    """The rows at length 1. A row of zeros stays one."""
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), np.float32(1e-12))


class WordVectors:
    """Unit vectors of terms. The forms of one word (`cell`, `Cells`) share the mean of their vectors.

    >>> WordVectors(["tumours", "tumour", "the"], [[1, 0], [0, 1], [1, 1]]).terms
    ['tumour']
    """

    def __init__(self, words: Sequence[str], matrix: ArrayLike) -> None:
        given = np.asarray(matrix, dtype=np.float32)
        if given.ndim != 2 or len(given) != len(words) or not np.isfinite(given).all():
            raise InputError("Word vectors need one row of finite numbers for each word.")
        self._rows: dict[str, int] = {}
        self.words: list[str] = []
        """One written form of each term."""
        rows = np.full(len(words), -1)
        for number, word in enumerate(words):
            if word.isalnum() and (key := term(word)):
                rows[number] = self._rows.setdefault(key, len(self._rows))
                if len(self._rows) > len(self.words):
                    self.words.append(word)
        summed = np.zeros((len(self._rows), given.shape[1]), np.float32)
        if len(self._rows) == len(words):
            summed = given
        else:
            np.add.at(summed, rows[rows >= 0], unit(given[rows >= 0]))
        self.matrix = unit(summed)

    @property
    def terms(self) -> list[str]:
        return list(self._rows)

    def rows(self, terms: Iterable[str]) -> NDArray[np.int64]:
        """The row of each term in `matrix`, or -1."""
        return np.fromiter(map(self._rows.get, terms, repeat(-1)), np.int64)

    def lookup(self, terms: Iterable[str]) -> Floats:
        """The vector of each term, with zeros for a term that has none."""
        rows = self.rows(terms)
        return self.matrix[rows] * (rows >= 0)[:, None] if len(self.matrix) else np.zeros((len(rows), 1), np.float32)

    def coverage(self, terms: Iterable[str]) -> float:
        """The share of the terms that have a vector."""
        rows = self.rows(terms)
        return float((rows >= 0).mean()) if len(rows) else 0.0

    def rarity(self, terms: Iterable[str]) -> NDArray[np.float64]:
        """From about 0.3 for the commonest term to 1 for one without a vector. Vector files list common words first."""
        rows = self.rows(terms)
        return np.where(rows < 0, 1.0, np.log(np.maximum(rows, 0) + 20) / np.log(len(self.words) + 20))

    def threshold(self, deviations: float) -> float:
        """τ: the mean cosine of random word pairs, plus so many standard deviations."""
        mean, deviation = self._pair_statistics
        return min(1.0, mean + deviations * deviation)

    @cached_property
    def _pair_statistics(self) -> tuple[float, float]:
        # Over all pairs of rows of E, Σ cos = |Σ e|² and Σ cos² = |EᵀE|², less 1 for each row paired with itself.
        sample = self.matrix[:: len(self.matrix) // 10_000 + 1].astype(np.float64)
        pairs, own = max(1, len(sample) * (len(sample) - 1)), np.square(sample).sum()
        mean = (np.square(sample.sum(axis=0)).sum() - own) / pairs
        square = (np.square(sample.T @ sample).sum() - own) / pairs
        return float(mean), float(np.sqrt(max(0.0, square - mean**2)))

    def save(self, path: PathLike) -> None:
        """Write word2vec text for a name that ends in .txt or .vec, and else citectx's compact format."""
        with atomic(path) as scratch, scratch.open("wb") as file:
            if Path(path).suffix.lower() in (".txt", ".vec"):
                file.write(f"{len(self.words)} {self.matrix.shape[1]}\n".encode())
                for word, row in zip(self.words, self.matrix, strict=True):
                    file.write(f"{word} {' '.join(f'{value:.5f}' for value in row)}\n".encode())
            else:
                # Only directions matter, so each row is scaled to fill a signed byte.
                peaks = np.maximum(np.abs(self.matrix).max(axis=1, keepdims=True), 1e-12)
                np.savez(
                    file,
                    version=FORMAT_VERSION,
                    words=np.frombuffer("\n".join(self.words).encode(), np.uint8),
                    matrix=np.round(127 * self.matrix / peaks).astype(np.int8),
                )


def read_compact(path: Path) -> WordVectors:
    """Vectors in the format that `WordVectors.save` writes."""
    try:
        with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as stored:
            version, words, matrix = int(stored["version"]), stored["words"].tobytes().decode(), stored["matrix"]
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} is an archive, but not citectx's vectors. Unpack it, or train them again.") from error
    if version > FORMAT_VERSION:
        raise InputError(f"{path} has format version {version}, which needs a newer citectx.")
    return WordVectors(words.split("\n"), matrix)


@cache
def default_vectors() -> WordVectors:
    return read_compact(BUNDLED)
