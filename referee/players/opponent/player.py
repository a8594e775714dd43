"""The opponent, and what it can do for a human: hints, and par."""

import random
from dataclasses import dataclass

from referee.games.nebula.moves import NebulaMove, Pass, Word
from referee.games.nebula.rules import after
from referee.games.nebula.state import Board, Sheet, View
from referee.games.seats import Level, Seat
from referee.judge.referee import Referee
from referee.players.opponent.counsel import Counsel
from referee.players.opponent.move_choice import MoveChoice
from referee.players.opponent.reasons import nudge, why
from referee.players.opponent.web import web

_LONGEST_PAR = 15


@dataclass(frozen=True)
class Proposal:
    move: NebulaMove
    why: str


@dataclass(frozen=True)
class Hint:
    nudge: str
    move: NebulaMove


class Opponent:
    """A function from a view to a move: the same view and seed give the same move, in any seat."""

    def __init__(self, referee: Referee, seed: int) -> None:
        self._counsel = Counsel(referee)
        self._seed = seed

    def warm(self) -> None:
        web()

    def move(self, view: View) -> Proposal:
        move = self._decide(view, view.board.seats[view.seat].level or "hard")
        return Proposal(move, why(move, len(view.board.history)))

    def hint(self, view: View) -> Hint:
        move = self._decide(view, "hard")
        return Hint(nudge(move), move)

    def par(self, start: Word, secret: Word, size: int, space: str) -> list[NebulaMove] | None:
        """The shortest route that it finds with nobody else at the table, declaration included."""
        board = Board(space, size, None, (Sheet(Seat("par"), (start,)),))
        while not board.over and len(board.history) < _LONGEST_PAR:
            move = self._decide(view := View(board, 0, secret), "hard")
            if isinstance(move, Pass):
                break
            board = after(view, move)
        return [played.move for played in board.history] if board.over else None

    def _decide(self, view: View, level: Level) -> NebulaMove:
        if not view.secret:
            return Pass()
        rng = random.Random(f"{self._seed} {len(view.board.history)}")
        return MoveChoice(view, view.secret, level, self._counsel, rng).decide()
