"""What the tables of all four games share: who may act, votes, consent and undo."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Self

from referee.errors import BadInput, NotAllowed, OutOfDate, RefereeError
from referee.games.rulebooks import Rulebook
from referee.games.seats import Seat, humans
from referee.games.story.moves import Check, NewThread, Note, Remark, Title
from referee.judge.referee import Referee
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.storage.game import Game, State
from referee.storage.precedents import PrecedentFile
from referee.storage.record import Dismissal, Move, RecordedMove
from referee.storage.settings import Polls
from referee.table import actions, events, waiting
from referee.table.actions import Action
from referee.table.events import Event
from referee.table.plans import Plan
from referee.table.polls import carried, voters
from referee.table.views import StandIn, TableView
from referee.table.waiting import Consent, Flagged, Vote, Waiting, Working

Who = int | str | None  # A seat by its number or its player's name. None is the shared screen.

_ASKED_FOR: dict[type, Literal["thread", "check", "ending"]] = {NewThread: "thread", Check: "check"}


@dataclass(frozen=True)
class Refereeing:
    """How a table is refereed, from one game to the next. Without a precedent file, votes set no precedent.

    With `own_screens`, approval is tacit, a teller sees flags before any vote, and nobody undoes another's move.
    """

    referee: Referee = field(default_factory=Referee)
    precedent_file: PrecedentFile | None = None
    polls: Polls = "unanimous"
    own_screens: bool = False


@dataclass(frozen=True)
class Pending:
    """A move of seat `mover` that seat `by` has put forward, and that is not yet on record."""

    move: Move
    mover: int
    by: int
    replaces: int = 0
    blamed: str | None = None
    second_opinion: bool = False


class Table(ABC, Generic[State]):
    """One game, from its set-up to its end. A front end shows `view`, passes actions to `act`, and calls `advance`.

    Close it, or use it in `with`, to save the clock and the drafts and to let others play its record.
    """

    def __init__(self, rulebook: Rulebook, seats: tuple[Seat, ...], refereeing: Refereeing) -> None:
        self.rulebook = rulebook
        self.seats = seats
        self._referee = refereeing.referee
        self._precedent_file = refereeing.precedent_file
        self._polls = refereeing.polls
        self._own_screens = refereeing.own_screens
        self._absent: dict[int, StandIn] = {}
        self._started: Game[State] | None = None
        self._prepared = False
        self._pending: Pending | None = None
        self._question: Vote | Flagged | Consent | None = None
        self._version = 0
        self._asked_at = 0  # The version at which the table began to wait for what it waits for now.
        self._events: list[Event] = []

    @abstractmethod
    def view(self, seat: Who = None) -> TableView:
        """What that seat may know."""

    @abstractmethod
    def rematch(self) -> Plan:
        """The plan for another game like this one, at the same table."""

    def act(self, seat: Who, action: Action, version: int | None = None) -> list[Event]:
        """Do what a human asks, and say what came of it. Raises BadInput, and then nothing has changed.

        `version` is that of the view which the player was looking at. The action is refused if the table has since
        moved on to something else; other answers to the same question do not count as that.
        """
        number = self._number(seat)
        if version is not None and not self._asked_at <= version <= self._version:
            raise OutOfDate("The table has moved on since then. Look again before you answer.")
        if number is not None and self.seats[number].is_ai:
            raise NotAllowed(f"{self.seats[number].name} is an AI player, and nobody acts for it.")
        if number in self._absent and not isinstance(action, actions.KeepDraft):
            raise NotAllowed("The table has gone on without you. The host can give you your seat back.")
        if isinstance(action, actions.KeepDraft) and number is not None:
            self._keep_draft(number, action)
            return []
        answers = isinstance(action, actions.WriteScrap | actions.CastVote | actions.Agree | actions.GoOn)
        with self._step(answers) as happened:
            self._act(number, action)
        return happened

    def advance(self) -> list[Event]:
        """Do one step that needs no human, if the table is `Working`: a ruling, an AI's move, the end of the time."""
        if not isinstance(step := self._waiting(), Working):
            return []
        with self._step() as happened:
            if step.on == "preparing":
                self._referee.prepare(self.rulebook)
                self._prepared = True
                self._events.append(events.Begun())
            elif step.on == "ruling" and self._pending:
                self._advise(self._pending)
            else:
                self._work(step)
        return happened

    def go_on_without(self, seat: Who, stand_in: StandIn = "nobody") -> list[Event]:
        """Stop waiting for a human. Their turns pass, or an AI plays them. The record still has them in their seat."""
        number = self._number(seat)
        if number is None or self.seats[number].is_ai or self._playing() == [number]:
            raise NotAllowed("The table can go on without a human only while another is playing.")
        with self._step() as happened:
            self._absent[number] = stand_in
            self._events.append(events.SeatChanged(number, stand_in))
            self._ask_those_present()
        return happened

    def give_back(self, seat: Who) -> list[Event]:
        """Let a human play their seat again."""
        if (number := self._number(seat)) is None or number not in self._absent:
            raise NotAllowed("That player has their seat already.")
        with self._step() as happened:
            del self._absent[number]
            self._events.append(events.SeatChanged(number, None))
            self._ask_those_present()
        return happened

    @property
    def is_set_up(self) -> bool:
        """Whether there is a game yet, and so a record."""
        return self._started is not None

    def warm(self) -> None:
        """Load the models now, so that no turn waits for them. Any thread may do so."""
        self._referee.warm(self.rulebook)

    def close(self) -> None:
        if self._started:
            self._started.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _next(self) -> Waiting:
        """What the game waits for when nothing is being put to the table."""

    @abstractmethod
    def _act_in_game(self, seat: int, action: Action, awaited: Waiting) -> None:
        """Deal with an action that is this game's own."""

    @abstractmethod
    def _work(self, step: Working) -> None:
        """Do a step that is this game's own."""

    @abstractmethod
    def _advise(self, pending: Pending) -> None:
        """Hear the referee, and then open a vote or let the move stand."""

    @abstractmethod
    def _decided(self, pending: Pending, vote: Vote, stands: bool, polled: bool) -> None:
        """Record what a vote has settled."""

    @abstractmethod
    def _likely_author(self, state: State, move: Move) -> int | None:
        """Whose act a move was, where the record does not say."""

    @abstractmethod
    def _mover(self, state: State, move: Move) -> int:
        """The seat whose move it was."""

    def _keep_draft(self, seat: int, draft: actions.KeepDraft) -> None:
        raise NotAllowed(f"{self.rulebook.title} has no drafts.")

    def _check_blame(self, vote: Vote, word: str) -> None:
        raise BadInput("A scene is refused as a whole, with no word named.")

    def _playing(self) -> list[int]:
        """The humans who are still in the game."""
        return [seat for seat in humans(self.seats) if seat not in self._absent]

    def _is_played_by_ai(self, seat: int) -> bool:
        return self.seats[seat].is_ai or self._absent.get(seat) == "ai"

    def _ask_those_present(self) -> None:
        """Fit an open question to the players who are there to answer it."""
        match self._question:
            case Flagged(move, seat) | Consent(move, by=seat) if seat in self._absent:
                self._withdraw(move)
            case Vote() as vote:
                asked = voters(self._playing(), vote.mover)
                votes = {seat: stands for seat, stands in vote.votes.items() if seat in asked}
                self._vote(replace(vote, voters=asked), votes, actions.CastVote(True))
            case Consent() as consent if missing := tuple(set(consent.missing) - set(self._absent)):
                self._question = replace(consent, missing=missing)
            case Consent(move, by):
                self._record(move, by, by)

    def _own_last_move(self, seat: int | None) -> Move | None:
        if not self._started or self._started.state.over:
            return None
        position, author = next(self._human_acts(), (0, -1))
        return self._started.moves[position].move if author == seat and not self._was_put_to_others(position) else None

    def _was_put_to_others(self, position: int) -> bool:
        """With screens of their own, one player cannot undo what others have voted on."""
        played = self._game.moves[position]
        return self._own_screens and any(name != played.by for name in played.votes)

    @property
    def _game(self) -> Game[State]:
        if not self._started:
            raise NotAllowed("The game has not been set up yet.")
        return self._started

    def _waiting(self) -> Waiting:
        if self._started and self._started.state.over:
            return waiting.Over()
        if self._started and not self._prepared:
            return Working("preparing")
        awaited = self._question or (Working("ruling") if self._pending else self._next())
        absent = [seat for seat in waiting.awaited_seats(awaited) if seat in self._absent]
        return Working("standing in", absent[0]) if absent and self._playing() else awaited

    @contextmanager
    def _step(self, answers: bool = False) -> Iterator[list[Event]]:
        """Gather the events of one change, and count it if it succeeds."""
        self._events, before = [], self._waiting()
        yield self._events
        self._version += 1
        if not (answers and type(self._waiting()) is type(before)):
            self._asked_at = self._version

    def _act(self, seat: int | None, action: Action) -> None:
        awaited = self._waiting()
        match action, awaited:
            case actions.DecideForTable(), Vote() if seat in awaited.voters or not awaited.voters:
                if awaited.votes:
                    raise NotAllowed("A poll has begun, so each player casts their own vote.")
                self._vote(awaited, dict.fromkeys(awaited.voters, action.stands), action)
            case actions.CastVote(), Vote() if seat in awaited.missing:
                self._vote(awaited, awaited.votes | {seat: action.stands}, action)
            case actions.Agree(agrees), Consent() if seat in awaited.missing:
                self._consent(awaited, seat, agrees)
            case actions.Propose(Title() | Note()), _ if seat is not None:
                self._act_in_game(seat, action, awaited)
            case _ if seat is None or awaited in (waiting.Over(), Working("ending")):
                raise self._not_now(awaited)
            case actions.Undo(), _:
                self._undo(seat, awaited)
            case _:
                self._act_in_game(seat, action, awaited)

    def _not_now(self, awaited: Waiting) -> NotAllowed:
        if awaited in (waiting.Over(), Working("ending")):
            return NotAllowed("The game is over.")
        names = " and ".join(self.seats[seat].name for seat in waiting.awaited_seats(awaited)) or "the referee"
        return NotAllowed(f"That cannot be done now: the table is waiting for {names}{waiting.purpose(awaited)}.")

    def _number(self, seat: Who) -> int | None:
        names = [player.name.casefold() for player in self.seats]
        if isinstance(seat, str) and seat.casefold() in names:
            return names.index(seat.casefold())
        if seat is None or (isinstance(seat, int) and 0 <= seat < len(names)):
            return seat
        raise BadInput(f"{seat} is not at the table. The players are {', '.join(one.name for one in self.seats)}.")

    def _record(self, move: Move, mover: int, by: int | None, stands: bool = True, **details: Any) -> None:
        played = RecordedMove(move, stands, by=None if by is None else self.seats[by].name, **details)
        replaced: list[RecordedMove] = self._game.play(played)
        self._pending = self._question = None
        self._events += [*map(events.TakenBack, reversed(replaced)), events.Recorded(mover, played)]

    def _named(self, votes: dict[int, bool]) -> dict[str, bool]:
        return {self.seats[seat].name: stands for seat, stands in sorted(votes.items())}

    def _open_vote(self, pending: Pending, advice: Ruling | SceneRuling | None, objection: str | None = None) -> None:
        asked = voters(self._playing(), pending.mover)
        moves, states = self._game.moves, self._game.states
        since = tuple(
            (self._mover(states[at], moves[at].move), moves[at].move)
            for at in range(len(moves) - pending.replaces + 1, len(moves))
            if moves[at].stands and not isinstance(moves[at].move, Remark | Check)
        )
        self._pending = pending
        self._question = Vote(
            pending.move, pending.mover, pending.by, advice, asked, objection=objection, takes_back=since
        )

    def _vote(self, vote: Vote, votes: dict[int, bool], answer: actions.CastVote | actions.DecideForTable) -> None:
        assert self._pending
        pending, vote = self._pending, replace(vote, votes=votes)
        if answer.word and not answer.stands:
            self._check_blame(vote, answer.word)
            pending = replace(pending, blamed=pending.blamed or answer.word)
        if vote.missing:
            self._pending, self._question = pending, vote
        elif isinstance(answer, actions.CastVote):
            stands = carried(votes.values(), self._polls)
            self._events.append(events.Polled(sum(votes.values()), len(votes) - sum(votes.values()), stands))
            self._decided(pending, vote, stands, polled=True)
        else:
            self._decided(pending, vote, answer.stands, polled=False)

    def _ask_others(self, seat: int, move: Move) -> None:
        """Make a move as soon as every other human agrees."""
        if others := tuple(other for other in self._playing() if other != seat):
            self._question = Consent(move, seat, others)
        else:
            self._record(move, seat, seat)

    def _consent(self, consent: Consent, seat: int, agrees: bool) -> None:
        votes = self._named(dict.fromkeys(consent.agreed, True) | {seat: agrees})
        missing = tuple(other for other in consent.missing if other != seat)
        if agrees and missing:
            self._question = replace(consent, missing=missing, agreed=(*consent.agreed, seat))
        elif agrees:
            self._record(consent.move, consent.by, consent.by, votes=votes, polled=True)
        elif seat == consent.by:
            self._withdraw(consent.move)
        else:
            about = _ASKED_FOR.get(type(consent.move), "ending")
            self._dismiss(consent.move, Dismissal(about, votes, polled=True, by=self.seats[consent.by].name))

    def _dismiss(self, move: Move, dismissal: Dismissal) -> None:
        self._game.save(dismissal)
        self._pending = self._question = None
        self._events.append(events.Dismissed(move))

    def _dismiss_objection(self, vote: Vote, polled: bool) -> None:
        self._dismiss(vote.move, Dismissal("objection", self._named(vote.votes), polled, by=self.seats[vote.by].name))

    def _withdraw(self, move: Move) -> None:
        is_objection = isinstance(self._question, Vote) and self._question.objection is not None
        self._pending = self._question = None
        self._events.append(events.Withdrawn(move, is_objection))

    def _undo(self, seat: int, awaited: Waiting) -> None:
        """Withdraw a human's proposal. An AI would only make its own again, so that goes with the act before it."""
        proposal = self._pending or self._question
        assert not isinstance(proposal, Flagged)  # A flagged scene is pending.
        if proposal and not (self.seats[proposal.by].is_ai or proposal.by in self._absent):
            if seat != proposal.by:
                raise NotAllowed(f"Only {self.seats[proposal.by].name} can withdraw that.")
            if self._own_screens and isinstance(awaited, Vote) and not awaited.can_be_withdrawn:
                raise NotAllowed("It is too late to withdraw that. The table has to decide.")
            self._withdraw(proposal.move)
            return
        position, author = next(self._human_acts(), (None, None))
        if position is None:
            raise BadInput("There is nothing to undo.")
        if seat != author and self._own_screens:
            raise NotAllowed("Another player has acted since your last move, so it can no longer be taken back.")
        if self._was_put_to_others(position):
            raise NotAllowed("The table has voted on that, so it cannot be taken back.")
        if seat != author and seat not in waiting.awaited_seats(awaited):
            raise self._not_now(awaited)
        undone = self._game.undo(len(self._game.moves) - position, self.seats[seat].name)
        if proposal:
            self._withdraw(proposal.move)
        self._events += [events.TakenBack(played, undone=True) for played in undone]
        self._forget_precedents([played.precedent for played in undone if played.precedent])

    def _human_acts(self) -> Iterator[tuple[int, int]]:
        """The position and the author of each move in force that a human made, the latest first."""
        game, numbers = self._game, {seat.name: number for number, seat in enumerate(self.seats)}
        for position, played in reversed(list(enumerate(game.moves))):
            author = numbers.get(played.by) if played.by else self._likely_author(game.states[position], played.move)
            if author is not None and not (self.seats[author].is_ai or author in self._absent):
                yield position, author

    def _forget_precedents(self, ids: list[str]) -> None:
        if ids and self._precedent_file:
            try:
                self._precedent_file.forget(ids)
                self._events.append(events.PrecedentWithdrawn())
            except RefereeError as error:
                self._events.append(events.Mishap(f"The precedent could not be withdrawn. {error}"))
