"""What one seat may know of a table. A view is built from what is allowed, and has no room for another's secret."""

from dataclasses import dataclass
from typing import Literal

from referee.games.nebula.moves import Word
from referee.games.nebula.state import Board
from referee.games.seats import Seat
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Frame, Story
from referee.table.waiting import Waiting

ToChoose = Literal["moment or paper", "pivot", "when", "where"]


@dataclass(frozen=True)
class TableView:
    """What every game shows. `version` grows with every change that the table can see."""

    version: int
    seats: tuple[Seat, ...]
    waiting: Waiting


@dataclass(frozen=True)
class NebulaView(TableView):
    """A game of Nebula. There is no `board` until the set-up is done, and no `secret` on paper or the shared screen.

    A cooperative game has `seconds_left`, and a `deadline` on `time.monotonic` while its clock runs.
    """

    board: Board | None
    secret: Word | None
    seconds_left: float | None
    deadline: float | None


@dataclass(frozen=True)
class StoryView(TableView):
    """A story, and its coming scene: the teller's `setting`, what is still `to_choose`, and then its `frame`.

    `last_scene` says that the epilogue would follow that scene. `draft` is the seat's own untold text.
    """

    story: Story
    setting: SceneSetting
    to_choose: ToChoose | None
    frame: Frame | None
    last_scene: bool
    draft: str
