"""One game in progress. Its table is touched by one thread alone, and screens are drawn from its latest picture."""

import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

from referee.errors import OutOfDate, RefereeError
from referee.games.nebula.state import Board
from referee.games.seats import humans
from referee.games.story.state import Story
from referee.table import events
from referee.table.actions import Action
from referee.table.events import Event
from referee.table.nebula import NebulaTable
from referee.table.review import SeatReview
from referee.table.story import StoryTable
from referee.table.views import NebulaView, StoryView
from referee.table.waiting import Working
from referee.web.news import news_of
from referee.web.worker import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

_SECONDS_TO_SEE = 1.0  # For each human, before a move that nobody asked for.
_SECONDS_AFTER_TROUBLE = 5.0
_TICK = 0.5
_MOST_NEWS = 5


@dataclass(frozen=True)
class Picture:
    """The table at one version. `views` go by seat, with None for the shared screen, and the rest is public."""

    views: dict[int | None, NebulaView | StoryView]
    news: tuple[str, ...]
    boards: Sequence[Board] = ()
    stories: Sequence[Story] = ()


class Sitting:
    """`changed` is called on the table's thread whenever there is a new picture."""

    def __init__(self, table: NebulaTable | StoryTable, changed: Callable[[], None]) -> None:
        self.id = secrets.token_hex(4)  # Versions start again with each sitting.
        self.table = table
        self.routes: list[SeatReview] = []
        self.queried_scraps: dict[int, str] = {}
        self._changed = changed
        self._news: deque[str] = deque(maxlen=_MOST_NEWS)
        self._drawn_at = self._rests_until = 0.0
        self._is_closed = False
        self.picture = self._picture()
        self._worker = Worker(self._go_on)

    def start(self) -> None:
        self._worker.start()

    async def do(self, work: Callable[[], T]) -> T:
        """Run something on the table's thread, where it may use `table`, `act` and `report`."""
        return await self._worker.do(work)

    def version_in(self, at: str) -> int:
        """The version that a screen was showing. Raises OutOfDate if it showed another sitting."""
        sitting, _, version = at.partition(".")
        if sitting != self.id or not (version.isdecimal() and len(version) < 12):
            raise OutOfDate("The table has moved on since then. Look again before you answer.")
        return int(version)

    def act(self, seat: int, action: Action, version: int | None) -> None:
        happened = self.table.act(seat, action, version)
        self._news.clear()
        self.report(happened)

    def report(self, happened: list[Event]) -> None:
        self._news.extend(filter(None, (news_of(event, self.table) for event in happened)))
        if events.Begun() in happened:
            threading.Thread(target=self.table.warm, daemon=True).start()
        self.picture, self._drawn_at = self._picture(), time.monotonic()
        self._changed()

    def close(self) -> Future[None]:
        """Put the game away, once the step that is under way has ended."""
        self._is_closed = True
        closed = self._worker.submit(self.table.close)
        self._worker.stop()
        return closed

    def _picture(self) -> Picture:
        table = self.table
        views = {seat: table.view(seat) for seat in (None, *range(len(table.seats)))}
        if isinstance(table, StoryTable):
            return Picture(views, tuple(self._news), stories=table.stories())
        return Picture(views, tuple(self._news), boards=table.boards() if table.is_set_up else ())

    def _go_on(self) -> float:
        """Do a step that needs no human, if one is due."""
        if isinstance(self.table, NebulaTable):
            self.table.tick()
        step = self.table.view().waiting
        if self._is_closed or not isinstance(step, Working):
            return _TICK
        pause = _SECONDS_TO_SEE * (step.on in ("thinking", "standing in")) * min(len(humans(self.table.seats)), 3)
        if (wait := max(self._drawn_at + pause, self._rests_until) - time.monotonic()) > 0:
            return wait
        try:
            self.report(self.table.advance())
        except Exception as error:  # The thread must live, so that the host can still put the game away.
            cause = str(error) if isinstance(error, RefereeError) else f"The referee has failed: {error!r}."
            if cause not in self._news:
                log.error("%s", cause)
                self.report([events.Mishap(cause)])
            self._rests_until = time.monotonic() + _SECONDS_AFTER_TROUBLE
        return 0
