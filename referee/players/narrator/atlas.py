"""Real towns, their local hours and the names of their people."""

from dataclasses import dataclass
from functools import cache

from referee.players.narrator.material import find_term, passages

_HOURS = ("twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


@dataclass(frozen=True)
class Town:
    name: str
    latitude: int
    longitude: int
    since: int
    facts: tuple[str, ...]

    def name_in(self, year: int) -> str:
        if year < self.since:
            return f"what will one day be {self.name}"
        return f"what was once {self.name}" if year > 10_000 else self.name

    @property
    def zone(self) -> int:
        """Hours ahead of Greenwich, by the sun."""
        return round(self.longitude / 15)


@cache
def towns() -> tuple[Town, ...]:
    found = []
    for line in passages("towns"):
        latitude, longitude, since, *facts = line.text.split()
        found.append(Town(line.label, int(latitude), int(longitude), int(since), (*line.tags, *facts)))
    return tuple(found)


def town_in(text: str) -> Town | None:
    return next((town for town in towns() if find_term(town.name, text)), None)


def zone_in(text: str) -> int | None:
    """The hours ahead of Greenwich of the first place that the text names."""
    zones = [(town.name, town.zone) for town in towns()]
    zones += [(name, int(line.label)) for line in passages("zones") for name in line.terms]
    named = [(found.start(), zone) for name, zone in zones if (found := find_term(name, text))]
    return min(named)[1] if named else None


def say_hour(hour: int) -> str:
    if hour % 12 == 0:
        return "noon" if hour else "midnight"
    part = "in the morning" if hour < 12 else "in the afternoon" if hour < 18 else "in the evening"
    return f"{_HOURS[hour % 12]} {'at night' if hour > 21 else part}"
