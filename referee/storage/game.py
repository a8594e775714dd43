"""A game is its record: the set-up and the moves, replayed through the rules with no model in sight."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from referee.errors import BadInput, IllegalMove
from referee.games.nebula import rules as nebula_rules
from referee.games.nebula.state import Nebula, NebulaSetup
from referee.games.story import rules as story_rules
from referee.games.story.state import Story, StorySetup
from referee.storage.record import FORMAT, Header, Line, Pause, Record, RecordedMove, RecordedUndo, damaged, read_record
from referee.storage.recorder import Recorder

log = logging.getLogger(__name__)

State = TypeVar("State", Nebula, Story)


class Game(Generic[State]):
    """The moves in force, and the states that they led to: `states[n]` is the game before `moves[n]`.

    Without a recorder, a game lives in memory alone.
    """

    def __init__(self, header: Header, first: State, apply: Callable[[State, Any, bool], State]) -> None:
        self.header = header
        self.states: list[State] = [first]
        self.moves: list[RecordedMove] = []
        self.clock = 0.0
        self.drafts: dict[str, str] = {}
        self.recorder: Recorder | None = None
        self._apply: Callable[[State, Any, bool], State] = apply
        self._replaced: list[tuple[list[RecordedMove], list[State]]] = []  # For each move played, what it took back.
        self._on_record = Pause()  # The clock and the drafts as a replay would find them.

    @property
    def state(self) -> State:
        return self.states[-1]

    def play(self, played: RecordedMove) -> list[RecordedMove]:
        """Make a move, and return those that it replaces.

        Raises IllegalMove, or RefereeError if the move cannot be saved. Either way nothing has changed.
        """
        kept = len(self.moves) - played.replaces
        if kept < 0:
            raise IllegalMove("A move cannot replace more moves than were made.")
        state = self._apply(self.states[kept], played.move, played.stands)
        self.save(played)
        self._replaced.append((self.moves[kept:], self.states[kept + 1 :]))
        self.moves[kept:], self.states[kept + 1 :] = [played], [state]
        return self._replaced[-1][0]

    def undo(self, count: int = 1, by: str | None = None) -> list[RecordedMove]:
        """Take back the last moves, and return them, the latest first. What they replaced is in force again."""
        if not 0 < count <= len(self.moves):
            raise IllegalMove("There is nothing to undo.")
        self.save(RecordedUndo(count, by=by))
        undone = []
        for _ in range(count):
            undone.append(self.moves[-1])
            self.moves[-1:], self.states[-1:] = self._replaced.pop()
        return undone

    def save(self, line: Line) -> None:
        """Add a line to the record, with the time on the clock."""
        line = replace(line, clock=round(self.clock, 1) or 0)
        if self.recorder:
            self.recorder.append(line)
        self._on_record = line if isinstance(line, Pause) else Pause(clock=line.clock)

    def pause(self) -> None:
        """Save the clock and the drafts, if the record lacks them."""
        pause = Pause({name: text for name, text in self.drafts.items() if text}, clock=round(self.clock, 1))
        if pause != self._on_record and not self.state.over:
            self.save(pause)

    def close(self) -> None:
        """Save what is no move, and let others play the record."""
        if recorder := self.recorder:
            try:
                self.pause()
            finally:
                self.recorder = None
                recorder.close()


def new_game(setup: NebulaSetup | StorySetup, seed: int, path: Path | None = None) -> Game[Any]:
    """Start a game. With a path, its record is kept there until it is closed."""
    game = _start(Header(FORMAT, datetime.now().isoformat(timespec="seconds"), seed, setup))
    if path:
        with ExitStack() as on_failure:
            game.recorder = Recorder(path)
            on_failure.callback(game.recorder.close)
            game.recorder.begin(game.header)
            on_failure.pop_all()
    return game


def load_game(path: Path) -> Game[Any]:
    """Replay a record, to look at it."""
    return _replay(path, read_record(path))


def resume_game(path: Path) -> Game[Any]:
    """Replay a record, to play on until the game is closed."""
    read_record(path)  # A file that is no game is bad input, whether or not it could be written.
    with ExitStack() as on_failure:
        recorder = Recorder(path)
        on_failure.callback(recorder.close)
        game = _replay(path, recorder.reopen())
        on_failure.pop_all()
    game.recorder = recorder
    return game


def _start(header: Header) -> Game[Any]:
    if isinstance(header.setup, NebulaSetup):
        return Game(header, nebula_rules.start(header.setup), nebula_rules.apply)
    return Game(header, story_rules.start(header.setup), story_rules.apply)


def _replay(path: Path, record: Record) -> Game[Any]:
    number = 1
    try:
        game = _start(record.header)
        for number, line in record.lines.items():  # noqa: B007 (the error names it)
            game.clock = max(game.clock, line.clock)
            game.drafts = dict(line.drafts) if isinstance(line, Pause) else {}
            if isinstance(line, RecordedMove):
                game.play(line)
            elif isinstance(line, RecordedUndo):
                game.undo(line.count)
            else:
                game.save(line)
    except BadInput as error:
        raise damaged(path, number, error) from error
    if record.cut_line:
        log.warning("%s, line %d, was cut short. The game goes on from the line before.", path, record.cut_line)
    return game
