"""The four games, each described once. The rest of the program asks a rulebook, and never compares names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.errors import BadInput
from referee.games.seats import Seat
from referee.text import one_of

StoryGame = Literal["now", "here", "here-and-now"]
Rule = Literal["moment", "place", "thread", "link", "realism"]
RULES: tuple[Rule, ...] = ("moment", "place", "thread", "link", "realism")
Pivot = Literal["time", "place"]
Need = Literal["place", "moment", "thread"]


@dataclass(frozen=True)
class Rulebook:
    """What every game has. `name` is as `referee play` takes it."""

    name: str
    title: str
    pitch: str
    fewest_players: int
    most_players: int

    def check_seats(self, seats: Sequence[Seat]) -> None:
        """Check the table. Raises BadInput if the game is not for such a table."""
        fewest, most = self.fewest_players, self.most_players
        if not fewest <= len(seats) <= most:
            way_out = "Name more players, or add --ai 1." if len(seats) < fewest else "Seat fewer players."
            raise BadInput(f"{self.title} is for {fewest} to {most} players, not {len(seats)}. {way_out}")
        names = [seat.name.casefold() for seat in seats]
        for seat in seats:
            if names.count(seat.name.casefold()) > 1:
                raise BadInput(f"Two players are called {seat.name}. Give each a name of their own.")


@dataclass(frozen=True, kw_only=True)
class StoryRulebook(Rulebook):
    """How one story game differs from the others."""

    name: StoryGame
    fewest_players: int = 2
    most_players: int = 6
    needs: tuple[Need, ...]  # What the table picks at the set-up.
    pivot: Pivot | None  # What every scene holds on to. With None the tellers pick, and switch for a token.
    tokens_in_hand: int
    papers: int = 0
    papers_per_player: int = 0
    listeners_take_threads: bool = False  # For a token, and a teller may remove one. Else a thread takes a paper.
    returns_to_moments: bool = False  # Each scene opens a moment on a paper, or takes a token from one.
    has_periods: bool = False
    epilogue_place: Literal["the first place", "the same place", "where you really are"]
    epilogue_rules: tuple[Rule, ...]

    @property
    def has_threads(self) -> bool:
        return "thread" in self.needs

    def rules(self, chosen: Pivot | None, opening: bool) -> tuple[Rule, ...]:
        """The rules that bind an ordinary scene. Where there are no threads, scenes are linked instead."""
        held: Rule = "place" if (self.pivot or chosen) == "place" else "moment"
        if self.has_threads:
            return (held, "thread", "realism")
        return (held, "realism") if opening else (held, "link", "realism")


NEBULA = Rulebook(
    "nebula", "Nebula", "turn words into other words, and race to your secret one", fewest_players=1, most_players=4
)
NOW = StoryRulebook(
    name="now",
    title="Now",
    pitch="tell one moment, in many places",
    needs=("moment", "thread"),
    pivot="time",
    tokens_in_hand=3,
    papers_per_player=2,
    listeners_take_threads=True,
    epilogue_place="the first place",
    epilogue_rules=("realism",),
)
HERE = StoryRulebook(
    name="here",
    title="Here",
    pitch="tell one place, at many moments",
    needs=("place",),
    pivot="place",
    tokens_in_hand=0,
    papers=6,
    returns_to_moments=True,
    epilogue_place="the same place",
    epilogue_rules=("place", "realism"),
)
HERE_AND_NOW = StoryRulebook(
    name="here-and-now",
    title="Here & Now",
    pitch="a story that pivots between the two",
    needs=("place", "moment", "thread"),
    pivot=None,
    tokens_in_hand=3,
    papers=9,
    has_periods=True,
    epilogue_place="where you really are",
    epilogue_rules=("thread", "realism"),
)

STORY_RULEBOOKS = {rulebook.name: rulebook for rulebook in (NOW, HERE, HERE_AND_NOW)}
RULEBOOKS = {rulebook.name: rulebook for rulebook in (NEBULA, *STORY_RULEBOOKS.values())}


def find_rulebook(name: str) -> Rulebook:
    """The game that goes by a name, however it is typed. Raises BadInput."""
    return RULEBOOKS[one_of(name, list(RULEBOOKS), "game")]
