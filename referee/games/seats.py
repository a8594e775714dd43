"""Who sits at the table."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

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
