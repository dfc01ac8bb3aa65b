"""Accurate citations made wrong by rule, so that their labels are model-labelled and not the annotators'."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from citectx.evaluation.datasets import Example, Topic
from citectx.retrieval.query import Query

_NUMBER = re.compile(r"(?<![\w\[.,/-])(?<!\[1, )(?!(?:19|20)\d\d\b)(\d+\.\d+|\d{2,}|\d(?= ?%))(?![\w\]]|[.,]\d|-[A-Z])")
_AUXILIARY = re.compile(r"\b(is|are|was|were|can|could|may|will|has(?= \w+e[dn]\b)|have(?= \w+e[dn]\b))\b(?! not)")
_VERBS = (
    "increase reduce decrease promote inhibit induce cause improve enhance suppress activate regulate "
    "require play lead bind"
)
_VERB = re.compile(rf"\b({'|'.join(_VERBS.split())})s\b")


def with_other_number(clause: str, rng: random.Random) -> tuple[str, str] | None:
    """The first number, and one about half or twice as large."""
    if not (found := _NUMBER.search(clause)):
        return None
    value = float(found[1]) * rng.choice([rng.uniform(0.3, 0.65), rng.uniform(1.5, 2.5)])
    value = value / 4 if value > 100 > float(found[1]) and "%" in clause else value
    return clause[
        max(0, found.start() - 8) : found.end()
    ], f"{clause[max(0, found.start() - 8) : found.start()]}{value:.{len(found[1].partition('.')[2])}f}"


def negated(clause: str, _: random.Random) -> tuple[str, str] | None:
    """A negation taken out, or one put in at the last auxiliary or listed verb."""
    if found := re.search(r"\b\w+ not\b(?! only)", clause):
        return found[0], found[0].removesuffix(" not")
    for pattern, template in ((_VERB, "does not {}"), (_AUXILIARY, "{} not")):
        for found in reversed(list(pattern.finditer(clause))):
            rest = clause[found.end() : found.end() + 8]
            return found[0] + rest, template.format(found[1]) + rest
    return None


def perturbed(topics: Sequence[Topic], change: Callable[[str, random.Random], tuple[str, str] | None]) -> list[Topic]:
    """The accurate citations whose own clause the change applies to."""
    rng = random.Random(0)

    def changed(example: Example) -> list[Example]:
        edit = change(Query.of(example.text, example.marker).clause, rng) if example.label == "supported" else None
        if not edit or edit[0] == edit[1] or example.text.count(edit[0]) != 1:
            return []
        return [replace(example, text=example.text.replace(*edit), label="questionable")]

    return [
        replace(topic, examples=tuple(new for example in topic.examples for new in changed(example)))
        for topic in topics
    ]


def swapped(topics: Sequence[Topic]) -> list[Topic]:
    """Each citation with a random other paper of the set."""
    rng = random.Random(0)
    moved: list[list[Example]] = [[] for _ in topics]
    for own, topic in enumerate(topics):
        for example in topic.examples:
            moved[(own + rng.randrange(1, len(topics))) % len(topics)].append(
                replace(example, gold=frozenset(), label="unrelated")
            )
    return [replace(topic, examples=tuple(examples)) for topic, examples in zip(topics, moved, strict=True)]
