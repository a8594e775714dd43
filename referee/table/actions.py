"""What a player can do at a table. `Table.act` checks who may."""

from dataclasses import dataclass

from referee.games.rulebooks import Pivot
from referee.games.storytime import StoryTime
from referee.storage.record import Move


@dataclass(frozen=True)
class WriteScrap:
    """Write a word for the deal. With none, the program picks one."""

    word: str | None = None


@dataclass(frozen=True)
class GiveStart:
    """Give a neighbour a starting word. With none, the program picks one."""

    word: str | None = None


@dataclass(frozen=True)
class Propose:
    """Make a move. Text is a move as it is typed in Nebula, and a scene in a story: empty if it is told aloud."""

    move: str | Move


@dataclass(frozen=True)
class CastVote:
    """Answer a poll. In Nebula a refusal may name the `word` at fault."""

    stands: bool
    word: str | None = None


@dataclass(frozen=True)
class DecideForTable:
    """Give one answer for all the voters, who have talked it over."""

    stands: bool
    word: str | None = None


@dataclass(frozen=True)
class AskSecondOpinion:
    """Have the LLM heard on the Nebula move that is being voted on."""


@dataclass(frozen=True)
class Agree:
    """Answer a request for consent."""

    agrees: bool = True


@dataclass(frozen=True)
class Undo:
    """Withdraw what is being put to the table, or else take back the last human act and the AI's moves since."""


@dataclass(frozen=True)
class SetScene:
    """Choose a paper (counted from 0), a pivot, a moment or a place. With no choice, the defaults are taken."""

    when: str | StoryTime | None = None
    where: str | None = None
    paper: int | None = None
    pivot: Pivot | None = None


@dataclass(frozen=True)
class KeepDraft:
    """Keep text that is not told yet: one's own scene, or an edit to that of the AI in seat `of`."""

    text: str
    of: int | None = None


@dataclass(frozen=True)
class GoOn:
    """Let the last scene go by without taking a thread from it."""


@dataclass(frozen=True)
class Object:
    """Put the last scene to the vote, or in Nebula the operation that has this `position` among the moves."""

    reason: str = ""
    position: int | None = None


@dataclass(frozen=True)
class PutToTable:
    """Have the table vote on one's flagged scene as it is."""


@dataclass(frozen=True)
class Retell:
    """Have an AI's latest scene told afresh, or put `text` in its place. `of` picks among several AI seats.

    A `wish` says how the fresh scene should be: "sadder", "about Peter".
    """

    text: str | None = None
    of: int | None = None
    wish: str = ""


@dataclass(frozen=True)
class AnswerQuestion:
    """Answer the question on which an AI's scene ends. The answer becomes part of that scene."""

    text: str


Action = (
    WriteScrap
    | GiveStart
    | Propose
    | CastVote
    | DecideForTable
    | AskSecondOpinion
    | Agree
    | Undo
    | SetScene
    | KeepDraft
    | GoOn
    | Object
    | PutToTable
    | Retell
    | AnswerQuestion
)
