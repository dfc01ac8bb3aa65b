"""Learning word vectors from papers."""

from collections import Counter
from collections.abc import Callable, Iterable
from sys import intern
from zlib import crc32

from citectx.errors import InputError
from citectx.paper import Paper
from citectx.retrieval.vectors import WordVectors, unit
from citectx.text.markers import strip_markers
from citectx.text.words import term, words


def train_vectors(
    papers: Iterable[Paper],
    dimensions: int = 100,
    epochs: int = 5,
    min_count: int = 5,
    seed: int = 0,
    workers: int = 1,
    on_epoch: Callable[[], None] | None = None,
) -> WordVectors:
    """Skip-gram vectors (Mikolov et al. 2013) of the papers' terms. One worker gives the same vectors every time."""
    if min(dimensions, epochs, min_count, workers) < 1:
        raise InputError("dimensions, epochs, min_count and workers must each be at least 1.")
    forms: Counter[str] = Counter()
    corpus = []
    for paper in papers:
        for sentence in paper.sentences:
            kept = [word for word in words(strip_markers(sentence.text)) if term(word) and not word.isdigit()]
            forms.update(kept)
            corpus.append([intern(term(word)) for word in kept])
    commonest_form = {term(word): word for word, _ in reversed(forms.most_common())}

    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    class Progress(CallbackAny2Vec):
        def on_epoch_end(self, model: Word2Vec) -> None:
            if on_epoch:
                on_epoch()

    model = Word2Vec(
        vector_size=dimensions,
        sg=1,
        min_count=min_count,
        seed=seed,
        workers=workers,
        hashfxn=lambda text: crc32(text.encode()),
    )
    model.build_vocab(corpus)
    if len(model.wv) < 2:
        raise InputError(f"Too few words occur {min_count} times or more. Add papers, or lower the minimum count.")
    model.train(corpus, total_examples=len(corpus), epochs=epochs, callbacks=[Progress()])
    # Skip-gram vectors share a common direction. Without it, unrelated words have a cosine near 0.
    matrix = unit(model.wv.vectors)
    return WordVectors([commonest_form[key] for key in model.wv.index_to_key], matrix - matrix.mean(axis=0))
