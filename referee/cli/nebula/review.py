"""Going over a finished game of Nebula."""

from referee.cli.nebula.board import outcome
from referee.cli.screen import heading, say, say_numbered
from referee.games.nebula.moves import Declaration, NebulaMove, Operation, Pass, as_typed
from referee.games.nebula.state import Nebula
from referee.judge.referee import Referee
from referee.players.opponent import Opponent
from referee.storage.game import Game
from referee.storage.record import RecordedMove
from referee.text import counted


def show_review(game: Game[Nebula]) -> None:
    first, last = game.states[0].board, game.state.board
    opponent = Opponent(Referee(), game.header.seed)
    for seat in sorted(range(len(last.seats)), key=lambda seat: last.seats[seat].is_ai):
        start, secret = first.sheets[seat].words[0], game.state.view(seat).secret
        heading(f"{last.seats[seat].name}: from {start} to {secret or 'a secret on paper'}")
        own = [played for played, state in zip(game.moves, game.states, strict=False) if state.board.turn == seat]
        say_numbered(map(_remarked, own))
        say(f"That was {counted(sum(map(_took_a_turn, own)), 'turn')}.")
        if route := opponent.par(start, secret, last.size, last.space) if secret else None:
            say(f"Par is {counted(len(route), 'turn')}, alone at the table:", "bold")
            say_numbered(map(as_typed, route))
        else:
            say("I found no route of my own, so there is no par.")
    say(f"\n{outcome(last)}", "bold")


def _remarked(played: RecordedMove) -> str:
    assert isinstance(played.move, NebulaMove)
    remarks = [] if played.stands else ["refused"]
    if played.ruling and played.ruling.verdict == "unsure":
        remarks.append("a close call")
    elif played.ruling and (played.ruling.verdict == "approve") != played.stands:
        remarks.append("against the referee's advice")
    return as_typed(played.move) + (f" ({', '.join(remarks)})" if remarks else "")


def _took_a_turn(played: RecordedMove) -> bool:
    return isinstance(played.move, Declaration) or (played.stands and isinstance(played.move, Operation | Pass))
