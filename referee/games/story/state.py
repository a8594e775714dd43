"""A story at one instant. Nothing in it is secret, so it is every seat's view too."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from referee.games.rulebooks import STORY_RULEBOOKS, Pivot, Rule, StoryGame, StoryRulebook
from referee.games.seats import Seat, humans
from referee.games.story.moves import Correction
from referee.games.storytime import StoryTime


class StorySetup(Struct, frozen=True, tag="story", omit_defaults=True):
    """How a story starts. In Here, `moment` is the real time at which it began: the opening scene's present."""

    game: StoryGame
    seats: tuple[Seat, ...]
    moment: StoryTime
    place: str | None = None
    thread: str | None = None


@dataclass(frozen=True)
class Paper:
    """A moment of Here, or a period of Here & Now, and the tokens that lie on it."""

    moment: StoryTime
    tokens: int


@dataclass(frozen=True)
class Frame:
    """When and where a scene is set, as far as that is known, and the rules that bind it."""

    rules: tuple[Rule, ...]
    when: StoryTime | None
    where: str | None
    threads: tuple[str, ...] = ()
    paper: int | None = None
    pivot: Pivot | None = None
    epilogue: bool = False


# Hears a scene as it is being told: called with its frame and all of its text so far.
Audience = Callable[[Frame, str], None]


@dataclass(frozen=True)
class Told:
    seat: int
    text: str
    frame: Frame
    note: str = ""  # For a scene that was told aloud.


@dataclass(frozen=True)
class Story:
    setup: StorySetup
    tokens: tuple[int, ...]  # In each player's hand.
    blank_papers: int
    threads: tuple[str, ...]
    moment: StoryTime | None  # The moment and the place that the next scene follows on from.
    place: str | None
    papers: tuple[Paper, ...] = ()
    pivot: Pivot | None = None
    scenes: tuple[Told, ...] = ()
    refused: tuple[str, ...] = ()  # The texts of scenes that the table turned down.
    checks_off: frozenset[Rule] = frozenset()
    phase: Literal["scenes", "epilogue", "over"] = "scenes"
    thread_makers: tuple[tuple[str, int], ...] = ()  # Each thread that was ever made, and the seat that made it.
    corrections: tuple[tuple[int, Correction], ...] = ()  # Each with the number of scenes told before it.
    title: str | None = None
    turns_skipped: int = 0
    epilogues_skipped: int = 0

    @property
    def rulebook(self) -> StoryRulebook:
        return STORY_RULEBOOKS[self.setup.game]

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def turn(self) -> int:
        """The seat of the next teller. The epilogue is the first human's, or else the first player's."""
        if self.phase == "scenes":
            return (len(self.scenes) + self.turns_skipped) % len(self.seats)
        tellers = humans(self.seats) or [0]
        return tellers[self.epilogues_skipped % len(tellers)]

    @property
    def teller(self) -> Seat:
        return self.seats[self.turn]

    def owners_of(self, thread: str) -> tuple[int, ...]:
        """The humans whose thread it is: its maker, or all of them for the thread of the set-up."""
        maker = dict(self.thread_makers).get(thread)
        return tuple(seat for seat in humans(self.seats) if maker in (None, seat))

    def paper_with(self, moment: StoryTime) -> int | None:
        """The paper that has this moment on it, in whatever words."""
        written = [paper.moment.describe().casefold() for paper in self.papers]
        wanted = moment.describe().casefold()
        return written.index(wanted) if wanted in written else None

    def papers_in_time(self) -> list[tuple[int, Paper]]:
        """Each paper with its number, earliest first."""
        return sorted(enumerate(self.papers), key=lambda numbered: numbered[1].moment.sort_key())
