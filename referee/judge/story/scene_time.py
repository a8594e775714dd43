"""When a scene is set, as far as the judge can tell."""

from datetime import datetime

from referee.errors import BadInput
from referee.games.storytime import AmbiguousDate, StoryTime, read_time


def setting(moment: str | None) -> StoryTime:
    """When a scene is set. "An hour later" has no year here, since the judge is not told what it follows."""
    text = moment or ""
    try:
        return read_time(text, datetime.now(), after=StoryTime(""))
    except AmbiguousDate as both:
        return StoryTime(text, both.readings[0].year)
    except BadInput:
        return StoryTime(text)


def years_of(time: StoryTime) -> str | None:
    """The year, decade or age alone, in words."""
    return None if time.year is None else StoryTime(time.label, time.year, span=time.span).describe()
