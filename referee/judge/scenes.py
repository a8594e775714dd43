"""What a storytelling table asks the judge, and what it hears back."""

from msgspec import Struct

from referee.games.rulebooks import RULES as RULES
from referee.games.rulebooks import Rule as Rule


class SceneQuestion(Struct, frozen=True):
    """A scene, the rules that bind it, and what they are measured against."""

    text: str
    rules: tuple[Rule, ...]
    moment: str | None = None  # When the scene is set, as the players said it; Here's `when` too.
    place: str | None = None
    threads: tuple[str, ...] = ()  # One of them is enough.
    earlier: tuple[str, ...] = ()  # The scenes told before, oldest first.
    simultaneous: tuple[str, ...] = ()  # Those of them that show the same five minutes.


class Flag(Struct, frozen=True):
    """A rule that seems broken. `quote` is verbatim, and empty where the fault is an absence."""

    rule: Rule
    quote: str
    reason: str
    source: str = "referee"


class SceneRuling(Struct, frozen=True):
    """The advice on a scene. `notes` are said in passing and are no flags."""

    flags: tuple[Flag, ...] = ()
    unchecked: tuple[Rule, ...] = ()
    notes: tuple[str, ...] = ()
