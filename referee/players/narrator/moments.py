"""The new moments that the co-narrator opens in a place."""

from datetime import datetime
from random import Random

from referee.games.story.state import Story
from referee.games.storytime import StoryTime, read_time
from referee.games.storytime.value import MONTHS, say_year
from referee.players.narrator.circumstances import ERAS, circumstances_at, in_place, year_of
from referee.players.narrator.material import passages

_DAYPARTS = ("a morning", "a morning", "an afternoon", "an afternoon", "an evening", "a night")
_NARROW_ERAS = frozenset(ERAS) - {"people", "settled", "lately"}


def new_moment(story: Story, place: str, now: datetime, rng: Random) -> StoryTime:
    """A moment that no scene or paper has, by preference in an era that the story has seen little of."""
    shown = [told.frame.when for told in story.scenes if told.frame.when] + [paper.moment for paper in story.papers]
    taken = {moment.describe() for moment in shown}
    eras = [_era(moment) for moment in dict.fromkeys(shown)]
    while True:
        drawn = [read_time(_label(rng), now) for _ in range(3)]
        fresh = [moment for moment in drawn if moment.describe() not in taken and _is_plain(moment, place)]
        if fresh:
            return min(fresh, key=lambda moment: eras.count(_era(moment)) + ("people" not in _facts(moment)) / 2)


def _label(rng: Random) -> str:
    span = rng.choice(passages("moments"))
    if span.text != "any year":
        return rng.choice(span.text.split("; "))
    year = rng.randint(int(span.first_year), int(span.last_year))
    return f"{rng.choice(_DAYPARTS)} in {rng.choice(MONTHS)} {say_year(year)}"


def _is_plain(moment: StoryTime, place: str) -> bool:
    """Whether we can tell what the place is like then. It is hard to write about one that may not be built yet."""
    return year_of(moment) > 1920 or "unknown" not in in_place(circumstances_at(moment, None), place).facts


def _facts(moment: StoryTime) -> frozenset[str]:
    return circumstances_at(moment, None).facts


def _era(moment: StoryTime) -> frozenset[str]:
    return _facts(moment) & _NARROW_ERAS
