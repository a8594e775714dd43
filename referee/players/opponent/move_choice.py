"""Deciding one turn: declare if the words are there, or else take the first step of the best fair route."""

import random
from collections.abc import Iterable, Sequence
from itertools import combinations, takewhile

from msgspec.structs import replace

from referee.games.nebula.moves import Declaration, Haloes, NebulaMove, Operation, Pass, Word, words_used
from referee.games.nebula.state import MOST_HALOES, View
from referee.games.seats import Level
from referee.knowledge.lexicon import lexicon
from referee.players.opponent.counsel import Counsel
from referee.players.opponent.goal import Goal
from referee.players.opponent.rivals import guess_terms, harm_of_taking
from referee.players.opponent.routes import Foresight, Route, Step, Terrain, best_routes
from referee.players.opponent.senses import senses_on_table
from referee.players.opponent.steps import as_operation, as_step
from referee.players.opponent.web import key_of, web

_FORESIGHT: dict[Level, Foresight] = {"easy": Foresight(1, 10), "medium": Foresight(3, 6), "hard": Foresight(7, 24)}
_DECENT = 3  # The easy level picks any of this many moves that bring it closer.
# For so many rounds it seeks only the best terms of its secret, one of the most telling among them, and wants the
# secret to be a listener's first or second guess. After that it settles for less, and at last for any that may stand.
_PATIENCE = 14
_LAST_RESORT = 22
_SEARCHES = 4
_STEPS_CHECKED = 3
_MEMORY = 6
_MOST_HELD = 7
_REFUSALS_BEFORE_PASSING = 6
_A_LAST_WORD = 1.5  # In turns: to open every game by emptying a sheet would be dull.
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
        self._senses = senses_on_table(view.board, lambda word: counsel.at_home(word, view.board.space))
        self._is_patient = view.board.round <= _PATIENCE
        doubted = self._doubted()
        stars = counsel.stars(secret, view.board, list(self._senses.values()), self._is_patient)
        self._stars = [star for star in stars if key_of(star) not in doubted]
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
        held = self._goal().stars_among(self._names(words))
        telling = [stars for stars in combinations(held[:_MOST_HELD], self._board.size) if self._are_telling(stars)]
        for stars in telling[:10]:
            declaration = Declaration(tuple(map(self._spell, stars)), self._secret)
            if self._counsel.approves(declaration, self._board.space, surely=False):
                return declaration
        if telling:
            hallmarks = self._counsel.hallmarks(self._secret.text, self._board.space)
            held.sort(key=lambda star: key_of(star) not in hallmarks)
            spare = set(held[self._board.size - 1 :])
            if self._secret.text not in lexicon():
                spare |= {star for star in self._stars if star not in held and key_of(star) not in hallmarks}
            self._stars = [star for star in self._stars if star not in spare]
        return None

    def _are_telling(self, stars: Sequence[str]) -> bool:
        hallmarks = self._counsel.hallmarks(self._secret.text, self._board.space)[: 4 if self._is_patient else 6]
        if hallmarks and self._board.round <= _LAST_RESORT and set(hallmarks).isdisjoint(map(key_of, stars)):
            return False
        if self._secret.text not in lexicon():  # No listener guesses a rare word at once, so that cannot be the aim.
            return True
        return self._counsel.guesses_ahead(self._secret, stars, self._board.space) <= (1 if self._is_patient else 3)

    def _goal(self) -> Goal:
        return Goal(web(), self._stars, self._counsel.kinds(self._secret), self._board.size, self._are_telling)

    def _names(self, words: Iterable[Word]) -> list[str]:
        """Words on the table, each in the sense in which it was made."""
        return [self._senses[word.key] for word in words]

    def _terrain(self) -> Terrain:
        space = self._board.space
        to_hand = set(self._senses.values())
        self._stars = [star for star in self._stars if star in to_hand or self._counsel.fits(star, space)]
        goal = self._goal()
        theirs = [word for sheet in self._others for word in sheet.words]
        own_moves = [played.move for played in self._board.history if played.seat == self._seat and played.stands]
        operations = [move for move in own_moves if isinstance(move, Operation)]
        erased = {word.key for move in operations[-_MEMORY:] for word in words_used(move)}
        erased -= set(map(key_of, self._stars))
        refused = [as_step(move) for move in self._refused if isinstance(move, Operation)]
        this_turn = takewhile(lambda played: not played.stands and played.seat == self._seat, self._board.history[::-1])
        just_refused = [as_step(played.move) for played in this_turn if isinstance(played.move, Operation)]
        is_simple = self._level == "easy"
        return Terrain(
            web(),
            goal,
            {name: self._counsel.links(name, self._spell(name), space) for name in self._names(self._sheet.words)},
            () if is_simple and self._is_patient else self._board.advanced_left(self._seat),
            self._takeable(goal),
            pooled=goal.held(self._names(theirs)) if self._board.goal else 0,
            # It does not go back on its own moves either, or it could go round in a circle.
            barred_words={*(word.key for word in theirs), *erased, self._secret.key},
            barred_steps={*refused, *(step for made in map(as_step, operations) for step in (made, made.undone()))},
            # After a refusal it claims none of the same again, and turns to its other words.
            barred_claims={claim for step in refused for claim in step.claims()},
            resting={key for step in just_refused for key in step.uses},
            may_fit=lambda name: self._counsel.may_fit(name, space),
        )

    def _takeable(self, goal: Goal) -> dict[str, float]:
        costs: dict[str, float] = {}
        for sheet in self._others:
            free = [word.key for word in sheet.words if word.key not in sheet.haloes]
            harm: dict[str, float] = {}
            if self._board.goal:
                free = [key for key in free if not goal.is_star(self._senses[key]) and len(sheet.words) > 1]
                harm = dict.fromkeys(free, -_FROM_A_PARTNER)
            elif self._level == "hard" and not sheet.resigned:
                terms = guess_terms(sheet, self._counsel.space_words(self._board.space))
                self._wanted_by_rivals |= terms
                harm = harm_of_taking(self._board, sheet, terms)
            rudeness = _A_LAST_WORD * (len(sheet.words) == 1)
            costs |= {self._senses[key]: rudeness - harm.get(key, 0) for key in free[-8:]}
        return costs

    def _fair_route(self, terrain: Terrain) -> Route | None:
        """Steps that the referee doubts are barred, and the search is run again. The first step is always fair."""
        own = self._names(self._sheet.words)
        usable = None
        for _ in range(_SEARCHES):
            routes = best_routes(terrain, own, _FORESIGHT[self._level])
            if self._level == "easy":
                decent = [
                    route
                    for route in routes[:_DECENT]
                    if route.distance < terrain.goal.distance(tuple(own), terrain.pooled)
                ]
                routes = self._rng.sample(decent, len(decent)) + [route for route in routes if route not in decent]
            for route in routes[:3]:
                fair = (self._is_fair(step, terrain, at == 0) for at, step in enumerate(route.steps[:_STEPS_CHECKED]))
                doubted = next((at for at, is_fair in enumerate(fair) if not is_fair), None)
                if doubted is None:
                    return route
                usable = usable or (route if doubted else None)
        return usable or self._any_fair_step(terrain, own)

    def _any_fair_step(self, terrain: Terrain, own: list[str]) -> Route | None:
        for resting in (terrain.resting, set()) if terrain.resting else (set(),):
            terrain.resting = resting
            for route in best_routes(terrain, own, Foresight(1, 40)):
                if self._is_fair(route.steps[0], terrain, True):
                    return route
        return None

    def _is_fair(self, step: Step, terrain: Terrain, is_next: bool) -> bool:
        """Bars what is not."""
        misfits = {name for name in step.makes if not self._counsel.fits(name, self._board.space)}
        terrain.misfits |= misfits
        if misfits or not terrain.allows(step):
            return False
        operation, space = as_operation(step, self._spell), self._board.space
        if not (self._counsel.approves(operation, space) if is_next else self._counsel.expects_approval(operation)):
            terrain.barred_steps.add(step.as_spelled())
        return terrain.allows(step)

    def _haloes(self, route: Route, goal: Goal) -> Haloes | None:
        """Stars first; then, at the hard level, the words that the route needs and those that a rival seems to."""
        if self._board.goal or not self._others:
            return None
        step = route.steps[0]
        sheet = [name for name in self._names(self._sheet.words) if name not in step.uses] + list(
            step.makes or step.uses
        )
        precious = goal.stars_among(sheet)
        if self._level == "hard":
            precious += [name for later in route.steps[1:] for name in later.uses if name in sheet]
            precious += [name for name in sheet if key_of(name) in self._wanted_by_rivals]
        haloed = [name for name in sheet if key_of(name) in self._sheet.haloes]
        wanted = list(dict.fromkeys(precious + haloed))[:MOST_HALOES]
        on = tuple(self._spell(name) for name in wanted if name not in haloed)
        return Haloes(on, tuple(self._spell(name) for name in haloed if name not in wanted)) if on else None

    def _spell(self, name: str) -> Word:
        return self._on_table.get(key_of(name)) or web().word(name)
