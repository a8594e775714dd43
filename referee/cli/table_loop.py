"""A table at one keyboard: shows what happens, asks whoever is awaited, and passes the answer in."""

import logging
from abc import ABC, abstractmethod
from contextlib import nullcontext
from dataclasses import replace
from typing import Generic, TypeVar

from referee.cli.advice import show_ruling, show_scene_ruling
from referee.cli.keyboard import Keyboard, Typing, while_they_type
from referee.cli.questions import ANSWERS, as_command, leave_on_quit
from referee.cli.screen import say, waiting
from referee.errors import BadInput
from referee.judge.ruling import Ruling
from referee.storage.record import Move
from referee.table import events
from referee.table.actions import Action, Agree, CastVote, DecideForTable, Undo
from referee.table.events import Event
from referee.table.nebula import NebulaTable
from referee.table.polls import poll_result
from referee.table.story import StoryTable
from referee.table.table import Refereeing
from referee.table.waiting import Consent, Over, Vote, Waiting, Working, awaited_seats

log = logging.getLogger(__name__)

_SECONDS_TO_SEE = 1.0  # An AI's move comes unasked, on the heels of the last answer.

AnyTable = TypeVar("AnyTable", NebulaTable, StoryTable)


class TableLoop(ABC, Generic[AnyTable]):
    """What the four games share at the keyboard: votes, consent, undo and the referee's advice."""

    def __init__(self, table: AnyTable, keyboard: Keyboard, refereeing: Refereeing) -> None:
        self.table: AnyTable = table
        self.keyboard = keyboard
        self.refereeing = refereeing
        self.names = [seat.name for seat in table.seats]
        self._poll_asked_at: int | None = None

    @abstractmethod
    def draw(self, awaited: Waiting) -> None:
        """Show the table, if it is time to and it has changed."""

    @abstractmethod
    def ask(self, awaited: Waiting) -> None:
        """Read one line for something that only this game waits for."""

    @abstractmethod
    def show_own(self, event: Event) -> None:
        """Say what has happened, in this game's words."""

    @abstractmethod
    def describe(self, move: Move) -> str: ...

    @abstractmethod
    def consent_to(self, move: Move) -> str:
        """The question that asks for it."""

    @abstractmethod
    def doing(self, step: Working) -> str | None:
        """What to show while the table works."""

    @abstractmethod
    def other_keys(self) -> str:
        """The keys that this game adds to a vote, as the question lists them."""

    @abstractmethod
    def other_answer(self, vote: Vote, voter: int | None, line: str) -> bool:
        """Deal with a line that is no plain yes or no, if this game can. `voter` is the one being polled."""

    def answer_typing(self) -> Typing:
        return Typing(recalled=False)

    def run(self) -> None:
        """Play to the end. Raises EOFError or KeyboardInterrupt when the players leave."""
        while True:
            self.draw(awaited := self.table.view().waiting)
            if isinstance(awaited, Over):
                return
            if isinstance(awaited, Working):
                with waiting(doing) if (doing := self.doing(awaited)) else nullcontext():
                    happened = self.table.advance()
                self.show(happened)
                continue
            try:
                if isinstance(awaited, Vote):
                    self._ask_vote(awaited)
                elif isinstance(awaited, Consent):
                    self.ask_consent(awaited)
                else:
                    self.ask(awaited)
            except BadInput as error:
                say(str(error), "yellow")
            except TimeoutError:
                continue

    def act(self, seat: int | None, action: Action) -> None:
        self.show(self.table.act(seat, action))

    def vote(self, vote: Vote, voter: int | None, stands: bool, word: str | None = None) -> None:
        """Cast the vote of the player being polled, or else give the answer of the whole table."""
        if voter is None:
            self.act(next(iter(vote.voters), None), DecideForTable(stands, word))
        else:
            self.act(voter, CastVote(stands, word))

    def ask_consent(self, consent: Consent) -> None:
        seat = consent.missing[0]
        question = f"{self.names[seat]}, {self.consent_to(consent.move)} [y/n] "
        line = self.keyboard.line(question, self.answer_typing())
        if line.lower() in ANSWERS:
            self.act(seat, Agree(ANSWERS[line.lower()]))
        else:
            self._undo_or_leave(consent, line, "Type y or n, and press Enter.")

    def show(self, happened: list[Event]) -> None:
        for event in happened:
            match event:
                case events.Advised(Ruling() as ruling):
                    show_ruling(ruling)
                case events.Advised(advice, rules) if not isinstance(advice, Ruling):
                    show_scene_ruling(advice, rules)
                case events.Polled():
                    say(poll_result(event))
                case events.Withdrawn(move):
                    say(f"Withdrawn: {self.describe(move)}." if move else "Taken back: your choice for this scene.")
                case events.TakenBack(played):
                    say(f"Taken back: {'' if played.stands else 'the refusal of '}{self.describe(played.move)}.")
                case events.PrecedentSet(precedent):
                    say(f"Remembered as a precedent: this table {precedent.describe()}.", "dim")
                case events.PrecedentWithdrawn():
                    say("Its precedent is withdrawn.", "dim")
                case events.Mishap(text):
                    log.warning("%s", text)
                case events.Begun():
                    while_they_type(self.keyboard, self.table.warm)
            self.show_own(event)

    def _ask_vote(self, vote: Vote) -> None:
        """Read one line. A vote is only ever a whole line that says so."""
        version = self.table.view().version
        voter = vote.missing[0] if vote.votes or self._poll_asked_at == version else None
        if voter is None:
            poll = ", p = poll" * (len(vote.voters) > 1)
            question = f"Let it stand? y/n, Enter = {'yes' if vote.advised else 'no'}{poll}{self.other_keys()}, undo: "
        else:
            question = f"{self.names[voter]}, may it stand? [y/n] "
        typing = self.answer_typing()
        if self.table.seats[vote.by].is_ai and voter is None:
            typing = replace(typing, pause=_SECONDS_TO_SEE)
        line = self.keyboard.line(question, typing)
        if line.lower() in ANSWERS:
            self.vote(vote, voter, ANSWERS[line.lower()])
        elif voter is None and not line:
            self.vote(vote, voter, vote.advised)
        elif voter is None and line.lower() in ("p", "poll") and vote.voters:
            self._poll_asked_at = version
        elif not self.other_answer(vote, voter, line):
            way_on = "The table has not voted yet. Type y to let it stand or n to refuse it, and press Enter."
            self._undo_or_leave(vote, line, f"{way_on} You can also type undo, or quit.")

    def _undo_or_leave(self, asked: Vote | Consent, line: str, otherwise: str) -> None:
        if as_command(leave_on_quit(line)) != "undo":
            raise BadInput(otherwise)
        by_ai = self.table.seats[asked.by].is_ai
        self.act(next(iter(awaited_seats(asked)), None) if by_ai else asked.by, Undo())
