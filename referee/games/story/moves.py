"""What a storyteller can do. These are stored in saved games, so their names and fields are fixed."""

from typing import Literal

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


class Skip(_StoryMove, frozen=True):
    """The turn passes by a teller who has left the table."""


class Check(_StoryMove, frozen=True):
    """The table switches one of the referee's checks off, or on again."""

    rule: Rule
    on: bool


Trait = Literal["presence", "sex", "age", "whereabouts", "name", "mood", "forgotten"]


class Correction(_StoryMove, frozen=True):
    """A player puts right what the co-narrator remembers: the `trait` of someone or something has this `value`."""

    subject: str
    trait: Trait
    value: str = ""


class Note(_StoryMove, frozen=True):
    """A line to remember the latest scene that was told aloud."""

    text: str


class Title(_StoryMove, frozen=True):
    """The story's title, which may be given after its end."""

    text: str


Remark = Correction | Note | Title  # What is said about the story, and is no part of the game.
StoryMove = Scene | NewThread | ThreadRemoval | Period | EarlyEnd | Skip | Check | Remark
