"""What has just happened at a table. Every event is public."""

from dataclasses import dataclass

from referee.games.nebula.moves import Word
from referee.games.rulebooks import Rule
from referee.games.story.state import Frame
from referee.games.storytime import StoryTime
from referee.judge.precedents import Precedent
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.storage.record import Move, RecordedMove
from referee.table.views import StandIn


@dataclass(frozen=True)
class Dealt:
    """The scraps are dealt, with `extra` ones of the program's. Each seat's view now has its secret."""

    extra: int


@dataclass(frozen=True)
class StartGiven:
    seat: int
    word: Word


@dataclass(frozen=True)
class Begun:
    """The referee is ready, and play starts or goes on."""


@dataclass(frozen=True)
class Proposed:
    """A move is put to the referee, or made by an AI, which may say `why`. A scene comes with its `frame`."""

    seat: int
    move: Move
    why: str = ""
    frame: Frame | None = None


@dataclass(frozen=True)
class Advised:
    """The referee's advice on a move, or on a scene and the `rules` that bind it."""

    advice: Ruling | SceneRuling
    rules: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Polled:
    """The result of a poll."""

    in_favour: int
    against: int
    stands: bool


@dataclass(frozen=True)
class Recorded:
    """A move of `seat` now stands, or was refused."""

    seat: int
    played: RecordedMove


@dataclass(frozen=True)
class Dismissed:
    """Consent to a move was not given, or an objection to it failed. The game is as it was."""

    move: Move


@dataclass(frozen=True)
class Withdrawn:
    """A move was withdrawn before the table decided. With no move, it is the teller's setting of the scene."""

    move: Move | None
    only_the_objection: bool = False


@dataclass(frozen=True)
class TakenBack:
    """A move is no longer in force. If it was `undone`, whatever it had replaced is in force again."""

    played: RecordedMove
    undone: bool = False


@dataclass(frozen=True)
class PrecedentSet:
    precedent: Precedent


@dataclass(frozen=True)
class PrecedentWithdrawn:
    pass


@dataclass(frozen=True)
class MomentSet:
    """The moment of the coming scene, as it was understood."""

    moment: StoryTime


@dataclass(frozen=True)
class Answered:
    """The answer of `seat` to an AI's question is now part of the last scene."""

    seat: int


@dataclass(frozen=True)
class SeatChanged:
    """The table goes on without a human, or with no `stand_in`, has them back."""

    seat: int
    stand_in: StandIn | None


@dataclass(frozen=True)
class Mishap:
    """Something went wrong, and play goes on."""

    text: str


Event = (
    Dealt
    | StartGiven
    | Begun
    | Proposed
    | Advised
    | Polled
    | Recorded
    | Dismissed
    | Withdrawn
    | TakenBack
    | PrecedentSet
    | PrecedentWithdrawn
    | MomentSet
    | Answered
    | SeatChanged
    | Mishap
)
