"""Who and what a scene mentions, and its mood."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from referee import paths
from referee.knowledge.cross_encoder import CROSS_ENCODER, Numbers
from referee.knowledge.sentences import Span
from referee.knowledge.torch_models import LOADING, loading

if TYPE_CHECKING:
    from referee.knowledge.mention_network import MentionNetwork

ADAPTER = paths.DATA / "weights" / "mentions.safetensors"
# What the network says of each word. data/mentions/README.md gives the meanings.
QUESTIONS = {
    "sort": ("nothing", "person", "thing", "town", "spot", "there"),
    "begins": ("no", "yes"),
    "name": ("no", "yes"),
    "presence": ("here", "left", "away", "dead"),
    "sex": ("x", "f", "m", "many"),
    "age": ("adult", "child", "old"),
    "tie": ("other", "close"),
    "kind": ("thing", "food", "fixture", "mark", "animal", "sense"),
    "state": ("seen", "hidden", "absent"),
    "lead": ("no", "yes"),
    "deed": ("no", "first", "further", "last"),
    "mood": ("plain", "grave", "tender", "tense", "light"),
}
TRAITS = {"person": ("presence", "sex", "age", "tie"), "thing": ("kind", "state")}
_WORD = re.compile(r"['’]s\b|\w+(?:(?:-|['’](?!s\b))\w+)*|\S")
_WORDS_A_READING = 200
_LEADS = 0.6
_IS_THE_DEED = 0.3
_LONGEST_DEED = 13
_MOST_WORDS = 1000  # Of a longer scene, the rest is not read.


@dataclass(frozen=True)
class Mention:
    """Some words of a scene. `certainty` is that they are a whole one of their `sort`. `chances` are of traits."""

    sort: str
    text: str
    span: Span
    name: str
    certainty: float
    chances: dict[str, float]

    def best(self, question: str) -> str:
        return max(QUESTIONS[question], key=self.chances.__getitem__)


@dataclass(frozen=True)
class Mentions:
    """What was found in one scene. `moods` has the chance of each.

    `lead` is a word for its main person, and `deed` is what they do, from the verb on.
    """

    found: tuple[Mention, ...]
    moods: dict[str, float]
    lead: Span | None
    deed: Span | None


def word_spans(text: str) -> list[Span]:
    return [found.span() for found in _WORD.finditer(text)]


@lru_cache(maxsize=1024)
def mentions_in(text: str) -> Mentions:
    """Read a scene that is not empty. Raises Unavailable."""
    words = word_spans(text)[:_MOST_WORDS]
    runs = [_chances(text, words[at : at + _WORDS_A_READING]) for at in range(0, len(words), _WORDS_A_READING)]
    return _gather(text, words, {question: np.concatenate([run[question] for run in runs]) for question in QUESTIONS})


def _gather(text: str, words: Sequence[Span], chances: dict[str, Numbers]) -> Mentions:
    """From the chances for each word, the mentions."""
    found: list[Mention] = []
    for sort, first, end in _runs(chances):
        of_sort, after = chances["sort"][:, QUESTIONS["sort"].index(sort)], slice(end, end + 1)
        runs_on = (of_sort[after] * chances["begins"][after, 0]).sum()
        certainty = float(min(of_sort[first:end].min(), chances["begins"][first, 1], 1 - runs_on))
        own: dict[str, float] = {}
        for question in TRAITS.get(sort, ()):
            own |= zip(QUESTIONS[question], chances[question][first:end].mean(0).tolist(), strict=True)
        names = [text[slice(*words[at])] for at in range(first, end) if chances["name"][at, 1] > 0.5]
        names = [name for name in names if name != "."]
        span = (words[first][0], words[end - 1][1])
        if sort == "person" and found and _goes_before_a_name(found[-1], text, span, names):
            role = found.pop()
            span, certainty = (role.span[0], span[1]), float(of_sort[first:end].min())
        found.append(Mention(sort, text[slice(*span)], span, " ".join(names), certainty, own))
    moods = dict(zip(QUESTIONS["mood"], chances["mood"].mean(0).tolist(), strict=True))
    lead = int(chances["lead"][:, 1].argmax())
    return Mentions(
        tuple(found), moods, words[lead] if chances["lead"][lead, 1] > _LEADS else None, _deed(words, chances["deed"])
    )


def _goes_before_a_name(mention: Mention, text: str, span: Span, names: list[str]) -> bool:
    """As "my father" does in "my father, Armando,"."""
    is_set_off = text[mention.span[1] : span[0]] == ", " and text[span[1] :].startswith(",")
    return mention.sort == "person" and not mention.name and is_set_off and text[slice(*span)] == " ".join(names)


def _deed(words: Sequence[Span], chances: Numbers) -> Span | None:
    """Several deeds may share the chance, so the likeliest verb is taken, and then the likeliest end for it."""
    first = int(chances[:, 1].argmax())
    inside = chances[first + 1 : first + _LONGEST_DEED, 2:]
    if chances[first, 1] < _IS_THE_DEED or not len(inside):
        return None
    is_last = inside[:, 1] / inside.sum(1)
    is_reached = np.cumprod(np.concatenate([[1], 1 - is_last[:-1]])) * np.minimum(
        1, 2 * inside.sum(1) / chances[first, 1]
    )
    ends = is_reached * is_last
    return (words[first][0], words[first + 1 + int(ends.argmax())][1]) if ends.max() > _IS_THE_DEED else None


def untrained_network() -> "MentionNetwork":
    """Raises Unavailable."""
    with loading(CROSS_ENCODER) as folder:
        from referee.knowledge.mention_network import MentionNetwork

        return MentionNetwork(folder, QUESTIONS)


def _runs(chances: dict[str, Numbers]) -> Iterator[tuple[str, int, int]]:
    """The sort, the first word and the end of each mention."""
    sorts, first = [*chances["sort"].argmax(1), 0], 0
    for at in range(1, len(sorts)):
        if sorts[at] != sorts[first] or (sorts[at] and chances["begins"][at, 1] > 0.5):
            if sorts[first]:
                yield QUESTIONS["sort"][sorts[first]], first, at
            first = at


def _chances(text: str, words: Sequence[Span]) -> dict[str, Numbers]:
    shift = words[0][0]
    with LOADING:
        logits = _network()([text[shift : words[-1][1]]], [[(start - shift, end - shift) for start, end in words]])
    return {question: own.softmax(1).numpy() for question, own in logits.items()}


@cache
def _network() -> "MentionNetwork":
    network = untrained_network()
    network.load_adapter(ADAPTER)
    return network.requires_grad_(False)
