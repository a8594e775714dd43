"""Finds what a scene sets up: by meaning first, and then by asking whether the scene really shows it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from referee.errors import Unavailable
from referee.knowledge.entailment import chances_shown
from referee.players.narrator.answers import Situation, roles_in
from referee.players.narrator.casting import Cast, casts, fill
from referee.players.narrator.meaning import likely_situations
from referee.players.narrator.memory import Memory, Remembered

_WORTH_TESTING = 0.25
_MOST_TESTS = 3  # Each takes a fifth of a second.
_SHOWN = 0.5
_PLAINLY_SHOWN = 0.9  # Asked of a situation that is less likely than not.

_chances_shown = lru_cache(maxsize=256)(chances_shown)


@dataclass(frozen=True)
class OpenSituation:
    """A situation that a scene shows, with its people. `fact` says it, and `chance` is by meaning alone."""

    situation: Situation
    cast: Cast
    fact: str
    chance: float


def situations_in(scene: Remembered, memory: Memory) -> list[OpenSituation]:
    """The likeliest first. There are none if a model is missing."""
    try:
        tests = _tests(scene) if scene.text else []
        chances = _chances_shown(scene.text, tuple(test for _, test in tests))
    except Unavailable:
        return []
    best: dict[str, OpenSituation] = {}
    for (one, _), chance in sorted(zip(tests, chances, strict=True), key=lambda pair: -pair[1]):
        if chance > (_SHOWN if one.chance > 0.5 else _PLAINLY_SHOWN) and one.fact.casefold() not in memory.forgotten:
            best.setdefault(one.situation.name, one)
    return sorted(best.values(), key=lambda one: -one.chance)


def _tests(scene: Remembered) -> list[tuple[OpenSituation, str]]:
    """The statements that are most worth putting to the entailment model, which does not know that "I" has a name."""
    found = []
    for chance, situation in likely_situations(scene.text)[:_MOST_TESTS]:
        needs = situation.needs if "child" in " ".join(situation.needs) else (*situation.needs, "any age")
        for order, cast in enumerate(
            islice(casts(roles_in(situation.fact), needs, scene, {}), 2 * (chance >= _WORTH_TESTING))
        ):
            one = OpenSituation(situation, cast, fill(situation.fact, cast), chance)
            for number, test in enumerate(situation.tests):
                statement = (
                    fill(test, cast).replace(scene.teller.label, "the narrator") if scene.teller else fill(test, cast)
                )
                found.append((chance / (1 + order / 2 + number), one, statement))
    return [(one, statement) for _, one, statement in sorted(found, key=lambda entry: -entry[0])[:_MOST_TESTS]]
