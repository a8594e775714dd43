"""A moment in a story. `datetime` cannot be one: it stops at year 1 and knows no "summer of 1969"."""

from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct

from referee.errors import BadInput

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
SEASON_MONTHS = {"winter": 1, "spring": 4, "summer": 7, "autumn": 10}  # For the order of papers alone.
HOUR = 60
DAY = 24 * HOUR
_DEEP_TIME = 100_000  # Further off than this, nobody counts years by the calendar.


class StoryTime(Struct, frozen=True, omit_defaults=True):
    """What the player typed, and as much of a date as it gives. Years BC are negative; there is no year 0."""

    label: str
    year: int | None = None
    month: Annotated[int, Meta(ge=1, le=12)] | None = None
    day: Annotated[int, Meta(ge=1, le=31)] | None = None
    hour: Annotated[int, Meta(ge=0, le=23)] | None = None
    minute: Annotated[int, Meta(ge=0, le=59)] | None = None
    span: int = 1  # The years covered from `year` on: 10 for a decade, 100 for a century.
    season: str | None = None
    daypart: str | None = None  # "dawn", where `hour` is only a typical hour for it.
    # Minutes past a date too coarse to show them: "an hour later" than 1932.
    offset: Annotated[int, Meta(ge=-(10**8), le=10**8)] = 0

    @property
    def last_year(self) -> int | None:
        """The latest year that this may be."""
        return None if self.year is None else self.year + self.span - 1

    def describe(self) -> str:
        """What was understood, to be said back to the player."""
        clock = self.daypart or (None if self.hour is None else f"{self.hour:02}:{self.minute or 0:02}")
        month = MONTHS[self.month - 1] if self.month else self.season
        date = " ".join(str(part) for part in (self.day, month, self._years()) if part)
        understood = ", ".join(part for part in (clock, date, _say_offset(self.offset)) if part)
        return understood or f"“{self.label}” (a label, with no date)"

    def sort_key(self) -> tuple[bool, int, int]:
        """The order of time. What has no year comes last, and keeps its order in a stable sort."""
        if self.year is None:
            return (True, 0, 0)
        new_year = StoryTime(self.label, self.year).stand_in()
        return (False, self.year, (self.stand_in() - new_year) // timedelta(minutes=1))

    def stand_in(self) -> datetime:
        """The start of this time, moved by whole 400-year cycles of the calendar to where `datetime` works."""
        year = self.year or 2000
        month = self.month or SEASON_MONTHS.get(self.season or "", 1)
        first = datetime(2000 + (year + (year < 0)) % 400, month, 1)
        minutes = (self.minute or 0) + self.offset
        return first + timedelta(days=(self.day or 1) - 1, hours=self.hour or 0, minutes=minutes)

    def _years(self) -> str | None:
        if self.year is None:
            return None
        if abs(self.year) >= _DEEP_TIME:
            return f"about {_say_large(abs(self.year))} years {'ago' if self.year < 0 else 'from now'}"
        if self.span == 10 and self.year > 0 and self.year % 10 == 0:
            return f"the {self.year}s"
        if self.span > 1:
            return f"{say_year(self.year)} to {say_year(self.year + self.span - 1)}"
        return say_year(self.year)


class AmbiguousDate(BadInput):
    """A date in figures that reads differently day first and month first."""

    def __init__(self, readings: tuple[StoryTime, ...]) -> None:
        choices = " or ".join(reading.describe() for reading in readings)
        super().__init__(f"“{readings[0].label}” could be {choices}. Write the month as a word.")
        self.readings = readings


def say_year(year: int) -> str:
    digits = f"{abs(year):,}" if abs(year) >= 10_000 else str(abs(year))
    if year < 0:
        return f"{digits} BC"
    return f"{digits} AD" if year < 1000 else digits


def _say_large(number: int) -> str:
    for name, size in (("trillion", 10**12), ("billion", 10**9), ("million", 10**6)):
        if number >= size * 0.99:
            return f"{round(number / size, 2):g} {name}"
    return f"{round(number, -4):,}"


def _say_offset(minutes: int) -> str | None:
    if not minutes:
        return None
    unit, size = next(pair for pair in (("day", DAY), ("hour", HOUR), ("minute", 1)) if abs(minutes) >= pair[1])
    count = round(abs(minutes) / size)
    return f"{count} {unit}{'s' * (count != 1)} {'later' if minutes > 0 else 'earlier'}"
