"""Tacit approval in Nebula: an operation that stood without a vote is open to each player until their own next move."""

from collections.abc import Sequence

from referee.games.nebula.moves import Haloes
from referee.games.nebula.state import Nebula
from referee.storage.game import Game
from referee.storage.record import RecordedMove
from referee.table.review import took_a_turn
from referee.table.views import PastMove

_MOST_LISTED = 12


def latest_moves(game: Game[Nebula], playing: Sequence[int], upheld: Sequence[RecordedMove]) -> tuple[PastMove, ...]:
    """The newest first, without changes of haloes. An operation that is `upheld` has had its vote."""
    listed: list[PastMove] = []
    may_object = [] if game.state.over else list(playing)
    for position in reversed(range(len(game.moves))):
        played, seat = game.moves[position], game.states[position].board.turn
        if took_a_turn(played) and seat in may_object:
            may_object.remove(seat)
        was_voted_on = played.votes or any(played is other for other in upheld)
        is_tacit = played.stands and played.ruling and not was_voted_on
        if not isinstance(played.move, Haloes):
            listed.append(PastMove(position, seat, played, tuple(may_object) if is_tacit else ()))
        if len(listed) >= _MOST_LISTED and not may_object:
            break
    return tuple(listed)
