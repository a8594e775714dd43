"""What a storyteller can do. These are stored in saved games, so their names and fields are fixed."""

from typing import Literal

from msgspec import Struct

from referee.games.storytime import StoryTime

Rule = Literal["moment", "place", "thread", "link", "realism"]
RULES: tuple[Rule, ...] = ("moment", "place", "thread", "link", "realism")
Pivot = Literal["time", "place"]


class Setting(Struct, frozen=True, omit_defaults=True):
    """What the teller chooses about a scene. A game uses only the choices that it leaves open.

    Now:        `where`, if the teller cares to say.
    Here:       `when` opens a new moment, or `paper` (counted from 0) returns to one.
    Here & Now: `paper` develops a period. Otherwise `pivot` picks or switches the pivot, and the
                scene has a new `when` under a pivot of place, or a new `where` under a pivot of time.
    Epilogue:   `when` is the real time.
    """

    when: StoryTime | None = None
    where: str | None = None
    paper: int | None = None
    pivot: Pivot | None = None


class _Move(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Scene(_Move, frozen=True):
    """A turn, or the epilogue. The text is empty when the scene was told aloud."""

    text: str
    setting: Setting = Setting()


class NewThread(_Move, frozen=True):
    """The player in `seat` adds a thread, or puts it in place of the one that it `replaces`."""

    seat: int
    thread: str
    replaces: str | None = None


class ThreadRemoval(_Move, frozen=True):
    thread: str


class Period(_Move, frozen=True):
    """The teller takes a blank paper and writes the current moment on it."""


class EarlyEnd(_Move, frozen=True):
    """Everyone has agreed to put in all their tokens."""


class Check(_Move, frozen=True):
    """The table switches one of the referee's checks off, or on again."""

    rule: Rule
    on: bool


StoryMove = Scene | NewThread | ThreadRemoval | Period | EarlyEnd | Check
