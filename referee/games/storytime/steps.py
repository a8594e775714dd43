"""Steps through time: "five minutes later", "2 billion years ago", "the next morning"."""

import calendar
import re
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from referee.games.storytime.value import DAY, HOUR, MONTHS, StoryTime

_MINUTES = {"second": 1 / 60, "moment": 1, "minute": 1, "min": 1, "hour": HOUR, "hr": HOUR, "day": DAY}
_MINUTES |= {"night": DAY, "week": 7 * DAY, "fortnight": 14 * DAY}
_MONTHS = {"month": 1, "year": 12, "yr": 12, "decade": 120, "generation": 300, "century": 1200, "centurie": 1200}
_MONTHS |= {"millennium": 12_000, "millennia": 12_000}
_COUNTS = {
    "a": 1,
    "an": 1,
    "half a": 0.5,
    "half an": 0.5,
    "quarter of an": 0.25,
    "couple of": 2,
    "few": 3,
    "several": 5,
}
_UNIT = "|".join([*_MINUTES, *_MONTHS])
_COUNT = "|".join(sorted(_COUNTS, key=len, reverse=True))
_LENGTH = rf"\b(?:(\d+(?:\.\d+)?|{_COUNT})( and a half)? ?)?({_UNIT})(s?)\b( and a half)?"
_LENGTHS = rf"(?P<length>{_LENGTH}(?:,? (?:and )?{_LENGTH})*)"
_WAYS = (
    "ago|back|from now|from today|hence|ahead|in(?:to)? the (?:past|future)|later|on$|after(?:wards?)?|earlier|before"
)
_STEP = re.compile(rf"{_LENGTHS} (?P<way>{_WAYS})\b")
_WITHIN = re.compile(rf"^(?P<way>in|after) (?:a |about )?{_LENGTHS}(?:'? time)?$")
_DAYPART = "morning|afternoon|evening|night|dawn"
_SEASON = "winter|spring|summer|autumn"
_NEIGHBOUR = re.compile(
    rf"\b(?P<way>next|following|previous|last|this|that same|that|same) (?P<unit>{_DAYPART}|{_SEASON}|{_UNIT})\b"
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_NAMES = tuple(month.lower() for month in MONTHS)
_NAMED = re.compile(
    rf"\b(next|following|previous|last|this|that) ({'|'.join(_WEEKDAYS + _MONTH_NAMES)})\b(?! (?:of|in) )"
)
_IDIOMS = {
    r"\b(?:the )?day after tomorrow": "2 days from now",
    r"\b(?:the )?day before yesterday": "2 days ago",
    r"\b(after|before) (?:that|this)$": r"\1",
    r"\btomorrow\b": "1 day from now",
    r"\byesterday\b": "1 day ago",
    r"\btonight\b": "this night",
    r"\btoday\b": "this day",
    r"\b(?:later|earlier) (?=that|the same|this)": "",
    rf"\bthe ({_DAYPART}) after$": r"the next \1",
    rf"\bthe ({_DAYPART}) before$": r"the previous \1",
}


class TimeStep(NamedTuple):
    months: float
    minutes: float
    from_now: bool  # "Ago" counts from the real present, "earlier" from the story's last moment.
    keeps_clock: bool = False  # "An hour later" has a time of day; "next week" has none.


def take_step(text: str, present: StoryTime, last: StoryTime) -> tuple[TimeStep, str] | None:
    """The step that the text takes, and the text without it. A part of the day or a season stays in the text."""
    for idiom, plain in _IDIOMS.items():
        text = re.sub(idiom, plain, text)
    if found := _STEP.search(text) or _WITHIN.search(text):
        sign = -1 if re.search("ago|back|past|earlier|before", found["way"]) else 1
        months, minutes = _length(found["length"])
        from_now = not re.match("later|on|after|earlier|before", found["way"])
        keeps_clock = not months and (abs(minutes) < DAY or minutes % DAY != 0 or "hour" in found["length"])
        return TimeStep(sign * months, sign * minutes, from_now, keeps_clock), text.replace(found[0], " ", 1)
    if found := _NEIGHBOUR.search(text):
        sign = {"next": 1, "following": 1, "previous": -1, "last": -1}.get(found["way"], 0)
        unit, kept = found["unit"], ""
        if re.fullmatch(f"{_DAYPART}|{_SEASON}", unit):
            unit, kept = ("day" if re.fullmatch(_DAYPART, unit) else "year"), unit
        step = TimeStep(sign * _MONTHS.get(unit, 0), sign * _MINUTES.get(unit, 0), found["way"] in ("last", "this"))
        return step, text.replace(found[0], f" {kept} ", 1)
    if found := _NAMED.search(text):
        way, name = found.groups()
        from_now = way in ("last", "this")
        step = _step_to(name, way, present if from_now else last)._replace(from_now=from_now)
        return step, text.replace(found[0], name, 1)
    return None


def _step_to(name: str, way: str, start: StoryTime) -> TimeStep:
    """The step to "next Friday", or to the year of "last March". From a start too coarse to tell, a whole round."""
    sign = -1 if way in ("previous", "last") else 1
    strict = way not in ("this", "that")
    if name in _WEEKDAYS:
        days = sign * (_WEEKDAYS.index(name) - start.stand_in().weekday()) % 7 if start.day else 0
        return TimeStep(0, sign * (days or 7 * strict) * DAY, from_now=False)
    on_the_way = start.month is not None and sign * (_MONTH_NAMES.index(name) + 1 - start.month) > 0
    return TimeStep(sign * 12 * (strict and not on_the_way), 0, from_now=False)


def _length(text: str) -> tuple[float, float]:
    months, minutes = 0.0, 0.0
    for count, half, unit, plural, half_after in re.findall(_LENGTH, text):
        number = (_COUNTS.get(count) or float(count)) if count else (_COUNTS["few"] if plural else 1)
        number += 0.5 * bool(half or half_after)
        months += number * _MONTHS.get(unit, 0)
        minutes += number * _MINUTES.get(unit, 0)
    return months, minutes


def stepped(start: StoryTime, step: TimeStep) -> StoryTime:
    """Where a step leads from a time that has a year. The result is never more exact than the start."""
    time = _add_months(start, round(step.months)) if step.months else start
    if step.minutes:
        time = _add_minutes(time, round(step.minutes))
    return time if step.keeps_clock else replace(time, hour=None, minute=None, daypart=None)


def _add_months(start: StoryTime, months: int) -> StoryTime:
    if start.month is None:
        years = int(months / 12)
        return _add_minutes(_add_years(start, years), (months - 12 * years) * 30 * DAY)
    years, month = divmod(start.month - 1 + months, 12)
    time = _add_years(start, years)
    if months % 12 == 0:  # "Ten years later" promises no day or month.
        return replace(time, month=None, day=None, season=None)
    return replace(time, month=month + 1, day=None, season=None)


def _add_years(start: StoryTime, years: int) -> StoryTime:
    assert start.year is not None
    counted = start.year + (start.year < 0) + years  # With 1 BC as 0, years can be added.
    return replace(start, year=counted if counted > 0 else counted - 1)


def _add_minutes(start: StoryTime, minutes: int) -> StoryTime:
    if abs(start.offset + minutes) >= 365 * DAY:
        cycles, minutes = divmod(minutes, (400 * 365 + calendar.leapdays(0, 400)) * DAY)
        start = _add_years(start, 400 * cycles)
    elif start.day is None or (start.minute is None and minutes % DAY):
        return replace(start, offset=start.offset + minutes)
    before = replace(start, offset=0).stand_in()
    after = start.stand_in() + timedelta(minutes=minutes)
    time = replace(_add_years(start, after.year - before.year), offset=0)
    if start.day is None:
        return replace(time, month=start.month and after.month)
    time = replace(time, month=after.month, day=after.day)
    return time if start.minute is None else replace(time, hour=after.hour, minute=after.minute)
