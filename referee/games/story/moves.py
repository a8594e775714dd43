"""What a storyteller can do. These are stored in saved games, so their names and fields are fixed."""

from msgspec import Struct

from referee.games.rulebooks import Pivot, Rule
from referee.games.storytime import StoryTime


class SceneSetting(Struct, frozen=True, omit_defaults=True):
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


class _StoryMove(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Scene(_StoryMove, frozen=True):
    """A turn, or the epilogue. The text is empty when the scene was told aloud."""

    text: str
    setting: SceneSetting = SceneSetting()


class NewThread(_StoryMove, frozen=True):
    """The player in `seat` adds a thread, or puts it in place of the one that it `replaces`."""

    seat: int
    thread: str
    replaces: str | None = None


class ThreadRemoval(_StoryMove, frozen=True):
    thread: str


class Period(_StoryMove, frozen=True):
    """The teller takes a blank paper and writes a moment on it: that of their coming scene, or else the last one."""

    moment: StoryTime | None = None


class EarlyEnd(_StoryMove, frozen=True):
    """Everyone has agreed to put in all their tokens."""


class Check(_StoryMove, frozen=True):
    """The table switches one of the referee's checks off, or on again."""

    rule: Rule
    on: bool


StoryMove = Scene | NewThread | ThreadRemoval | Period | EarlyEnd | Check
