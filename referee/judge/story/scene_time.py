"""What story time knows about a scene."""

import re
from datetime import datetime, timedelta

from referee.errors import BadInput
from referee.games.storytime import AmbiguousDate, StoryTime, read_time

_MOMENT = timedelta(minutes=7)  # The rules say "about five".
_OPENING = re.compile(
    r"(?:(?:and|but|then),? )*(?:(?:in|by) (?P<year>\d{4})\b|(?P<step>(?:[\w-]+ ){1,4}?later"
    r"|next morning|the (?:next|following) (?:morning|day|week|month|year))\b)",
    re.IGNORECASE,
)
# Plans, forecasts and reported words may speak of any time.
_NOT_NARRATED = re.compile(r"""\b(?:will|would|had|should|might|going to|says?|said|still)\b|['’](?:ll|d)\b|["“”]""")
_HOUR = re.compile(r"\b\d\d?(?:[:.]\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b|\b(?:noon|midnight)\b", re.IGNORECASE)


def setting(moment: str | None) -> StoryTime:
    """When a scene is set. "An hour later" has no year here, since the judge is not told what it follows."""
    return _read(moment or "", after=StoryTime(""))


def _read(text: str, after: StoryTime) -> StoryTime:
    try:
        return read_time(text, datetime.now(), after)
    except AmbiguousDate as both:
        return StoryTime(text, both.readings[0].year)
    except BadInput:
        return StoryTime(text)


def years_of(time: StoryTime) -> str | None:
    """The year, decade or age alone, in words."""
    return None if time.year is None else StoryTime(time.label, time.year, span=time.span).describe()


def stated_jump(sentence: str, time: StoryTime) -> str | None:
    """A reason, if the sentence opens by moving the narration to a time that lies outside the moment."""
    opening = _OPENING.match(sentence)
    if opening is None or _NOT_NARRATED.search(sentence):
        return None
    if opening["step"]:
        start = StoryTime("", 2000, 6, 15, 12, 0)
        end = _read(opening["step"], start)
        if end.year and (end.year != start.year or abs(end.stand_in() - start.stand_in()) > _MOMENT):
            return f"“{opening['step']}” goes beyond the five minutes of the moment."
    elif time.year and not time.year <= int(opening["year"]) < time.year + time.span:
        return f"The narration moves to {opening['year']}, but the moment is in {years_of(time)}."
    return None


def stated_hours(sentence: str, before: str) -> str | None:
    """A reason, if the sentence gives an hour well apart from one that the scene gave before.

    The moment's own hour proves nothing, since local times differ.
    """
    first, then = _HOUR.search(before), _HOUR.search(sentence)
    if first and then and not _NOT_NARRATED.search(sentence):
        start, end = setting(first[0]), setting(then[0])
        if None not in (start.hour, end.hour) and abs(end.stand_in() - start.stand_in()) > _MOMENT:
            return f"The scene runs from {first[0]} to {then[0]}, more than the five minutes of the moment."
    return None
