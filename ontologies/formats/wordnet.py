"""WordNet through nltk, from `nltk_data` or a plain folder of its database files. Nothing is downloaded."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ontologies.errors import OntologyError
from ontologies.labels import Concept, Label

_LEXICOGRAPHER_FILES = 45


def locate(folder: Path | None = None) -> Path:
    """WordNet's folder or zip file: in the given folder, or else where nltk and Linux distributions put it."""
    listed = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), os.environ.get("WNSEARCHDIR", "")]
    usual = [Path.home(), Path(sys.prefix), Path(os.environ.get("APPDATA", "/usr/share")), Path("/usr/local/share")]
    roots = [*map(Path, filter(None, listed)), *(root / "nltk_data" for root in usual), Path("/usr/share/wordnet")]
    for root in [folder] if folder else roots:
        for place in (root, root / "dict", root / "wordnet", root / "corpora" / "wordnet"):
            if (place / "data.noun").is_file():
                return place
            if place.name == "wordnet" and place.with_suffix(".zip").is_file():
                return place.with_suffix(".zip")
    if folder:
        raise OntologyError(f"{folder} is a folder without WordNet's data.noun. Give an ontology file instead.")
    raise OntologyError("WordNet is not installed. Run `python -m nltk.downloader wordnet`, or give its folder.")


def read(path: Path) -> Iterator[Concept]:
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        """Does without the two files that Debian's WordNet lacks. Neither holds synonyms."""

        def open(self, file: str) -> Any:
            if file == "lexnames":
                return io.StringIO("".join(f"{number} file.{number} 0\n" for number in range(_LEXICOGRAPHER_FILES)))
            return super().open(file)

        def map_wn(self, version: str = "wordnet") -> None:
            return None

    path = path.resolve()
    nltk.data.path.append(str(path if path.is_dir() else path.parent))  # nltk reads only from folders listed there
    try:
        with warnings.catch_warnings(action="ignore"):
            reader = Reader(str(path) if path.is_dir() else nltk.data.ZipFilePathPointer(str(path), "wordnet/"), None)
        for synset in reader.all_synsets():
            yield [Label(name.replace("_", " ")) for name in synset.lemma_names()]
    finally:
        nltk.data.path.pop()
