"""Signs that a scene leaves its moment: a length of time, another year or day, or two hours that lie apart."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

from referee.games.storytime import StoryTime
from referee.games.storytime.numerals import in_figures
from referee.judge.story.scene_time import setting, years_of
from referee.judge.story.signs import Sign, lead_in

_MOMENT_MINUTES = 7  # The rules say "about five".
_LENGTH_WEIGHT = 2.0
_JUMP_WEIGHT = 6.0
_YEAR_WEIGHT = 3.0
_DATELINE_WEIGHT = 12.0

_COUNT = (
    r"(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|hundred|few|couple|several|many|some|half|quarter|of|more|whole|entire|full|long|another|next"
    r"|following|all|rest|the)"
)
_LENGTH = re.compile(
    rf"\b(?P<count>(?:{_COUNT}[\s-]+){{0,5}})(?P<unit>min(?:ute)?|hour|hr|day|night|morning|afternoon|evening|week"
    r"|weekend|fortnight|month|summer|winter|year|decade|centur(?:y|ie))(?P<plural>s)?\b(?P<later> later)?",
    re.I,
)
_NOT_PASSING = re.compile(r"[ -](?:ago|old|off|away|before|earlier|back|late|early|from|of)\b|['’]", re.I)
_ONWARD = re.compile(r"\bthe (?:next|following)\b", re.I)  # A bare "next week" is a plan.
_LASTING = re.compile(r"\b(?:all|rest|whole|entire|few|couple|several|many|half|an|another)\b", re.I)
_YEAR = re.compile(r"(?<![\d$£€#.,:/-])\b(?:1\d|20)\d\d\b(?![%/-]|[.,:]\d)")
_DATES_THE_SCENE = re.compile(
    r"(?:^|\b(?:it['’]?s|it is|it was|year is|year was|we['’]?re in|we are in)(?: now| the year)?"
    r"(?: (?:spring|summer|autumn|winter|\w+(?:uary|ber)|march|april|may|june|july|august)(?: of)?)?)$"
)
_IT_IS = re.compile(r"\bit(?:['’]?s| is| was) (?=((?:[\w'’]+ ?){1,5}))", re.I)
_HOUR = re.compile(r"\b\d\d?(?:[:.]\d\d)? ?[ap]m\b|\b\d\d?:\d\d\b|\b(?:noon|midnight)\b", re.I)
# Plans, forecasts and reported words may speak of any time.
_NOT_NARRATED = re.compile(r"""\b(?:will|would|had|should|might|going to|says?|said|still)\b|['’](?:ll|d)\b|["“”]""")


def time_signs(text: str, time: StoryTime) -> Iterator[Sign]:
    yield from _lengths(text)
    yield from _years(text, time)
    yield from _days(text, time)
    yield from _hours(text)


def _lengths(text: str) -> Iterator[Sign]:
    for found in _LENGTH.finditer(text):
        jumps = found["later"] or _ONWARD.search(found["count"])
        lasts = found["plural"] or _LASTING.search(found["count"]) or found["count"].lower() == "a "
        if (jumps or lasts) and not _NOT_PASSING.match(text, found.end()) and not _is_brief(found):
            weight = _JUMP_WEIGHT if jumps and _is_narrated(text, found) else _LENGTH_WEIGHT
            yield Sign(
                found.span(), f"“{' '.join(found[0].split())}” goes beyond the five minutes of the moment.", weight
            )


def _is_brief(length: re.Match[str]) -> bool:
    if not length["unit"].lower().startswith("min"):
        return False
    counts = re.findall(r"\d+", in_figures(length["count"].lower()))
    return not counts or int(counts[-1]) <= _MOMENT_MINUTES


def _years(text: str, time: StoryTime) -> Iterator[Sign]:
    for found in _YEAR.finditer(text):
        # On New Year's Eve it is already next year somewhere.
        new_year = (time.month, time.day) in ((12, 31), (1, 1))
        if time.year and time.last_year and not time.year - new_year <= int(found[0]) <= time.last_year + new_year:
            before = lead_in(text, found.start(), 5)
            opens = len(text[: found.start()].split()) <= 4 and before in ("", "in")
            dates = (opens or (before and _DATES_THE_SCENE.search(before))) and _is_narrated(text, found)
            reason = f"This is set in {found[0]}, but the moment is in {years_of(time)}."
            yield Sign(found.span(), reason, _DATELINE_WEIGHT if dates else _YEAR_WEIGHT)


def _days(text: str, time: StoryTime) -> Iterator[Sign]:
    """Find a day of the year that the scene says it is. The day before or after may be a matter of time zones."""
    for found in _IT_IS.finditer(text) if time.month else ():
        words = found[1].split()
        said = (" ".join(words[:count]) for count in range(1, len(words) + 1))
        if date := next((date for date in map(setting, said) if date.month and date.day), None):
            ours, theirs = (StoryTime("", 2000, one.month, one.day).stand_in() for one in (time, date))
            apart = 1 < abs(ours - theirs).days < 365 if time.day else date.month != time.month
            if apart and _is_narrated(text, found):
                reason = f"This is set on “{date.label}”, which is not the day of the moment."
                yield Sign((found.end(), found.end() + len(date.label)), reason, _DATELINE_WEIGHT)


def _hours(text: str) -> Iterator[Sign]:
    """The moment's own hour proves nothing, since local times differ. Only two hours in one scene do."""
    for first, then in pairwise(_HOUR.finditer(text)):
        start, end = setting(first[0]), setting(then[0])
        apart = abs(end.stand_in() - start.stand_in()) > timedelta(minutes=_MOMENT_MINUTES)
        if None not in (start.hour, end.hour) and apart and _is_narrated(text, then):
            reason = f"The scene runs from {first[0]} to {then[0]}, more than the five minutes of the moment."
            yield Sign(then.span(), reason, _LENGTH_WEIGHT)


def _is_narrated(text: str, found: re.Match[str]) -> bool:
    after = re.split(r"[.!?;]", text[found.end() :], maxsplit=1)[0].split()[:4]
    return not _NOT_NARRATED.search(" ".join([lead_in(text, found.start(), 8), *after]))
