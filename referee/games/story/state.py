"""A story at one instant. Nothing in it is secret, so it is every seat's view too."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from referee.games.seats import Seat, humans
from referee.games.story.moves import Pivot, Rule
from referee.games.storytime import StoryTime

StoryGame = Literal["now", "here", "here-and-now"]
TITLES: dict[StoryGame, str] = {"now": "Now", "here": "Here", "here-and-now": "Here & Now"}


class StorySetup(Struct, frozen=True, tag="story", omit_defaults=True):
    """In Here, `moment` is the real time at which the game began: the present of its opening scene."""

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


@dataclass(frozen=True)
class Told:
    seat: int
    text: str
    frame: Frame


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

    @property
    def game(self) -> StoryGame:
        return self.setup.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats

    @property
    def over(self) -> bool:
        return self.phase == "over"

    @property
    def turn(self) -> int:
        """The epilogue belongs to the first human, or to the first player if there is none."""
        if self.phase == "scenes":
            return len(self.scenes) % len(self.seats)
        return next(iter(humans(self.seats)), 0)

    @property
    def teller(self) -> Seat:
        return self.seats[self.turn]

    def papers_in_time(self) -> list[tuple[int, Paper]]:
        """Each paper with its number, earliest first."""
        return sorted(enumerate(self.papers), key=lambda numbered: numbered[1].moment.sort_key())
