"""A game is its record: the set-up and the moves, replayed through the rules with no model in sight."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from referee.errors import BadInput, IllegalMove
from referee.games.nebula import rules as nebula_rules
from referee.games.nebula.state import Nebula, NebulaSetup
from referee.games.story import rules as story_rules
from referee.games.story.state import Story, StorySetup
from referee.table.record import FORMAT, Entry, Header, Line, Pause, Record, Recorder, Undo, damaged, read_record

log = logging.getLogger(__name__)

State = TypeVar("State", Nebula, Story)


class Game(Generic[State]):
    """`states[n]` is the game before `entries[n]`. Without a recorder, a game lives in memory alone."""

    def __init__(self, header: Header, first: State, apply: Callable[[State, Any, bool], State]) -> None:
        self.header = header
        self.states: list[State] = [first]
        self.entries: list[Entry] = []
        self.clock = 0.0
        self.recorder: Recorder | None = None
        self._apply: Callable[[State, Any, bool], State] = apply

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def name(self) -> str:
        """The game, as `referee play` calls it."""
        return "nebula" if isinstance(self.header.setup, NebulaSetup) else self.header.setup.game

    def play(self, entry: Entry) -> None:
        """Raises IllegalMove, or RefereeError if the move cannot be saved. Either way nothing has changed."""
        state = self._apply(self.state, entry.move, entry.stands)
        self._save(entry)
        self.entries.append(entry)
        self.states.append(state)

    def undo(self, count: int = 1) -> list[Entry]:
        """Take back the last entries, and return them."""
        if not 0 < count <= len(self.entries):
            raise IllegalMove("There is nothing to undo.")
        self._save(Undo(count))
        undone = self.entries[-count:]
        del self.entries[-count:], self.states[-count:]
        return undone

    def pause(self) -> None:
        if self.clock:
            self._save(Pause())

    def _save(self, line: Line) -> None:
        if self.recorder:
            self.recorder.append(replace(line, clock=round(self.clock, 1) or 0))


AnyGame = Game[Nebula] | Game[Story]


def new_game(setup: NebulaSetup | StorySetup, seed: int) -> Game[Any]:
    return _start(Header(FORMAT, datetime.now().isoformat(timespec="seconds"), seed, setup))


def load_game(path: Path) -> Game[Any]:
    """Replay a record, to look at it."""
    return _replay(path, read_record(path))


@contextmanager
def saving(game: AnyGame, path: Path) -> Iterator[None]:
    """Keep the record of a new game at `path`."""
    with closing(Recorder(path, game.header)) as game.recorder:
        yield


@contextmanager
def resuming(path: Path) -> Iterator[Game[Any]]:
    """Replay a record, to play on."""
    read_record(path)  # A file that is no game is bad input, whether or not it could be written.
    with closing(Recorder(path)) as recorder:
        record = read_record(path)
        game = _replay(path, record)
        recorder.keep(record.size)
        game.recorder = recorder
        yield game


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
            if isinstance(line, Entry):
                game.play(line)
            elif isinstance(line, Undo):
                game.undo(line.count)
    except BadInput as error:
        raise damaged(path, number, error) from error
    if record.cut_line:
        log.warning("%s, line %d, was cut short. The game goes on from the line before.", path, record.cut_line)
    return game
