"""From a line in plain words to the move that it asks about."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from referee.judge.questions import Operation
from referee.judge.speech.network import ROLES, TOKEN, Heard, IsListed, hear

_MOST_TOKENS = 70
_MOST_TERMS = 12
_LEAST_LIKELY = -3.5  # In log-chance. Below it, the line is not understood.
_SURELY_PLAYED = 0.9
_SHAPES: dict[str, tuple[tuple[Operation, ...], range]] = {
    "part": (("sunder",), range(1, _MOST_TERMS)),
    "sunder": (("sunder",), range(1, _MOST_TERMS)),
    "absorb": (("absorb",), range(2, 3)),
    "constellation": (("constellation",), range(3, _MOST_TERMS)),
    "invert": (("invert",), range(1, 2)),
    "transmute": (("transmute",), range(1, 2)),
    "change": (("invert", "transmute"), range(1, 2)),
    "fit": (("fit",), range(1)),
}
_DOUBTS = re.compile(r"\?|\b(?:not|never|refuse|(?:do|did|wo|would|ca)n['’]?t)\b", re.I)
_DECLARES = re.compile(r"\b(?:declar\w+|win|claim\w*|constellation)\b", re.I)


@dataclass(frozen=True)
class Spoken:
    """What a line says. It has two `operations` if it turns one word into one, and does not say how.

    `word` and `terms` are as in a `Question`. A line that `asks` wants a ruling, where another may be a move.
    """

    operations: tuple[Operation, ...]
    word: str
    terms: tuple[str, ...] = ()
    space: str | None = None
    asks: bool = True


class _Tally(NamedTuple):
    """How many words, terms and Spaces a marking has begun, and the role of its last token."""

    words: int = 0
    terms: int = 0
    spaces: int = 0
    last: str = ""


def read_speech(line: str, is_listed: IsListed) -> Spoken | None:
    """None if the line says nothing that the referee can rule on."""
    tokens = list(TOKEN.finditer(line))
    if not 1 < len(tokens) <= _MOST_TOKENS:
        return None
    heard = hear([token[0] for token in tokens], is_listed)
    readings = [
        (likelihood + heard.kinds[kind], kind, roles)
        for tally, (likelihood, roles) in _markings(heard, [token[0] for token in tokens]).items()
        for kind, (_, counts) in _SHAPES.items()
        if tally.words == 1 and tally.terms in counts
    ]
    likelihood, kind, roles = max(readings, default=(_LEAST_LIKELY, "none", ""))
    if likelihood <= _LEAST_LIKELY or heard.kinds["none"] > heard.kinds[kind]:
        return None
    (word,), terms, spaces = (
        [line[tokens[run.start()].start() : tokens[run.end() - 1].end()] for run in re.finditer(pattern, roles)]
        for pattern in ("wW*", "tT*", "sS*")
    )
    is_whole = {"part": False, "fit": False, "sunder": len(terms) == 2, "constellation": _DECLARES.search(line)}
    is_played = is_whole.get(kind, True) and heard.plays > _SURELY_PLAYED and not _DOUBTS.search(line)
    return Spoken(_SHAPES[kind][0], word, tuple(terms), next(iter(spaces), None), asks=not is_played)


def _markings(heard: Heard, tokens: list[str]) -> dict[_Tally, tuple[float, str]]:
    """For each tally, the likeliest marking of the line, with a letter or a dot for the role of each token."""
    best = {_Tally(): (0.0, "")}
    for token, chances in zip(tokens, heard.roles, strict=True):
        roles = [
            role
            for role in ROLES
            if not role or (chances[role] > 2 * _LEAST_LIKELY and (token[0].isalnum() or role.isupper()))
        ]
        grown: dict[_Tally, tuple[float, str]] = {}
        for tally, (likelihood, marking) in best.items():
            for role in (role for role in roles if not role.isupper() or role.lower() == tally.last):
                new = _Tally(
                    tally.words + (role == "w"), tally.terms + (role == "t"), tally.spaces + (role == "s"), role.lower()
                )
                if new.words < 2 and new.spaces < 2 and new.terms < _MOST_TERMS:
                    candidate = (likelihood + chances[role], marking + (role or "."))
                    grown[new] = max(grown.get(new, candidate), candidate)
        best = grown
    return best
