"""From what a player typed to a story time."""

import re
from datetime import datetime

from msgspec.structs import replace

from referee.errors import BadInput
from referee.games.storytime.clock import take_clock
from referee.games.storytime.dates import is_filler, take_date, take_figures
from referee.games.storytime.numerals import in_figures
from referee.games.storytime.steps import TimeStep, stepped, take_step
from referee.games.storytime.value import AmbiguousDate, StoryTime

MAX_LENGTH = 200
_NOW = re.compile(r"(right |just )?now|(the )?present( day| moment| time)?|this (very )?(moment|minute|instant)")


def read_time(text: str, now: datetime, after: StoryTime | None = None) -> StoryTime:
    """Read a moment as people say it. What cannot be placed stays a label.

    "Five minutes later" counts from `after`, or else from `now`; "five minutes ago" always counts from `now`.
    Raises AmbiguousDate for "5.8.1932", and BadInput for a date or an hour that does not exist.
    """
    label = text.strip()
    if not label:
        raise BadInput("Give a moment, such as “10:20 AM, August 5th, 1932”, “the 1920s” or “now”.")
    if len(label) > MAX_LENGTH:
        raise BadInput(f"A moment can be at most {MAX_LENGTH} characters long. Say it more briefly.")
    words = in_figures(" ".join(label.lower().replace("’", "'").split()).strip('"“”!?')).removesuffix(".")
    present = StoryTime(label, now.year, now.month, now.day, now.hour, now.minute)
    if _NOW.fullmatch(words):
        return present
    if taken := take_step(words, present, after or present):
        step, rest = taken
        return replace(_read_step(step, rest, label, present, after or present), label=label)
    return _read_date(words, label, now.year)


def _read_step(step: TimeStep, rest: str, label: str, present: StoryTime, last: StoryTime) -> StoryTime:
    """`rest` may name the start ("after 5 August 1932"), or narrow the end ("at dawn")."""
    assert present.year is not None
    named, unread = _take_time(rest, label, present.year)
    if named.year is not None:
        return stepped(named, step) if re.search(r"\b(after|before)\b", label.lower()) else named
    start = present if step.from_now else last
    if start.year is None or not is_filler(unread):  # "Two days after the wedding"
        return StoryTime(label)
    time = stepped(start, step)
    if named.month or named.season:
        time = replace(time, month=named.month, day=named.day, season=named.season)
    if named.hour is not None:
        time = replace(time, hour=named.hour, minute=named.minute, daypart=named.daypart)
    return time


def _read_date(words: str, label: str, this_year: int) -> StoryTime:
    time, unread = _take_time(words, label, this_year)
    # In "the night Grandma left" or "when we may meet", a word of the calendar dates nothing.
    return time if time.year or time.day or time.minute is not None or is_filler(unread) else StoryTime(label)


def _take_time(words: str, label: str, this_year: int) -> tuple[StoryTime, str]:
    """The date and hour in the words, and the words left over."""
    dates, words = take_figures(words)
    clock, words = take_clock(words)
    time = StoryTime(label, hour=clock.hour, minute=clock.minute, daypart=clock.daypart)
    readings = [take_date(f"{date} {words}", time, this_year) for date in dates or [""]]
    if len(readings) > 1:
        raise AmbiguousDate(tuple(reading for reading, _ in readings))
    return readings[0]
