"""Looking ahead: a beam search over what a sheet could become."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from referee.players.opponent.goal import Goal
from referee.players.opponent.web import Links, Web, key_of

_BEST_TERMS = 4
_BEST_WHOLES = 2
_WORDS_THAT_MATTER = 2
_WORDS_IN_MIND = 7  # Of a long sheet, only the most promising words are worked on.
# Extra costs, in turns. Tables dispute abstract and technical words, and above all a Sundering into loose terms.
_MAKING_ABSTRACT = 1.5
_MAKING_TECHNICAL = 1.5
_LOOSE_SUNDERING = 4.0
_ADVANCED = {"Comet": 0.15, "Inversion": 1.0, "Transmutation": 2.0}


class Step(NamedTuple):
    """An operation on words of the web."""

    operation: str
    uses: tuple[str, ...]
    makes: tuple[str, ...]

    def as_spelled(self) -> "Step":
        """On sorted keys, so that one move has one form, whatever its senses."""
        return Step(self.operation, tuple(sorted(map(key_of, self.uses))), tuple(sorted(map(key_of, self.makes))))

    def undone(self) -> "Step":
        reverse = {"Sundering": "Absorption", "Absorption": "Sundering"}.get(self.operation, self.operation)
        return Step(reverse, self.makes, self.uses)

    def claims(self) -> set[frozenset[str]]:
        """The pairs of keys that it ties together."""
        return {frozenset(map(key_of, (used, made))) for used in self.uses for made in self.makes}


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
    """What a search must respect. `takeable` gives the cost of taking each word: below 0 if it hurts a rival.

    Words and steps are barred by their spelling. `resting` words are not to be used in the first step.
    """

    web: Web
    goal: Goal
    own_links: Mapping[str, Links]  # For words on the sheet, which the web may lack.
    advanced: tuple[str, ...]
    takeable: Mapping[str, float]
    pooled: int
    barred_words: set[str]
    barred_steps: set[Step]
    barred_claims: set[frozenset[str]]
    resting: set[str]
    may_fit: Callable[[str], bool]
    misfits: set[str] = field(default_factory=set)

    def allows(self, step: Step) -> bool:
        if self.barred_claims and not self.barred_claims.isdisjoint(step.claims()):
            return False
        return step.as_spelled() not in self.barred_steps


def best_routes(terrain: Terrain, sheet: Sequence[str], foresight: Foresight) -> list[Route]:
    """Best first. The search stops at the first depth that reaches a constellation."""
    beam = [Route((), tuple(sorted(sheet)), 0, 0)]
    seen = {beam[0].sheet}
    for _ in range(foresight.depth):
        grown = [_follow(terrain, route, step) for route in beam for step in _steps(terrain, route)]
        fresh: list[Route] = []
        for route in sorted(grown, key=lambda route: (route.outlook, route.steps)):
            gist = _gist(terrain, route) if foresight.depth > 1 else route.sheet
            if gist not in seen:
                seen.add(gist)
                fresh.append(route)
            if len(fresh) == foresight.width:
                break
        if not fresh:
            break
        beam = fresh
        if not beam[0].distance:
            break
    return [route for route in beam if route.steps]


def _gist(terrain: Terrain, route: Route) -> tuple[str, ...]:
    """The words of a sheet that matter. Routes that differ only in the rest would crowd out the other ideas."""
    held = terrain.goal.held(route.sheet) | terrain.pooled
    others = sorted(
        (w for w in route.sheet if not terrain.goal.is_star(w)), key=lambda w: terrain.goal.promise(w, held)
    )
    return tuple(sorted([*filter(terrain.goal.is_star, route.sheet), *others[:_WORDS_THAT_MATTER]]))


def _follow(terrain: Terrain, route: Route, step: Step) -> Route:
    gained = step.makes or step.uses
    sheet = tuple(sorted([*(word for word in route.sheet if word not in step.uses), *gained]))
    solid = terrain.web.links.get(step.uses[0], Links()).solid if step.operation == "Sundering" else step.makes
    cost = 1 + _MAKING_ABSTRACT * sum(word not in solid and not terrain.goal.is_star(word) for word in step.makes)
    cost += _MAKING_TECHNICAL * len(terrain.web.technical.intersection(step.makes))
    if step.operation == "Sundering" and not terrain.web.holds_both(*step.uses, *step.makes):
        cost += _LOOSE_SUNDERING
    cost += _ADVANCED.get(step.operation, 0)
    for word in step.uses:
        if word not in route.sheet:  # Another's word may be gone, or guarded, by a later turn.
            cost += max(terrain.takeable[word], 0) + 0.8 if route.steps else terrain.takeable[word]
    return Route((*route.steps, step), sheet, route.cost + cost, terrain.goal.distance(sheet, terrain.pooled))


def _steps(terrain: Terrain, route: Route) -> Iterator[Step]:
    steps = filter(terrain.allows, _conceivable(terrain, route))
    return steps if route.steps else (step for step in steps if terrain.resting.isdisjoint(map(key_of, step.uses)))


def _conceivable(terrain: Terrain, route: Route) -> Iterator[Step]:
    goal, web = terrain.goal, terrain.web
    held = goal.held(route.sheet) | terrain.pooled
    spent = {step.operation for step in route.steps}
    advanced = [name for name in terrain.advanced if name not in spent]
    gone = {word for step in route.steps for word in step.uses}
    own = set(map(key_of, route.sheet))
    theirs = [word for word in terrain.takeable if word not in gone]

    def best(words: Sequence[str] | set[str], most: int) -> list[str]:
        return sorted(words, key=lambda word: (goal.promise(word, held), -web.mentions(word), word))[:most]

    def new(words: Sequence[str] | set[str]) -> list[str]:
        free = (word for word in words if (key := key_of(word)) not in own and key not in terrain.barred_words)
        return [word for word in free if word not in terrain.misfits and terrain.may_fit(word)]

    mine = best(route.sheet, _WORDS_IN_MIND)
    for word in mine:
        links = terrain.own_links.get(word) or web.links.get(word, Links())
        terms = new(links.plain) if len(links.plain) > 1 or route.steps else new(links.loose)
        yield from (Step("Sundering", (word,), pair) for pair in combinations(sorted(best(terms, _BEST_TERMS)), 2))
        for name, options in (("Inversion", links.opposites), ("Transmutation", links.scaled)):
            yield from (Step(name, (word,), (into,)) for into in new(options) if name in advanced)
    for first, second in (*combinations(mine, 2), *((word, other) for word in mine for other in theirs)):
        shared = new(web.wholes.get(first, set()) & web.wholes.get(second, set()))
        for whole in best([whole for whole in shared if web.bring_to_mind(whole, first, second)], _BEST_WHOLES):
            yield Step("Absorption", tuple(sorted((first, second))), (whole,))
    if "Comet" in advanced:
        yield from (Step("Comet", (word,), ()) for word in theirs)
