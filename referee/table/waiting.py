"""What a table is waiting for. Seats are counted from 0, and `missing` are those that have yet to answer."""

from dataclasses import dataclass, field
from typing import Literal

from referee.games.nebula.moves import Declaration
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.storage.record import Move


@dataclass(frozen=True)
class Scraps:
    """Players are to `WriteScrap`, in any order."""

    missing: tuple[int, ...]


@dataclass(frozen=True)
class StartWord:
    """`giver` is to `GiveStart` to the sheet of `seat`."""

    giver: int
    seat: int


@dataclass(frozen=True)
class Turn:
    """A human is to `Propose` a move or a scene."""

    seat: int


@dataclass(frozen=True)
class Listening:
    """An AI is about to tell. First, each human listener may take a thread from the last scene, or `GoOn`."""

    missing: tuple[int, ...]


@dataclass(frozen=True)
class Vote:
    """The voters are each to `CastVote` on the move of seat `mover`, or one of them is to `DecideForTable`.

    Seat `by` put it to them: the mover, or someone who edits a scene or has an `objection` to one.
    """

    move: Move
    mover: int
    by: int
    advice: Ruling | SceneRuling | None
    voters: tuple[int, ...]
    votes: dict[int, bool] = field(default_factory=dict)
    objection: str | None = None
    takes_back: tuple[tuple[int, Move], ...] = ()  # The later moves, with their seats, that a refusal would undo.

    @property
    def missing(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.voters if seat not in self.votes)

    @property
    def can_be_withdrawn(self) -> bool:
        """Among players with screens of their own: not once another has voted, or has seen a declared secret."""
        others = set(self.voters if isinstance(self.move, Declaration) else self.votes)
        return not others - {self.by}

    @property
    def advised(self) -> bool:
        """Whether the referee would let the move stand."""
        if isinstance(self.advice, Ruling):
            return self.advice.lean == "approve"
        return not (self.advice and self.advice.flags)


@dataclass(frozen=True)
class Flagged:
    """A teller with a screen of their own is to `PutToTable` a flagged scene, or `Undo` and revise it."""

    move: Move
    seat: int
    advice: SceneRuling


@dataclass(frozen=True)
class Consent:
    """Players are to `Agree` to the move of seat `by`: a draw, an early end, spending the last token, or an AI's
    replacing a thread of theirs.
    """

    move: Move
    by: int
    missing: tuple[int, ...]
    agreed: tuple[int, ...] = ()


@dataclass(frozen=True)
class Working:
    """No human is needed: `Table.advance` does the next step, which may be slow. `seat` is the one played for."""

    on: Literal["dealing", "preparing", "ruling", "thinking", "listening", "standing in", "ending"]
    seat: int | None = None


@dataclass(frozen=True)
class Over:
    """The game has ended."""


Waiting = Scraps | StartWord | Turn | Listening | Vote | Flagged | Consent | Working | Over


def awaited_seats(waiting: Waiting) -> tuple[int, ...]:
    """The humans who have yet to answer."""
    match waiting:
        case Turn(seat) | StartWord(giver=seat) | Flagged(seat=seat):
            return (seat,)
        case Scraps() | Listening() | Vote() | Consent():
            return waiting.missing
    return ()


def purpose(waiting: Waiting) -> str:
    """What the awaited players are to do, to follow their names."""
    purposes = {Scraps: "write a scrap", StartWord: "give a starting word", Turn: "play", Listening: "go on"}
    verb = (purposes | {Vote: "vote", Flagged: "revise a scene", Consent: "agree or decline"}).get(type(waiting))
    return f" to {verb}" if verb else ""
