"""Deciding one turn: declare if the words are there, or else take the first step of the best fair route."""

import random
from itertools import combinations, islice

from msgspec.structs import replace

from referee.games.nebula.moves import Declaration, Haloes, NebulaMove, Operation, Pass, Word, words_used
from referee.games.nebula.state import MOST_HALOES, View
from referee.games.seats import Level
from referee.players.opponent.counsel import Counsel
from referee.players.opponent.goal import Goal
from referee.players.opponent.rivals import guess_terms, harm_of_taking
from referee.players.opponent.routes import Foresight, Route, Step, Terrain, best_routes
from referee.players.opponent.steps import as_operation, as_step
from referee.players.opponent.web import web

_FORESIGHT: dict[Level, Foresight] = {"easy": Foresight(1, 10), "medium": Foresight(3, 6), "hard": Foresight(6, 24)}
_OVERSIGHTS = 0.5  # How often the easy level, which picks any decent move, overlooks the one that completes its words.
_SEARCHES = 3
_STEPS_CHECKED = 3
_MEMORY = 6
_REFUSALS_BEFORE_PASSING = 6
_FROM_A_PARTNER = 2.0  # In turns: a partner's word is taken only if that saves a lot.


class MoveChoice:
    def __init__(self, view: View, secret: Word, level: Level, counsel: Counsel, rng: random.Random) -> None:
        self._board = view.board
        self._seat = view.seat
        self._secret = secret
        self._level = level
        self._counsel = counsel
        self._rng = rng
        self._sheet = view.board.sheets[view.seat]
        self._others = [sheet for number, sheet in enumerate(view.board.sheets) if number != view.seat]
        self._on_table = {word.key: word for word in view.board.words}
        self._refused = [played.move for played in view.board.history if not played.stands]
        doubted = self._doubted()
        self._stars = [star for star in counsel.stars(secret, view.board) if star not in doubted]
        self._wanted_by_rivals: set[str] = set()

    def decide(self) -> NebulaMove:
        recent = self._board.history[-_REFUSALS_BEFORE_PASSING:]
        if sum(played.seat == self._seat and not played.stands for played in recent) == _REFUSALS_BEFORE_PASSING:
            return Pass()
        if declaration := self._declaration():
            return declaration
        terrain = self._terrain()
        route = self._fair_route(terrain)
        if not route:
            return Pass()
        operation = as_operation(route.steps[0], self._spell)
        return replace(operation, haloes=self._haloes(route, terrain.goal))

    def _doubted(self) -> set[str]:
        """A table that refuses a constellation doubts one of its words, most likely the weakest."""
        refused = [
            move for move in self._refused if isinstance(move, Declaration) and move.secret.key == self._secret.key
        ]
        return {min(move.words, key=lambda word: self._counsel.holds(self._secret, word)).key for move in refused}

    def _declaration(self) -> Declaration | None:
        """Stars that the referee will not have together are dropped from the goal, so that others are sought."""
        words = self._board.words if self._board.goal else self._sheet.words
        held = self._goal().stars_among(word.key for word in words)
        for stars in islice(combinations(held, self._board.size), 10):
            declaration = Declaration(tuple(map(self._spell, stars)), self._secret)
            if self._counsel.approves(declaration, self._board.space, surely=False):
                return declaration
        if len(held) >= self._board.size:
            self._stars = [star for star in self._stars if star not in held[self._board.size - 1 :]]
        return None

    def _goal(self) -> Goal:
        return Goal(web(), self._stars, self._counsel.kinds(self._secret), self._board.size)

    def _terrain(self) -> Terrain:
        space = self._board.space
        self._stars = [star for star in self._stars if star in self._on_table or self._counsel.fits(star, space)]
        goal = self._goal()
        theirs = [word.key for sheet in self._others for word in sheet.words]
        own_moves = [played.move for played in self._board.history if played.seat == self._seat and played.stands]
        operations = [move for move in own_moves if isinstance(move, Operation)]
        erased = {word.key for move in operations[-_MEMORY:] for word in words_used(move) if not goal.is_star(word.key)}
        return Terrain(
            web(),
            goal,
            {word.key: self._counsel.senses(word) for word in self._sheet.words},
            self._board.advanced_left(self._seat),
            self._takeable(goal),
            pooled=goal.held(theirs) if self._board.goal else 0,
            # It does not go back on its own moves either, or it could go round in a circle.
            barred_words={*theirs, *erased, self._secret.key},
            barred_steps={as_step(move) for move in self._refused + own_moves if isinstance(move, Operation)},
        )

    def _takeable(self, goal: Goal) -> dict[str, float]:
        costs: dict[str, float] = {}
        for sheet in self._others:
            free = [word.key for word in sheet.words if word.key not in sheet.haloes]
            harm: dict[str, float] = {}
            if self._board.goal:
                free = [key for key in free if not goal.is_star(key) and len(sheet.words) > 1]
                harm = dict.fromkeys(free, -_FROM_A_PARTNER)
            elif self._level == "hard" and not sheet.resigned:
                terms = guess_terms(sheet, self._counsel.space_words(self._board.space))
                self._wanted_by_rivals |= terms
                harm = harm_of_taking(self._board, sheet, terms)
            costs |= {key: -harm.get(key, 0) for key in free[-8:]}
        return costs

    def _fair_route(self, terrain: Terrain) -> Route | None:
        """Steps that the referee doubts are barred, and the search is run again. The first step is always fair."""
        own = [word.key for word in self._sheet.words]
        usable = None
        for _ in range(_SEARCHES):
            routes = best_routes(terrain, own, _FORESIGHT[self._level])
            if self._level == "easy" and routes and (routes[0].distance or self._rng.random() < _OVERSIGHTS):
                routes.insert(0, routes.pop(self._rng.randrange(len(routes))))
            for route in routes[:3]:
                fair = (self._is_fair(step, terrain, at == 0) for at, step in enumerate(route.steps[:_STEPS_CHECKED]))
                doubted = next((at for at, is_fair in enumerate(fair) if not is_fair), None)
                if doubted is None:
                    return route
                usable = usable or (route if doubted else None)
        return usable or self._any_fair_step(terrain, own)

    def _any_fair_step(self, terrain: Terrain, own: list[str]) -> Route | None:
        routes = best_routes(terrain, own, Foresight(1, 40))
        return next((route for route in routes if self._is_fair(route.steps[0], terrain, True)), None)

    def _is_fair(self, step: Step, terrain: Terrain, is_next: bool) -> bool:
        """Bars what is not."""
        misfits = {key for key in step.makes if not self._counsel.fits(key, self._board.space)}
        terrain.barred_words |= misfits
        if misfits or step in terrain.barred_steps:
            return False
        operation = as_operation(step, self._spell)
        if not (
            self._counsel.approves(operation, self._board.space)
            if is_next
            else self._counsel.expects_approval(operation)
        ):
            terrain.barred_steps.add(step)
        return step not in terrain.barred_steps

    def _haloes(self, route: Route, goal: Goal) -> Haloes | None:
        """Stars first; then, at the hard level, the words that the route needs and those that a rival seems to."""
        if self._board.goal or not self._others:
            return None
        step = route.steps[0]
        sheet = [word.key for word in self._sheet.words if word.key not in step.uses] + list(step.makes or step.uses)
        precious = goal.stars_among(sheet)
        if self._level == "hard":
            precious += [key for later in route.steps[1:] for key in later.uses if key in sheet]
            precious += [key for key in sheet if key in self._wanted_by_rivals]
        haloed = [key for key in sheet if key in self._sheet.haloes]
        wanted = list(dict.fromkeys(precious + haloed))[:MOST_HALOES]
        on = tuple(self._spell(key) for key in wanted if key not in haloed)
        return Haloes(on, tuple(self._spell(key) for key in haloed if key not in wanted)) if on else None

    def _spell(self, key: str) -> Word:
        return self._on_table.get(key) or web().word(key)
