"""A table that plays Nebula."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import BadInput, IllegalMove, NotAllowed, RefereeError
from referee.games.nebula import rules
from referee.games.nebula.moves import Draw, NebulaMove, NewStart, Operation, Pass, TimeUp, Word
from referee.games.nebula.notation import NotAMove, read_move
from referee.games.nebula.state import Board, Nebula, NebulaSetup
from referee.games.nebula.typed_words import read_word, with_stored_keys
from referee.games.rulebooks import NEBULA
from referee.games.seats import Seat
from referee.judge.asking import move_question, question_move
from referee.judge.precedents import claims_about, sets_precedent
from referee.judge.questions import Question
from referee.judge.ruling import Ruling
from referee.judge.understanding import Understood, understand_speech
from referee.players.ai_seats import make_opponent
from referee.storage.game import Game, new_game
from referee.storage.precedents import new_precedent
from referee.storage.record import Move, RecordedMove
from referee.table import actions, events
from referee.table.actions import Action
from referee.table.clock import TeamClock
from referee.table.deal import Deal, draw_start, gives
from referee.table.events import Event
from referee.table.objections import latest_moves
from referee.table.plans import NebulaPlan
from referee.table.review import SeatReview, review
from referee.table.table import Pending, Refereeing, Table, Who
from referee.table.views import NebulaView
from referee.table.waiting import Over, Scraps, StartWord, Turn, Vote, Waiting, Working

if TYPE_CHECKING:
    from referee.players.opponent import Hint, Opponent

_SECONDS_BETWEEN_SAVES = 10


class NebulaTable(Table[Nebula]):
    """Nebula, from the scraps to the winning declaration. Make one with `deal` or `resume`."""

    def __init__(self, seats: tuple[Seat, ...], refereeing: Refereeing, now: Callable[[], float]) -> None:
        super().__init__(NEBULA, seats, refereeing)
        self._now = now
        self._clock: TeamClock | None = None
        self._deal: Deal | None = None
        self._seed = 0
        self._path: Path | None = None
        self._upheld: list[RecordedMove] = []  # Those that have outlasted an objection.

    @classmethod
    def deal(
        cls,
        plan: NebulaPlan,
        refereeing: Refereeing,
        seed: int,
        path: Path | None = None,
        now: Callable[[], float] = time.monotonic,
    ) -> "NebulaTable":
        """A new game. Its record is kept at `path` once the set-up is done."""
        table = cls(plan.seats, refereeing, now)
        table._deal, table._seed, table._path = Deal(plan, refereeing.referee, seed), seed, path
        return table

    @classmethod
    def resume(
        cls, game: Game[Nebula], refereeing: Refereeing, now: Callable[[], float] = time.monotonic
    ) -> "NebulaTable":
        table = cls(game.header.setup.seats, refereeing, now)
        table._begin(game)
        return table

    def view(self, seat: Who = None) -> NebulaView:
        number, secret = self._number(seat), None
        if number is not None and self._started:
            secret = self._started.state.view(number).secret
        elif number is not None and self._deal and self._deal.secrets:
            secret = self._deal.secrets[number]
        board = self._board if self._started else None
        left, deadline = (self._clock.left, self._clock.deadline) if self._clock else (None, None)
        latest = latest_moves(self._game, self._playing(), self._upheld) if board and self._own_screens else ()
        return NebulaView(
            *(self._version, self.seats, self._waiting(), board, secret, left, deadline, latest),
            absent=dict(self._absent),
            own_last_move=self._own_last_move(number),
        )

    @property
    def answers_to_deal(self) -> tuple[tuple[int, str | None], ...]:
        """The scraps and starting words so far, by seat. With the seed, they repeat a deal that has no record yet."""
        return deal.answers if (deal := self._deal) else ()

    def boards(self) -> list[Board]:
        """The public table at the start, and after each move."""
        return [state.board for state in self._game.states]

    def review(self) -> list[SeatReview]:
        """Each seat's way through a game that is over."""
        if not self._board.over:
            raise NotAllowed("A review would give the secrets away. Finish the game first.")
        return review(self._game)

    def hint(self, seat: Who) -> "Hint":
        """A nudge and a move for the human whose turn it is, and for their eyes alone."""
        awaited = self._waiting()
        if not isinstance(awaited, Turn) or awaited.seat != self._number(seat):
            raise self._not_now(awaited)
        view = self._game.state.view(awaited.seat)
        if not view.secret:
            raise BadInput("Your secret is on paper, so I cannot tell where you are heading.")
        with self._clock_stopped():
            return self._opponent.hint(view)

    def understand(self, line: str) -> Understood | None:
        """What a line in plain words says in this game's Space, or None if it says nothing to rule on."""
        left = self._board.advanced_left(self._board.turn)
        spent = [verb for verb, name in (("invert", "Inversion"), ("transmute", "Transmutation")) if name not in left]
        with self._clock_stopped():
            return understand_speech(self._referee, line, self._board.space, spent)

    def advice_on(self, question: Question) -> Ruling:
        """A ruling that anyone may ask for at any time. It takes no turn and opens no vote."""
        with self._clock_stopped():
            return self._referee.rule(question)

    def tick(self) -> None:
        """Save the clock if it has run for a while. Call it often, so that not even a power cut refunds time."""
        if self._clock and self._clock.used >= self._game.clock + _SECONDS_BETWEEN_SAVES:
            self._game.clock = self._clock.used
            with suppress(RefereeError):  # The next move meets the same fault, and reports it.
                self._game.pause()

    def rematch(self) -> NebulaPlan:
        setup = self._game.header.setup
        assert isinstance(setup, NebulaSetup)
        return NebulaPlan(
            self.seats,
            setup.space,
            size=setup.size,
            cooperative=bool(setup.goal),
            book=Path(setup.book) if setup.book else None,
            paper=None in setup.secrets and not setup.goal,
            extra_scraps=setup.extra_scraps,
        )

    def warm(self) -> None:
        if any(seat.is_ai for seat in self.seats):
            self._opponent.warm()
        super().warm()

    def close(self) -> None:
        self._stop_clock()
        super().close()

    @property
    def _board(self) -> Board:
        return self._game.state.board

    @cached_property
    def _opponent(self) -> "Opponent":
        return make_opponent(self._referee, self._seed)

    def _begin(self, game: Game[Nebula]) -> None:
        self._started, self._seed, self._deal = game, game.header.seed, None
        if seconds := game.state.board.seconds:
            self._clock = TeamClock(seconds, game.clock, self._now)

    def _waiting(self) -> Waiting:
        if self._clock and not self._clock.left and not self._board.over:
            return Working("ending")
        return super()._waiting()

    def _next(self) -> Waiting:
        if self._deal:
            return self._deal.waiting
        board = self._board
        if not board.mover.words:
            giver = board.neighbour(-1)
            return StartWord(giver, board.turn) if gives(self.seats, giver, board.turn) else Working("dealing")
        return (
            Working("thinking", board.turn)
            if self._is_played_by_ai(board.turn) and self._is_watched()
            else Turn(board.turn)
        )

    def _playing(self) -> list[int]:
        return [seat for seat in super()._playing() if not (self._started and self._board.sheets[seat].resigned)]

    def _is_watched(self) -> bool:
        """An AI does not play on for someone who has left, once the others have resigned."""
        return self._board.mover.seat.is_ai or bool(self._playing())

    @contextmanager
    def _step(self, answers: bool = False) -> Iterator[list[Event]]:
        with self._clock_stopped(), super()._step(answers) as happened:
            yield happened

    @contextmanager
    def _clock_stopped(self) -> Iterator[None]:
        self._stop_clock()
        try:
            yield
        finally:
            if self._clock and not isinstance(self._waiting(), Working | Over):
                self._clock.run()

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.stop()
            self._game.clock = self._clock.used

    def _act_in_game(self, seat: int, action: Action, awaited: Waiting) -> None:
        match action, awaited:
            case actions.WriteScrap(word), Scraps(missing) if self._deal and seat in missing:
                self._deal.write_scrap(seat, word)
            case actions.GiveStart(word), StartWord(giver) if seat == giver and self._deal:
                self._events += self._deal.give_start(seat, word)
            case actions.GiveStart(word), StartWord(giver) if seat == giver:
                self._start_again(read_word(word) if word else None, seat)
            case actions.Propose(move), Turn(mover) if seat == mover:
                self._propose(self._read(move))
            case actions.Object(_, int(position)), Turn() | StartWord() | Working("thinking" | "standing in"):
                self._object(seat, position)
            case actions.AskSecondOpinion(), Vote(votes=votes) if self._pending and not votes:
                if not self._referee.llm:
                    raise BadInput("A second opinion needs an LLM. `referee llm setup` turns one on.")
                self._pending, self._question = replace(self._pending, second_opinion=True), None
            case _:
                raise self._not_now(awaited)

    def _work(self, step: Working) -> None:
        if step.on == "standing in" and step.seat is not None:
            stand_in: dict[type, Action] = {Scraps: actions.WriteScrap(), StartWord: actions.GiveStart()}
            awaited = self._next()
            self._act_in_game(step.seat, stand_in.get(type(awaited), actions.Propose(Pass())), awaited)
        elif self._deal:
            self._events += self._deal.advance()
            if setup := self._deal.setup:
                self._begin(new_game(setup, self._seed, self._path))
        elif step.on == "ending":
            self._record(TimeUp(), self._board.turn, None)
        elif step.on == "dealing":
            self._start_again(None, None)
        else:
            self._play_ai()

    def _read(self, move: str | Move) -> NebulaMove:
        def secret() -> Word:
            if word := self._game.state.view(self._board.turn).secret:
                return word
            raise BadInput("Your secret is on paper, so name it: declare mast, hull, sail as ship")

        if isinstance(move, str):
            try:
                return read_move(move, self._board, secret)
            except NotAMove:
                said = self.understand(move)
                if not said or said.asks or not (spoken := question_move(said.question)):
                    raise
                return spoken
        if not isinstance(move, NebulaMove) or isinstance(move, TimeUp | NewStart):
            raise IllegalMove("That is not a move that a player of Nebula makes.")
        return move

    def _propose(self, move: NebulaMove, why: str = "") -> None:
        mover = self._board.turn
        move = with_stored_keys(move, self._game.state.view(mover))
        rules.apply(self._game.state, move)  # An illegal move gets no advice and no vote.
        has_meaning = move_question(move, self._board.space) is not None
        if has_meaning or self._is_played_by_ai(mover):
            self._events.append(events.Proposed(mover, move, why))
        if has_meaning:
            self._pending = Pending(move, mover, mover)
        elif isinstance(move, Draw):
            self._ask_others(mover, move)
        else:
            self._record(move, mover, mover)

    def _play_ai(self) -> None:
        proposal = self._opponent.move(self._game.state.view(self._board.turn))
        try:
            self._propose(proposal.move, proposal.why)
        except IllegalMove:  # Asking again would only bring the same move.
            self._events.append(events.Mishap(f"{self._board.mover.seat.name} found no legal move, and passes."))
            self._propose(Pass())

    def _start_again(self, word: Word | None, by: int | None) -> None:
        board = self._board
        rng = random.Random(f"{self._seed} {len(self._game.moves)}")
        word = word or draw_start(self._referee, board.space, rng, board.words)
        self._record(with_stored_keys(NewStart(word), self._game.state.view(board.turn)), board.turn, by)
        self._events.append(events.StartGiven(board.turn, word))

    def _question_on(self, move: Move) -> Question:
        question = move_question(move, self._board.space) if isinstance(move, NebulaMove) else None
        assert question
        return question

    def _advise(self, pending: Pending) -> None:
        ruling = self._referee.rule(self._question_on(pending.move), pending.second_opinion)
        self._events.append(events.Advised(ruling))
        is_tacit = self._own_screens and isinstance(pending.move, Operation) and not pending.second_opinion
        if is_tacit and ruling.verdict == "approve":
            self._record(pending.move, pending.mover, pending.by, ruling=ruling)
        else:
            self._open_vote(pending, ruling, objection="" if pending.replaces else None)

    def _object(self, seat: int, position: int) -> None:
        past = next((one for one in self.view().latest if one.position == position and seat in one.objectors), None)
        if not past:
            raise NotAllowed("That move can no longer be objected to.")
        pending = Pending(past.played.move, past.seat, seat, replaces=len(self._game.moves) - position)
        self._open_vote(pending, past.played.ruling, objection="")

    def _check_blame(self, vote: Vote, word: str) -> None:
        question = self._question_on(vote.move)
        if not claims_about(question, word):
            words = dict.fromkeys(question.terms + question.new_words)
            raise BadInput(f"The word must be one of: {', '.join(words)}. The table has not voted yet.")

    def _decided(self, pending: Pending, vote: Vote, stands: bool, polled: bool) -> None:
        assert isinstance(vote.advice, Ruling)
        if pending.replaces and stands:
            self._dismiss_objection(vote, polled)
            self._upheld.append(self._game.moves[-pending.replaces])
            return
        precedent = None
        if self._precedent_file and sets_precedent(vote.advice, stands):
            precedent = new_precedent(self._question_on(vote.move), stands, None if stands else pending.blamed)
        details = {
            "ruling": vote.advice,
            "votes": self._named(vote.votes),
            "polled": polled,
            "replaces": pending.replaces,
        }
        self._record(vote.move, vote.mover, vote.by, stands, precedent=precedent and precedent.id, **details)
        if precedent and self._precedent_file:
            try:
                self._precedent_file.add(precedent)
                self._events.append(events.PrecedentSet(precedent))
            except RefereeError as error:
                self._events.append(events.Mishap(f"The vote counts, but is not kept as a precedent. {error}"))

    def _mover(self, state: Nebula, move: Move) -> int:
        return state.board.turn

    def _likely_author(self, state: Nebula, move: Move) -> int | None:
        board = state.board
        if isinstance(move, NewStart):
            return board.neighbour(-1) if gives(self.seats, board.neighbour(-1), board.turn) else None
        return board.turn
