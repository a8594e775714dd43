"""What one seat may know of a table. A view is built from what is allowed, and has no room for another's secret."""

from dataclasses import dataclass, field
from typing import Literal

from referee.games.nebula.moves import Word
from referee.games.nebula.state import Board
from referee.games.seats import Seat
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Frame, Story
from referee.storage.record import Move, RecordedMove
from referee.table.waiting import Waiting

ToChoose = Literal["moment or paper", "pivot", "when", "where"]
StandIn = Literal["nobody", "ai"]  # Who plays for a human who has left.


@dataclass(frozen=True)
class TableView:
    """What every game shows. `version` grows with every change that the table can see.

    `own_last_move` is the seat's, if no other human has acted since, and so the one that its `Undo` would take back.
    """

    version: int
    seats: tuple[Seat, ...]
    waiting: Waiting
    absent: dict[int, StandIn] = field(default_factory=dict, kw_only=True)
    own_last_move: Move | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class PastMove:
    """A Nebula move of `seat`, its `position` among all the moves, and the seats that may still `Object` to it."""

    position: int
    seat: int
    played: RecordedMove
    objectors: tuple[int, ...]


@dataclass(frozen=True)
class NebulaView(TableView):
    """A game of Nebula. There is no `board` until the set-up is done, and no `secret` on paper or the shared screen.

    A cooperative game has `seconds_left`, and a `deadline` on `time.monotonic` while its clock runs. `latest` are the
    last moves, newest first.
    """

    board: Board | None
    secret: Word | None
    seconds_left: float | None
    deadline: float | None
    latest: tuple[PastMove, ...] = ()


@dataclass(frozen=True)
class StoryView(TableView):
    """A story, and its coming scene: the teller's `setting`, what is still `to_choose`, and then its `frame`.

    `last_scene` says that the epilogue would follow that scene. `draft` is the seat's own untold text. `question` is
    one on which an AI has ended the last scene: anyone may answer it, and nobody has to.
    """

    story: Story
    setting: SceneSetting
    to_choose: ToChoose | None
    frame: Frame | None
    last_scene: bool
    draft: str
    question: str | None = None
