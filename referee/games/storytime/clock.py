"""The time of day: "10:20 AM", "10h20", "quarter past five in the afternoon", "dawn"."""

import re
from typing import NamedTuple

from referee.errors import BadInput

_DAYPARTS = {
    "small hours": 3, "dawn": 6, "daybreak": 6, "sunrise": 6, "first light": 6, "breakfast": 8, "morning": 9,
    "lunchtime": 13, "afternoon": 15, "teatime": 17, "sunset": 19, "dusk": 19, "twilight": 19, "evening": 19,
    "nightfall": 20, "night": 22,
}  # fmt: skip
_DAYPART = re.compile(rf"\b({'|'.join(_DAYPARTS)})\b")
_HALF = r"(?: ?(?P<half>[ap])\.?m\b\.?| (?:in the|at|this|that) (?P<part>morning|afternoon|evening|night))"
_PAST = r"(?:(?:a )?(?P<by>quarter|half|\d\d?)(?: minutes?)? (?P<way>past|after|to|before) )"
_START = r"(?<![\d./:])\b"
_CLOCKS = [
    re.compile(_START + pattern)
    for pattern in (
        rf"{_PAST}?(?P<hour>noon|midday|midnight)\b",
        rf"(?P<hour>\d\d?)(?::|h(?=\d|\b))(?P<minute>\d\d)?(?::\d\d)?z?{_HALF}?",
        rf"{_PAST}?(?P<hour>\d\d?)(?:[. -]?(?P<minute>[0-5]\d))??(?: o'?clock)?{_HALF}",
        rf"{_PAST}?(?P<hour>\d\d?) o'?clock",
        rf"{_PAST}(?P<hour>\d\d?)\b(?=,| on | in |$)",
        r"(?P<hour>[012]\d)(?P<minute>[0-5]\d) ?(?:hours|hrs)\b",
        r"(?P<hour>\d\d?)\.(?P<minute>\d\d)(?=,| on )",
        r"at (?P<hour>\d\d?)(?:[. ](?P<minute>\d\d))?(?=,| on |$)",
    )
]


class Clock(NamedTuple):
    hour: int | None = None
    minute: int | None = None
    daypart: str | None = None


def take_clock(text: str) -> tuple[Clock, str]:
    """The time of day in the text, and the text without it."""
    text = re.sub(r"\b12 (?=noon|midday|midnight)", "", text)
    daypart = _DAYPART.search(text)
    for pattern in _CLOCKS:
        if found := pattern.search(text):
            clock = _read(found, daypart[0] if daypart else None)
            return clock, _DAYPART.sub(" ", pattern.sub(" ", text, count=1))
    if daypart:
        return Clock(_DAYPARTS[daypart[0]], None, daypart[0]), _DAYPART.sub(" ", text)
    return Clock(), text


def _read(found: re.Match[str], daypart: str | None) -> Clock:
    parts = found.groupdict()
    named = {"noon": 12, "midday": 12, "midnight": 0}
    hour = named[parts["hour"]] if parts["hour"] in named else int(parts["hour"])
    minute = int(parts.get("minute") or 0)
    half = parts.get("half")
    if hour * 60 + minute > 24 * 60 or minute > 59 or (half == "a" and hour > 12):
        raise BadInput(f"There is no such time of day as “{found[0].strip()}”. Write it like 10:20 AM or 22:20.")
    if hour <= 12 and parts["hour"] not in named and (half or daypart):
        hour = hour % 12 + 12 * (half == "p" if half else _is_after_noon(hour, daypart or ""))
    if by := parts.get("by"):
        minutes = {"quarter": 15, "half": 30}.get(by) or int(by)
        minute += minutes if parts["way"] in ("past", "after") else -minutes
    return Clock(*divmod((hour * 60 + minute) % (24 * 60), 60))


def _is_after_noon(hour: int, daypart: str) -> bool:
    """Eleven at night is, but two at night is not."""
    return 6 <= hour < 12 if daypart == "night" else _DAYPARTS[daypart] > 12
