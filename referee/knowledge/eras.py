"""When and where a Space is set, read from any text that names it."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache

from msgspec import Struct

from referee import paths
from referee.data_files import read_lines, split_record
from referee.errors import BadInput
from referee.games.storytime import AmbiguousDate, read_time
from referee.words.spelling import word_key

TODAY = 2025

# A number before one of these counts them, and is no year: "1001 Nights".
_COUNT = re.compile(r"[\d,]+ (?:night|league|mile)")
_AD = re.compile(r"(?<![a-z])(a\.?d|c\.?e)\b", re.I)


class Era(Struct, frozen=True):
    """When a Space is set.

    `year` is the latest whose inventions belong, or None for a name that tells only the place or the genre.
    """

    year: int | None
    worlds: tuple[str, ...]


def era_of(text: str) -> Era:
    """A date in the text outranks a name; of several names the latest counts, as in "Vikings in outer space"."""
    named = list(_named_eras(word_key(text).split()))
    year = _dated(text) or max((era.year for era in named if era.year is not None), default=None)
    return Era(year, tuple(sorted({world for era in named for world in era.worlds})))


def _named_eras(words: list[str]) -> Iterator[Era]:
    """Longer names are read first, so that "desert island" says nothing of deserts."""
    while words:
        length = next((count for count in (4, 3, 2) if " ".join(words[:count]) in _eras()), 1)
        if era := _eras().get(" ".join(words[:length])):
            yield era
        words = words[length:]


def _dated(text: str) -> int | None:
    """The last year of the date in the text. A Space needs no date, so one that cannot be read is passed over."""
    try:
        time = read_time(_COUNT.sub("", text.lower()), datetime(TODAY, 1, 1))
    except AmbiguousDate as either:
        time = either.readings[0]
    except BadInput:
        return None
    is_small_number = time.span == 1 and 0 < (time.year or 0) < 1000 and not _AD.search(text)  # "A Year 7 school trip"
    return None if is_small_number else time.last_year


@cache
def _eras() -> dict[str, Era]:
    eras = {}
    for name, fields in map(split_record, read_lines(paths.DATA / "eras.txt")):
        era = Era(int(fields["year"][0]) if "year" in fields else None, fields.get("worlds", ()))
        eras.update(dict.fromkeys(map(word_key, (name, *fields.get("also", ()))), era))
    return eras
