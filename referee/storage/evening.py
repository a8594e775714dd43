"""What `referee host` needs to go on after a restart: who has joined, and which game is on."""

import logging
import time
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from referee import paths
from referee.errors import BadInput
from referee.games.seats import Seat
from referee.storage.documents import read_document
from referee.storage.files import cannot_write, free_name, replace_whole

log = logging.getLogger(__name__)

FORMAT = 1
_LASTS = 12 * 3600  # Seconds without a change, after which the next evening has new codes and new guests.


class Guest(Struct, eq=False, weakref=True):
    """A browser that has shown a code. `digest` is that of its cookie, and `claims` a name that it asks to have."""

    digest: str
    name: str | None = None
    is_host: bool = False
    claims: str | None = None


class Dealing(Struct, frozen=True):
    """A game of Nebula that has no record yet: how it is dealt, and each seat's scrap or starting word so far."""

    seats: tuple[Seat, ...]
    space: str | None
    size: int
    cooperative: bool
    book: str | None
    paper: bool
    extra_scraps: bool
    seed: int
    answers: tuple[tuple[int, str | None], ...] = ()


class Evening(Struct, kw_only=True):
    """`code` lets a browser in, and `host_key` makes it the host's. `games` counts those begun; `game` is a path."""

    format: int = FORMAT
    id: str
    code: str
    host_key: str
    changed: float = 0
    port: int | None = None
    guests: list[Guest] = []
    ai_players: list[Seat] = []
    games: int = 0
    game: str | None = None
    dealing: Dealing | None = None
    absent: dict[int, Literal["nobody", "ai"]] = {}


def evening_file() -> Path:
    return paths.home() / "evening.json"


def read_evening() -> Evening | None:
    """The evening that is still going on, if any. A damaged file is set aside, since every game is safe without it."""
    try:
        evening = read_document(evening_file(), Evening, FORMAT)
    except BadInput:
        aside = evening_file().rename(free_name(evening_file().with_stem("evening-unread")))
        log.warning("The list of players cannot be read, and is now %s. Have them join again, and resume.", aside)
        return None
    return evening if evening and time.time() - evening.changed < _LASTS else None


def write_evening(evening: Evening) -> None:
    evening.changed = time.time()
    try:
        replace_whole(evening_file(), msgspec.json.format(msgspec.json.encode(evening), indent=1) + b"\n")
    except OSError as error:
        raise cannot_write(evening_file(), error) from error
