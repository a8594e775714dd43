"""The clock of a cooperative game. It runs only while the program waits for the players."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from referee.games.nebula.state import Nebula
from referee.table.game import Game


@contextmanager
def clock_running(game: Game[Nebula]) -> Iterator[float | None]:
    """Yields the seconds left, or None if there is no clock. Raises TimeoutError once they are used up."""
    limit = game.state.board.seconds
    if limit is None:
        yield None
        return
    if game.clock >= limit:
        raise TimeoutError
    started = time.monotonic()
    try:
        yield limit - game.clock
    finally:
        game.clock += time.monotonic() - started
    if game.clock >= limit:
        raise TimeoutError


@contextmanager
def clock_stopped(game: Game[Nebula]) -> Iterator[None]:
    """Within `clock_running`, gives back the time for which the program keeps the players waiting."""
    started = time.monotonic()
    try:
        yield
    finally:
        if game.state.board.seconds:
            game.clock -= time.monotonic() - started
