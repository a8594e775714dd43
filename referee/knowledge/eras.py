"""When and where a Space is set, read from any text that names it."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from referee import paths
from referee.data_files import read_lines, split_record
from referee.words.spelling import plain, word_key

TODAY = 2025

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_CENTURIES = {word: number for number, word in enumerate(_ORDINALS.split(), 1)}
_CENTURY = re.compile(rf"\b(?:(\d\d?)(?:st|nd|rd|th)|({'|'.join(_CENTURIES)})) century( bce?\b)?")
_YEAR = re.compile(r"\b(\d{1,5}) (bc|ad)e?\b|\b([123]\d{3}|[2-9]0(?=s))(s)?\b(?! (?:night|league|mile))")


class Era(Struct, frozen=True):
    """When a Space is set.

    `year` is the latest whose inventions belong, or None for a name that tells only the place or the genre.
    """

    year: int | None
    worlds: tuple[str, ...]


def era_of(text: str) -> Era:
    """A date in the text outranks a name; of several names the latest counts, as in "Vikings in outer space"."""
    named = list(_named_eras(word_key(text).split()))
    years = list(_dates(plain(text))) or [era.year for era in named if era.year is not None]
    return Era(max(years, default=None), tuple(sorted({world for era in named for world in era.worlds})))


def _named_eras(words: list[str]) -> Iterator[Era]:
    """Longer names are read first, so that "desert island" says nothing of deserts."""
    while words:
        length = next((count for count in (4, 3, 2) if " ".join(words[:count]) in _eras()), 1)
        if era := _eras().get(" ".join(words[:length])):
            yield era
        words = words[length:]


def _dates(text: str) -> Iterator[int]:
    for digits, word, before_christ in _CENTURY.findall(text):
        century = _CENTURIES[word] if word else int(digits)
        yield -100 * (century - 1) if before_christ else 100 * century
    for count, calendar, year, span in _YEAR.findall(text):
        if calendar:
            yield -int(count) if calendar == "bc" else int(count)
        else:
            start = int(year) + (1900 if len(year) == 2 else 0)
            yield start + (0 if not span else 99 if year.endswith("00") else 9)


@cache
def _eras() -> dict[str, Era]:
    eras = {}
    for name, fields in map(split_record, read_lines(paths.DATA / "eras.txt")):
        era = Era(int(fields["year"][0]) if "year" in fields else None, fields.get("worlds", ()))
        eras.update(dict.fromkeys(map(word_key, (name, *fields.get("also", ()))), era))
    return eras
