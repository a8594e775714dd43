"""A finished game of Nebula, seat by seat, beside the shortest route that the AI finds."""

from dataclasses import dataclass

from referee.games.nebula.moves import Declaration, NebulaMove, Operation, Pass, as_typed
from referee.games.nebula.state import Nebula
from referee.judge.referee import Referee
from referee.storage.game import Game
from referee.storage.record import RecordedMove
from referee.text import counted


@dataclass(frozen=True)
class SeatReview:
    """One seat's game, in sentences."""

    heading: str
    moves: list[str]
    length: str
    par: str
    par_moves: list[str]


def review(game: Game[Nebula]) -> list[SeatReview]:
    """The humans come first."""
    from referee.players.opponent import Opponent

    first, last = game.states[0].board, game.state.board
    opponent, routes = Opponent(Referee(), game.header.seed), []
    for seat in sorted(range(len(last.seats)), key=lambda seat: last.seats[seat].is_ai):
        start, secret = first.sheets[seat].words[0], game.state.view(seat).secret
        own = [played for played, state in zip(game.moves, game.states, strict=False) if state.board.turn == seat]
        par = (secret and opponent.par(start, secret, last.size, last.space)) or []
        routes.append(
            SeatReview(
                f"{last.seats[seat].name}: from {start} to {secret or 'a secret on paper'}",
                [_remarked(played) for played in own],
                f"That was {counted(sum(map(took_a_turn, own)), 'turn')}.",
                f"Par is {counted(len(par), 'turn')}, alone at the table:"
                if par
                else "I found no route of my own, so there is no par.",
                [as_typed(move) for move in par],
            )
        )
    return routes


def took_a_turn(played: RecordedMove) -> bool:
    return isinstance(played.move, Declaration) or (played.stands and isinstance(played.move, Operation | Pass))


def _remarked(played: RecordedMove) -> str:
    assert isinstance(played.move, NebulaMove)
    remarks = [] if played.stands else ["refused"]
    if played.ruling and played.ruling.verdict == "unsure":
        remarks.append("a close call")
    elif played.ruling and (played.ruling.verdict == "approve") != played.stands:
        remarks.append("against the referee's advice")
    return as_typed(played.move) + (f" ({', '.join(remarks)})" if remarks else "")
