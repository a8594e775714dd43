"""What is true where and when a scene is set, as the facts that passages ask for."""

import math
import re
from dataclasses import dataclass, field

from referee.games.storytime import StoryTime
from referee.games.storytime.value import SEASON_MONTHS
from referee.players.narrator.material import Passage, find_term, passages

UNDATED = 1980  # A moment that is a mere label, such as "the night Grandma left", is within living memory.
ERAS = {
    "lifeless": (-math.inf, -450_000_000),
    "wild": (-450_000_000, -100_000),
    "stone": (-100_000, -3000),
    "old": (-3000, 1820),
    "steam": (1820, 1946),
    "modern": (1946, 2000),
    "present": (2000, 2070),
    "future": (2070, 100_000),
    "after": (100_000, math.inf),
    # Wider spans, for passages that suit several eras.
    "people": (-100_000, 100_000),
    "settled": (-3000, 2070),
    "lately": (1850, 2070),
}
_DAYPARTS = ("night",) * 5 + ("dawn",) * 3 + ("day",) * 10 + ("evening",) * 4 + ("night",) * 2
_SEASONS = ("winter", "spring", "summer", "autumn")
_IN_FRONT = re.compile(r"\b(?:front of|outside|steps of|entrance|door of|gates? of)\b", re.IGNORECASE)
_SURELY_UNBUILT = 250  # Years before the usual age of a kind of place. In between, a scene leaves it open.
_RUINED = 2600


@dataclass(frozen=True)
class Circumstances:
    year: int
    facts: frozenset[str]
    slots: dict[str, str] = field(default_factory=dict)

    def having(self, *facts: str, **slots: str) -> "Circumstances":
        return Circumstances(self.year, self.facts | set(facts), self.slots | slots)

    def __or__(self, other: "Circumstances") -> "Circumstances":
        return self.having(*other.facts, **other.slots)


def year_of(when: StoryTime | None) -> int:
    if when is None:
        return UNDATED
    if when.year is not None:
        return when.year + when.span // 2
    named = (age for age in passages("ages") if any(find_term(term, when.label) for term in age.terms))
    return next((int(age.label) for age in named), UNDATED)


def circumstances_at(when: StoryTime | None, hour: int | None, latitude: int = 45) -> Circumstances:
    """The era, and the time of day and the season where they are known."""
    year = year_of(when)
    facts = {era for era, (first, last) in ERAS.items() if first <= year < last}
    if hour is not None:
        facts.add(_DAYPARTS[hour])
    if hour is None or 7 <= hour < 20:
        facts.add("awake")
    month = when and (when.month or SEASON_MONTHS.get(when.season or ""))
    if month and abs(latitude) > 33:
        facts.add(_SEASONS[(month // 3 + 2 * (latitude < 0)) % 4])
    return Circumstances(year, frozenset(facts))


def in_place(circumstances: Circumstances, place: str) -> Circumstances:
    """Add what the place is in that year. It is `site` at any time, and `here` only while it stands."""
    kind, word = kind_of_place(place)
    site = f"the {word}" if word else "this place"
    circumstances = circumstances.having(site=site, here="this place")
    if kind is None or "home" not in kind.tags or circumstances.year < kind.first_year:
        circumstances = circumstances.having("public")
    if "people" not in circumstances.facts:
        return circumstances
    if kind and kind.first_year > -math.inf and circumstances.year >= _RUINED:
        return circumstances.having("ruined", "outdoors")
    if kind and circumstances.year >= kind.first_year:
        return circumstances.having(*kind.tags, here=site)
    if kind and circumstances.year < kind.first_year - _SURELY_UNBUILT:
        return circumstances.having("unbuilt", "outdoors")
    return circumstances.having("unknown")


def kind_of_place(place: str) -> tuple[Passage | None, str]:
    """The first place word counts, as in "the garden of the inn", but the last of a compound, as in "hotel bar"."""
    matches = [
        (found, kind, term) for kind in passages("places") for term in kind.terms if (found := find_term(term, place))
    ]
    if not matches:
        return None, ""
    matches.sort(key=lambda match: (match[0].start(), match[0].end()))
    found, kind, term = matches[0]
    for later in matches[1:]:
        if not place[found.end() : later[0].start()].strip() and later[0].end() > found.end():
            found, kind, term = later
    if "indoors" in kind.tags and _IN_FRONT.search(place[: found.start()]):
        return kind_of_place("street")
    return kind, kind.label or term
