"""Looking ahead: a beam search over what a sheet could become."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from referee.players.opponent.goal import Goal
from referee.players.opponent.web import SenseTerms, Web

_BEST_TERMS = 4
_BEST_WHOLES = 2
_WORDS_IN_MIND = 7  # Of a long sheet, only the most promising words are worked on.
# Extra costs, in turns. Tables dispute abstract words, and above all a Sundering into anything but plain parts.
_MAKING_ABSTRACT = 0.5
_LOOSE_SUNDERING = 4.0
_ADVANCED = {"Comet": 0.15, "Inversion": 0.3, "Transmutation": 1.0}


class Step(NamedTuple):
    """An operation on keys. `uses` and `makes` are sorted, so that one move has one form."""

    operation: str
    uses: tuple[str, ...]
    makes: tuple[str, ...]


@dataclass(frozen=True)
class Foresight:
    depth: int
    width: int


@dataclass(frozen=True)
class Route:
    steps: tuple[Step, ...]
    sheet: tuple[str, ...]
    cost: float
    distance: float

    @property
    def outlook(self) -> float:
        return self.cost + 1.2 * self.distance


@dataclass
class Terrain:
    """What a search must respect. `takeable` gives the cost of taking each word: below 0 if it hurts a rival."""

    web: Web
    goal: Goal
    own_senses: Mapping[str, Sequence[SenseTerms]]  # For words on the sheet, which the web may lack.
    advanced: tuple[str, ...]
    takeable: Mapping[str, float]
    pooled: int
    barred_words: set[str]
    barred_steps: set[Step] = field(default_factory=set)


def best_routes(terrain: Terrain, sheet: Sequence[str], foresight: Foresight) -> list[Route]:
    """Best first. The search stops at the first depth that reaches a constellation."""
    beam = [Route((), tuple(sorted(sheet)), 0, 0)]
    seen = {beam[0].sheet}
    for _ in range(foresight.depth):
        grown = [_follow(terrain, route, step) for route in beam for step in _steps(terrain, route)]
        fresh: list[Route] = []
        for route in sorted(grown, key=lambda route: (route.outlook, route.steps)):
            if route.sheet not in seen and len(fresh) < foresight.width:
                seen.add(route.sheet)
                fresh.append(route)
        if not fresh:
            break
        beam = fresh
        if not beam[0].distance:
            break
    return [route for route in beam if route.steps]


def _follow(terrain: Terrain, route: Route, step: Step) -> Route:
    gained = step.makes or step.uses
    sheet = tuple(sorted([*(word for word in route.sheet if word not in step.uses), *gained]))
    cost = 1 + _MAKING_ABSTRACT * sum(
        word not in terrain.web.concrete and not terrain.goal.is_star(word) for word in step.makes
    )
    if step.operation == "Sundering" and not terrain.web.holds_both(*step.uses, *step.makes):
        cost += _LOOSE_SUNDERING
    cost += _ADVANCED.get(step.operation, 0)
    for word in step.uses:
        if word not in route.sheet:  # Another's word may be gone, or guarded, by a later turn.
            cost += max(terrain.takeable[word], 0) + 0.8 if route.steps else terrain.takeable[word]
    return Route((*route.steps, step), sheet, route.cost + cost, terrain.goal.distance(sheet, terrain.pooled))


def _steps(terrain: Terrain, route: Route) -> Iterator[Step]:
    return (step for step in _conceivable(terrain, route) if step not in terrain.barred_steps)


def _conceivable(terrain: Terrain, route: Route) -> Iterator[Step]:
    goal, web = terrain.goal, terrain.web
    held = goal.held(route.sheet) | terrain.pooled
    spent = {step.operation for step in route.steps}
    advanced = [name for name in terrain.advanced if name not in spent]
    gone = {word for step in route.steps for word in step.uses}
    theirs = [word for word in terrain.takeable if word not in gone]

    def best(words: Sequence[str] | set[str], most: int) -> list[str]:
        return sorted(words, key=lambda word: (goal.promise(word, held), -web.mentions[word], word))[:most]

    def new(words: Sequence[str] | set[str]) -> list[str]:
        return [word for word in words if word not in route.sheet and word not in terrain.barred_words]

    mine = best(route.sheet, _WORDS_IN_MIND)
    for word in mine:
        for sense in terrain.own_senses.get(word) or web.senses.get(word, ()):
            for pair in combinations(sorted(best(new(sense.terms), _BEST_TERMS)), 2):
                yield Step("Sundering", (word,), pair)
            for name, options in (("Inversion", sense.opposites), ("Transmutation", sense.scaled)):
                yield from (Step(name, (word,), (into,)) for into in new(options) if name in advanced)
    for first, second in (*combinations(mine, 2), *((own, other) for own in mine for other in theirs)):
        shared = new(web.wholes.get(first, set()) & web.wholes.get(second, set()))
        for whole in best([whole for whole in shared if web.holds_both(whole, first, second)], _BEST_WHOLES):
            yield Step("Absorption", tuple(sorted((first, second))), (whole,))
    if "Comet" in advanced:
        yield from (Step("Comet", (word,), ()) for word in theirs)
