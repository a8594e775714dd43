"""What a table agrees on before it sits down: the game, the seats and the variant."""

from dataclasses import dataclass
from pathlib import Path

from referee.errors import BadInput
from referee.games.nebula.moves import Word
from referee.games.rulebooks import NEBULA, Rule, Rulebook, StoryRulebook
from referee.games.seats import Seat, humans
from referee.games.storytime import StoryTime


@dataclass(frozen=True)
class NebulaPlan:
    """A game of Nebula that is yet to be dealt. `secrets` and `starts` are for every seat, or every human, or none."""

    seats: tuple[Seat, ...]
    space: str | None = None
    secrets: tuple[Word, ...] = ()
    starts: tuple[Word, ...] = ()
    size: int = 3
    cooperative: bool = False
    book: Path | None = None
    goal: Word | None = None
    paper: bool = False
    extra_scraps: bool = True
    rulebook: Rulebook = NEBULA

    def __post_init__(self) -> None:
        self.rulebook.check_seats(self.seats)
        if sum(map(bool, (self.has_goal, self.secrets, self.paper))) > 1:
            raise BadInput(
                "Choose one of --secrets, --paper and --coop: a cooperative game has a goal, and no secrets."
            )
        for flag, words in (("--secrets", self.secrets), ("--starts", self.starts)):
            if len(words) not in (0, len(self.seats), len(humans(self.seats))):
                raise BadInput(f"{flag} needs one word for each of the {len(self.seats)} players, with commas between.")

    @property
    def has_goal(self) -> bool:
        return bool(self.cooperative or self.book or self.goal)


@dataclass(frozen=True)
class StoryPlan:
    """A story that is yet to begin. Its rulebook says which of moment, place and thread it needs."""

    rulebook: StoryRulebook
    seats: tuple[Seat, ...]
    moment: StoryTime | None = None
    place: str | None = None
    thread: str | None = None
    checks_off: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        self.rulebook.check_seats(self.seats)


Plan = NebulaPlan | StoryPlan
