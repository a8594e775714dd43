"""All that one `referee host` holds: the guests, the lobby or the game, and a version for screens to follow."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from msgspec import structs

from referee.errors import BadInput, RefereeError
from referee.games.seats import Seat, humans
from referee.knowledge.whisper import Whisper
from referee.storage.evening import Dealing, Evening, Guest, write_evening
from referee.storage.game import load_game
from referee.storage.saves import new_save, saved_games
from referee.storage.settings import settings_or_defaults
from referee.table.actions import GiveStart, WriteScrap
from referee.table.nebula import NebulaTable
from referee.table.opening import open_table, reopen_table
from referee.table.plans import NebulaPlan, Plan
from referee.table.story import StoryTable
from referee.table.table import Refereeing
from referee.table.views import StoryView
from referee.table.waiting import Scraps, Working
from referee.web.asking import Questions
from referee.web.door import Door
from referee.web.microphone import Microphone
from referee.web.sitting import Sitting

log = logging.getLogger(__name__)

_GAMES_LOOKED_AT = 30
_GAMES_OFFERED = 6


@dataclass(frozen=True)
class Unfinished:
    """A saved game that the host may resume."""

    path: Path
    title: str
    seats: tuple[Seat, ...]


class Room:
    """It belongs to the event loop. `address` is the one for players, without the code."""

    def __init__(self, evening: Evening, refereeing: Refereeing, address: str) -> None:
        self.evening, self.address = evening, address
        self.refereeing = replace(refereeing, own_screens=True)
        self.door = Door(evening)
        self.questions = Questions(refereeing)
        self.microphone = Microphone(Whisper(settings_or_defaults().speech_model), self.redraw)
        self.sitting: Sitting | None = None
        self.unfinished: list[Unfinished] = []
        self.book: Path | None = None
        self.has_had_a_phone = self.seems_cut_off = self.is_closing = False
        self._run, self._changes = secrets.token_hex(4), 0
        self._change = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._go_on_as_before()

    @property
    def version(self) -> str:
        return f"{self._run}.{self._changes}"

    @property
    def join_address(self) -> str:
        """The code is in the fragment, which a browser never sends."""
        return f"{self.address}/#{self.evening.code}"

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those of the game that is on."""
        return self.sitting.table.seats if self.sitting else ()

    @property
    def names(self) -> list[str]:
        """Every human's: in a seat, or joined."""
        seated = (self.seats[seat].name for seat in humans(self.seats))
        return list(dict.fromkeys([*seated, *(guest.name for guest in self.evening.guests if guest.name)]))

    @property
    def story_turn(self) -> object:
        """What tells one teller's turn from any other. A recording ends with the turn that it was for."""
        view = self.sitting.picture.views[None] if self.sitting else None
        return (self.evening.games, view.waiting, len(view.story.scenes)) if isinstance(view, StoryView) else None

    def seat_of(self, guest: Guest) -> int | None:
        return next((seat for seat in humans(self.seats) if self.seats[seat].name == guest.name), None)

    async def wait_for_change(self, since: str, seconds: float) -> None:
        if since == self.version and not self.is_closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._change.wait(), seconds)

    def redraw(self) -> None:
        if self.microphone.take and self.microphone.take.turn != self.story_turn:
            self.microphone.take = None
        self._changes += 1
        self._change.set()
        self._change = asyncio.Event()

    def save(self) -> None:
        """Keep a change to the evening, and show it. Play goes on if it cannot be kept."""
        self.redraw()
        try:
            write_evening(self.evening)
        except RefereeError as error:
            log.warning("%s", error)

    def begin(self, plan: Plan) -> None:
        seed, path = secrets.randbits(48), new_save(plan.rulebook.name)
        table = open_table(plan, self.refereeing, seed, path)
        self.evening.dealing = _dealing(plan, seed) if isinstance(plan, NebulaPlan) else None
        self._sit_down_anew(table, path)

    def resume(self, path: Path) -> None:
        """Those who have joined under the names of its players get their seats."""
        table = reopen_table(path, self.refereeing)
        for seat in table.seats:
            if guest := self.door.called(seat.name):
                guest.name = None if seat.is_ai else seat.name
        self._sit_down_anew(table, path)

    async def put_away(self) -> None:
        """Go back to the lobby."""
        if sitting := self.sitting:
            self.sitting = self.evening.game = self.evening.dealing = None
            self.evening.absent = {}
            self._list_unfinished()
            self.save()
            await asyncio.wrap_future(sitting.close())

    def _sit_down_anew(self, table: NebulaTable | StoryTable, path: Path) -> None:
        self.evening.game, self.evening.absent = str(path), {}
        self.evening.games += 1
        self._sit_down(table)

    def _sit_down(self, table: NebulaTable | StoryTable) -> None:
        def changed() -> None:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._follow_table)

        self.sitting = Sitting(table, changed)
        self.sitting.start()
        self.save()

    def _follow_table(self) -> None:
        """Keep what a restart would need, and the record lacks. A record's moves need no more than a redraw."""
        if not self.sitting:
            return
        evening, picture = self.evening, self.sitting.picture
        dealing, absent = None if picture.boards else evening.dealing, picture.views[None].absent
        if dealing and isinstance(self.sitting.table, NebulaTable):
            dealing = structs.replace(dealing, answers=self.sitting.table.answers_to_deal)
        if (dealing, absent) == (evening.dealing, evening.absent):
            self.redraw()
        else:
            evening.dealing, evening.absent = dealing, absent
            self.save()

    def _go_on_as_before(self) -> None:
        evening = self.evening
        try:
            if evening.game:
                path = Path(evening.game)
                is_dealing = evening.dealing and not path.exists()
                table = self._deal_again(path) if is_dealing else reopen_table(path, self.refereeing)
                for seat, stand_in in evening.absent.items():
                    table.go_on_without(seat, stand_in)
                self._sit_down(table)
                return
        except RefereeError as error:
            log.warning("The game that was on cannot go on. %s", error)
        evening.game, evening.dealing, evening.absent = None, None, {}
        self._list_unfinished()
        self.save()

    def _deal_again(self, path: Path) -> NebulaTable:
        """The same seed and the same answers deal the same secrets."""
        dealing = self.evening.dealing
        assert dealing
        fields = {name: getattr(dealing, name) for name in ("size", "cooperative", "paper", "extra_scraps")}
        plan = NebulaPlan(dealing.seats, dealing.space, book=Path(dealing.book) if dealing.book else None, **fields)
        table = NebulaTable.deal(plan, self.refereeing, dealing.seed, path)
        for seat, word in dealing.answers:
            while isinstance(table.view().waiting, Working):
                table.advance()
            table.act(seat, WriteScrap(word) if isinstance(table.view().waiting, Scraps) else GiveStart(word))
        return table

    def _list_unfinished(self) -> None:
        self.unfinished = []
        for path in islice(saved_games(), _GAMES_LOOKED_AT):
            with suppress(BadInput):
                game = load_game(path)
                if not game.state.over and humans(seats := game.header.setup.seats):
                    self.unfinished.append(Unfinished(path, game.state.rulebook.title, seats))
            if len(self.unfinished) == _GAMES_OFFERED:
                return


def _dealing(plan: NebulaPlan, seed: int) -> Dealing:
    book = str(plan.book) if plan.book else None
    return Dealing(plan.seats, plan.space, plan.size, plan.cooperative, book, plan.paper, plan.extra_scraps, seed)
