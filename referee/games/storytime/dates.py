"""Calendar dates: "August 5th, 1932", "1932-08-05", "44 BC", "the 1920s", "Christmas 1914"."""

import calendar
import re

from msgspec.structs import replace

from referee.errors import BadInput
from referee.games.storytime.value import MONTHS, StoryTime, say_year

_MONTH_NUMBERS = {
    name.lower(): number for number, month in enumerate(MONTHS, 1) for name in (month, month[:3], month[:4])
}
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NUMBERS)})\b\.?"
_BC = r"b\.?c\b\.?(?:e\b\.?)?|bce\b"
_ERA = rf"(?:(?P<bc>{_BC})|a\.?d\b\.?|c\.?e\b\.?)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_DAYS_OF_MONTHS = [
    rf"\b{_DAY}[ .-]*(?:(?:day )?of )?{_MONTH}",
    rf"\b{_MONTH} ?(?:the )?{_DAY}(?! ?{_ERA})",
    rf"\b{_MONTH}",
]
_FEASTS = {
    "christmas eve": "24 dec", "christmas day": "25 dec", "christmas": "25 dec", "boxing day": "26 dec",
    "new year's eve": "31 dec", "new year's day": "1 jan", "halloween": "31 oct", "valentine's day": "14 feb",
    "may day": "1 may", "bastille day": "14 jul", "ides of march": "15 mar",
}  # fmt: skip
_YEARS = [
    rf"\b(?P<year>\d+) ?{_ERA}",
    r"\b(?:a\.?d\.?|year) ?(?P<year>\d+)\b",
    r"\b(?P<year>\d{4})\b(?! (?:year|month|week|day|hour|minute))",
    r"^(?:\W|(?:in|of|circa|c|about|around|early|late|mid|the|a|on|at)\b)*+(?P<year>\d+)\W*$",
]
_FILLER = re.compile(r"\b(?:the|an?|one|1|of|in|on|at|about|around|early|late|mid|just|sharp|exactly|\w+day)\b|\W")


def is_filler(text: str) -> bool:
    """Whether these words say nothing that would change a date."""
    return not _FILLER.sub("", text)


def take_figures(text: str) -> tuple[list[str], str]:
    """Each way to read a date in figures, with its month as a word, and the text without that date."""
    if found := re.search(r"\b(\d{3,})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:t(?=\d)|\b)", text):
        year, orders = found[1], [(found[3], found[2])]
        if not found[3] and int(found[2]) > 12:  # "1914-18" is no month.
            return [], text
    elif found := re.search(r"\b(\d\d?)[-/.](\d\d?)[-/.](\d+)\b", text):
        year, orders = found[3], [(found[1], found[2]), (found[2], found[1])]
        if len(year) == 2 and not re.search(_ERA, text):
            raise BadInput(f"“{found[0]}” does not say its century. Write the year in full, or add AD or BC.")
    else:
        return [], text
    dates = [
        f"{int(day) if day else ''} {MONTHS[int(month) - 1].lower()}" for day, month in orders if 0 < int(month) < 13
    ]
    if not dates:
        raise BadInput(f"There is no such date as “{found[0]}”. Write it like 5 August 1932.")
    return list(dict.fromkeys(dates)), f"{text[: found.start()]} year {year} {text[found.end() :]}"


def take_date(text: str, time: StoryTime, this_year: int) -> tuple[StoryTime, str]:
    """`time` with the date that the text gives, and the text without that date."""
    text = re.sub("|".join(_FEASTS), lambda found: _FEASTS[found[0]], text)
    if found := _first(_DAYS_OF_MONTHS, text):
        day = found.groupdict().get("day")
        time, text = replace(time, month=_MONTH_NUMBERS[found["month"]], day=day and int(day)), _without(found)
    if found := re.search(r"\b(?:mid)?(winter|spring|summer|autumn|fall(?! of (?!\d)))(?:time)?\b", text):
        time, text = replace(time, season=found[1].replace("fall", "autumn")), _without(found)
    time, text = _take_years(text, time, this_year)
    _check(time)
    return time, text


def _take_years(text: str, time: StoryTime, this_year: int) -> tuple[StoryTime, str]:
    if found := re.search(rf"\b(?P<nth>[1-9]\d*)(?:st|nd|rd|th)[ -](?P<unit>century|millennium)(?: {_ERA})?", text):
        span, nth = (100 if found["unit"] == "century" else 1000), int(found["nth"])
        return replace(time, year=-nth * span if found["bc"] else (nth - 1) * span + 1, span=span), _without(found)
    if found := re.search(rf"\b(?P<year>[1-9]\d*0)'?s\b(?: {_ERA})?", text):
        year = int(found["year"])
        span = 100 if year % 100 == 0 and year != 2000 else 10
        if found["bc"]:
            year = -(year + span - 1)
        elif year < 100:  # "The sixties" are the last ones that are over.
            year = this_year - 10 - (this_year - 10 - year) % 100
        return replace(time, year=year, span=span), _without(found)
    if found := re.search(rf"\b(\d{{3,4}})(?: {_ERA})?(?: to | ?[-–] ?)(\d{{2,4}})\b(?: (?:bc|ad))?", text):
        first, last = found[1], found.groups()[-1]
        years = (-int(first), -int(last)) if "bc" in found[0] else (int(first), int(first[: -len(last)] + last))
        if years[0] < years[1]:
            return replace(time, year=years[0], span=years[1] - years[0] + 1), _without(found)
    if found := re.search(r"'(\d\d)\b", text):
        return replace(time, year=this_year - (this_year - int(found[1])) % 100), _without(found)
    if found := _first(_YEARS, text):
        return replace(time, year=int(found["year"]) * (-1 if found.groupdict().get("bc") else 1)), _without(found)
    return time, text


def _check(time: StoryTime) -> None:
    if time.year == 0:
        raise BadInput("There is no year 0: 1 BC is followed by 1 AD.")
    if time.month is None or time.day is None:
        return
    year = time.year or 2000
    # Before 1583 every fourth year was a leap year.
    leap = calendar.isleap(year) if year > 1582 else (year + (year < 0)) % 4 == 0
    days = calendar.monthrange(2000 if leap else 2001, time.month)[1]
    if not 1 <= time.day <= days:
        month = MONTHS[time.month - 1] + (f" {say_year(time.year)}" if time.year else "")
        raise BadInput(f"There is no such date as “{time.label}”: {month} has {days} days.")


def _first(patterns: list[str], text: str) -> re.Match[str] | None:
    return next((found for pattern in patterns if (found := re.search(pattern, text))), None)


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"
