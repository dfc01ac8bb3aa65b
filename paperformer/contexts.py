"""Citation contexts: citing sentences, each with the passage that it points at."""

from collections.abc import Sequence

from citectx import limits
from citectx.library.graph import cited_by, citing, mentions
from citectx.library.library import Library
from citectx.paper import Paper
from citectx.retrieval.contexts import contextualize_many
from citectx.retrieval.learned.ranker import LearnedRanker, bundled_weights
from paperformer.data.records import LAST_EARLY_AGE, Context

MOST_CONTEXTS = 12  # of each kind; more would not fit any budget


def passages_for(sentences: Sequence[str], cited: Paper) -> list[str]:
    """The best passage for each sentence, or "". The ranker uses no encoder: it is quick, and the same offline."""
    texts = [sentence[: limits.CITATION_CHARACTERS].strip() or "-" for sentence in sentences]
    return [
        found[0].text if found else ""
        for found in contextualize_many(texts, cited, 1, LearnedRanker(bundled_weights(False)))
    ]


def contexts_in(library: Library, paper: Paper, with_incoming: bool) -> tuple[list[Context], list[str]]:
    """The paper's contexts among the library's papers, and notes on what was left out."""
    found, notes = [], []
    for card, reference in cited_by(paper, library):
        if cited := library.entry(card).paper:
            sentences = [mention.citation for mention in mentions(paper, reference)]
            found += [
                Context("outgoing", *pair, str(card.path))
                for pair in zip(sentences, passages_for(sentences, cited), strict=True)
            ]
    order = {sentence.text: number for number, sentence in enumerate(paper.sentences)}
    found = sorted(found, key=lambda context: order[context.sentence])[:MOST_CONTEXTS]
    incoming = list(citing(paper, library)) if with_incoming else []
    early = [
        (card, each.citation)
        for card, each in incoming
        if card.year and paper.year and card.year - paper.year <= LAST_EARLY_AGE
    ]
    if len(early) < len(incoming):
        notes.append(
            f"{len(incoming) - len(early)} citing sentences were left out: their papers are later than "
            f"age {LAST_EARLY_AGE}, or a year is unknown."
        )
    passages = passages_for([sentence for _, sentence in early[:MOST_CONTEXTS]], paper)
    return found + [
        Context("incoming", sentence, passage, str(card.path))
        for (card, sentence), passage in zip(early, passages, strict=False)
    ], notes
