"""Putting a Nebula move to the table: the advice, the vote, and the precedent that it may set."""

import logging

from referee.cli.advice import show_ruling
from referee.cli.screen import say
from referee.cli.sitting import Option, Sitting
from referee.errors import RefereeError
from referee.games.nebula.moves import Declaration, NebulaMove
from referee.games.nebula.state import Nebula
from referee.judge.precedents import Precedent, claims_about, sets_precedent
from referee.judge.questions import Question
from referee.table.casebook import new_precedent
from referee.table.clock import clock_running, clock_stopped
from referee.table.record import Entry

log = logging.getLogger(__name__)


class Ballot:
    def __init__(self, sitting: Sitting[Nebula], question: Question) -> None:
        self._sitting = sitting
        self._referee = sitting.room.referee
        self._question = question
        self._ruling = self._referee.rule(question)
        self._blamed: str | None = None

    def hold(self, move: NebulaMove) -> None:
        game = self._sitting.game
        show_ruling(self._ruling)
        options = {"w": Option("refuse one word", self._blame)}
        if self._referee.adviser:
            options["o"] = Option("second opinion", self._second_opinion)
        with clock_running(game):
            stands = self._sitting.vote(game.state.board.turn, lambda: self._ruling.lean == "approve", options)

        precedent = None
        if sets_precedent(self._ruling, stands):
            precedent = new_precedent(self._question, stands, self._blamed)
        game.play(Entry(move, stands, self._ruling, precedent=precedent.id if precedent else None))
        refused = "Refused, and the turn is spent." if isinstance(move, Declaration) else "Refused. It costs nothing."
        say("It stands." if stands else refused)
        if precedent:
            self._remember(precedent)

    def _blame(self, typed: str) -> bool | None:
        typed = typed or self._sitting.keyboard.line("Which word does not hold? ")
        if claims_about(self._question, typed):
            self._blamed = typed
            return False
        words = dict.fromkeys(self._question.terms + self._question.new_words)
        say(f"The word must be one of: {', '.join(words)}.", "yellow")
        return None

    def _second_opinion(self, _: str) -> None:
        with clock_stopped(self._sitting.game):
            self._ruling = self._referee.rule(self._question, second_opinion=True)
        show_ruling(self._ruling)

    def _remember(self, precedent: Precedent) -> None:
        try:
            self._sitting.room.casebook.add(precedent)
            say(f"Remembered as a precedent: this table {precedent.describe()}.", "dim")
        except RefereeError as error:
            log.warning("The vote counts, but is not kept as a precedent. %s", error)
