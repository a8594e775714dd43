"""A game of Nebula at one instant: the public table, the secrets, and what one seat may see."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from referee.games.nebula.moves import ADVANCED, NebulaMove, Word
from referee.games.rulebooks import NEBULA, Rulebook
from referee.games.seats import Seat

MOST_HALOES = 3
SECONDS_PER_PLAYER = 9 * 60

Ending = Literal["won", "resigned", "drawn", "time"]


class NebulaSetup(Struct, frozen=True, tag="nebula", omit_defaults=True):
    """How a game starts. A secret is None when it is on paper. A `goal` makes it cooperative, with no secrets.

    `book` and `extra_scraps` say how the words were drawn, so that a rematch is dealt in the same way.
    """

    seats: tuple[Seat, ...]
    space: str
    starts: tuple[Word, ...]
    secrets: tuple[Word | None, ...]
    size: int = 3
    goal: Word | None = None
    book: str | None = None
    extra_scraps: bool = True


@dataclass(frozen=True)
class Sheet:
    """All that is public about one player. `haloes` holds keys, and `spent` names of advanced operations."""

    seat: Seat
    words: tuple[Word, ...]
    haloes: frozenset[str] = frozenset()
    spent: frozenset[str] = frozenset()
    revealed: Word | None = None
    resigned: bool = False

    def find(self, word: Word) -> Word | None:
        """The word as it is written on this sheet."""
        return next((own for own in self.words if own.key == word.key), None)

    @property
    def haloed(self) -> tuple[Word, ...]:
        return tuple(word for word in self.words if word.key in self.haloes)


@dataclass(frozen=True)
class Played:
    """A move that the table let stand, or refused."""

    seat: int
    move: NebulaMove
    stands: bool


@dataclass(frozen=True)
class Board:
    """What everyone at the table can see. It has no room for a secret that is not revealed."""

    space: str
    size: int  # How many words a constellation needs.
    goal: Word | None
    sheets: tuple[Sheet, ...]
    turn: int = 0
    round: int = 1
    history: tuple[Played, ...] = ()
    ending: Ending | None = None
    winner: int | None = None

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(sheet.seat for sheet in self.sheets)

    @property
    def mover(self) -> Sheet:
        return self.sheets[self.turn]

    @property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for sheet in self.sheets for word in sheet.words)

    @property
    def seconds(self) -> int | None:
        """The time that a cooperative team has in all."""
        return SECONDS_PER_PLAYER * len(self.sheets) if self.goal else None

    def owner(self, word: Word) -> int | None:
        return next((number for number, sheet in enumerate(self.sheets) if sheet.find(word)), None)

    def advanced_left(self, seat: int) -> tuple[str, ...]:
        """The advanced operations that a seat may still use. A cooperative team shares one of each."""
        sheets = self.sheets if self.goal else (self.sheets[seat],)
        return tuple(name for name in ADVANCED if not any(name in sheet.spent for sheet in sheets))

    def neighbour(self, step: int) -> int:
        """The next player still in the game: to the mover's left for 1, and right for -1."""
        count = len(self.sheets)
        around = ((self.turn + step * distance) % count for distance in range(1, count + 1))
        return next(seat for seat in around if not self.sheets[seat].resigned)


@dataclass(frozen=True)
class View:
    """What one seat knows. `secret` is its own, or the team's goal; None when it is on paper."""

    board: Board
    seat: int
    secret: Word | None


@dataclass(frozen=True)
class Nebula:
    board: Board
    secrets: tuple[Word | None, ...]

    @property
    def rulebook(self) -> Rulebook:
        return NEBULA

    @property
    def over(self) -> bool:
        return self.board.over

    def view(self, seat: int) -> View:
        return View(self.board, seat, self.board.goal or self.secrets[seat] or self.board.sheets[seat].revealed)
