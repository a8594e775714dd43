"""Who sits at the table."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from referee.errors import BadInput

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")


class Seat(Struct, frozen=True, omit_defaults=True):
    """A human, or an AI player of some level."""

    name: str
    level: Level | None = None

    @property
    def is_ai(self) -> bool:
        return self.level is not None


def humans(seats: Sequence[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if not seat.is_ai]


def check_seats(seats: Sequence[Seat], game: str, fewest: int, most: int) -> None:
    if not fewest <= len(seats) <= most:
        way_out = "Name more players, or add --ai 1." if len(seats) < fewest else "Seat fewer players."
        raise BadInput(f"{game} is for {fewest} to {most} players, not {len(seats)}. {way_out}")
    names = [seat.name.casefold() for seat in seats]
    for seat in seats:
        if names.count(seat.name.casefold()) > 1:
            raise BadInput(f"Two players are called {seat.name}. Give each a name of their own.")
