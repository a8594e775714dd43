"""Rulings for a table that plays on paper and only asks the referee."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout, suppress
from pathlib import Path

import msgspec

from referee.cli.advice import show_ruling, show_scene_ruling, show_understood
from referee.cli.keyboard import Keyboard, Typing, while_they_type
from referee.cli.screen import say, say_json, say_rows, waiting
from referee.errors import BadInput, RefereeError
from referee.games.nebula.notation import NotAMove
from referee.games.rulebooks import NEBULA
from referee.judge.asking import OPERATIONS, ask
from referee.judge.precedents import Precedent, claims_about, sets_precedent
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.understanding import EXAMPLE, Understood, understand, understand_speech
from referee.knowledge.models import WhisperSize
from referee.storage.precedents import PrecedentFile, new_precedent
from referee.text import phrase

HELP = (
    (EXAMPLE, "a question in your own words"),
    ("cottage -> walls + roof", "a Sundering"),
    ("hero + armour -> knight", "an Absorption; with three words or more, a constellation"),
    ("invert day into night", "also: transmute lizard into dragon"),
    ("space Pirates", "set the Space; `fit rocket` then asks about one word"),
    ("why", "the fuller case for the last ruling"),
    ("y, n, n WORD, overrule", "the table's vote on the last move, kept as a precedent"),
    ("undo", "withdraw that precedent"),
    ("suggest", "words that would hold in the last move"),
    ("opinion", "ask the LLM about it, if one is on"),
    ("quit", "leave"),
)


def question_from(referee: Referee, arguments: Sequence[str], space: str | None) -> Understood:
    """Read `sunder cottage walls roof`, a move as it is typed at the table, or a question in plain words."""
    operation, *words = arguments
    joined = any(word.lower() in ("into", "and", "as", "->", "+") or word.endswith(",") for word in words[1:])
    is_named = operation.lower() in OPERATIONS
    if joined or " " in operation or (not is_named and {"->", "+"} & set(words)):
        return understand(referee, " ".join(arguments), space)
    spoken = None if is_named else understand_speech(referee, " ".join(arguments), space)
    return spoken or Understood(ask(operation, words, space))


class PaperTable:
    def __init__(self, referee: Referee, precedent_file: PrecedentFile, space: str | None, as_json: bool) -> None:
        self._referee = referee
        self._precedent_file = precedent_file
        self._space = space
        self._as_json = as_json
        self._results = sys.stdout
        self._last: tuple[Question, Ruling] | None = None
        self._set: list[Precedent] = []
        self._is_terminal = self._has_explained = False

    def rule(self, asked: Understood, second_opinion: bool = False, suggest: bool = False, why: bool = False) -> None:
        question = asked.question
        with self._asking_the_llm():
            ruling = self._referee.rule(question, second_opinion)
        self._last = (question, ruling)
        if self._as_json:
            more: dict[str, object] = {"understood": asked.said_back} if asked.said_back else {}
            more |= {"suggestions": self._better(question)} if suggest else {}
            with redirect_stdout(self._results):
                say_json(msgspec.structs.asdict(ruling) | more)
        else:
            show_understood(asked.said_back)
            show_ruling(ruling, in_full=why)
            if suggest:
                self._suggest(question)

    def check(self, question: SceneQuestion) -> None:
        with self._asking_the_llm():
            ruling = self._referee.check(question)
        if self._as_json:
            say_json(ruling)
        else:
            show_scene_ruling(ruling, question.rules)

    def hear(self, recording: Path, question: SceneQuestion, size: WhisperSize) -> None:
        """Check the scene that is told in a file. Silence is no scene, and so is not checked."""
        from referee.judge.hints import hints_for
        from referee.knowledge.progress import named_if_slow
        from referee.knowledge.sound import read_sound
        from referee.knowledge.whisper import Whisper

        try:
            with recording.open("rb") as file:
                samples = read_sound(file, str(recording))
        except OSError as error:
            raise BadInput(f"Cannot read {recording}: {error.strerror}. Name a WAV, FLAC, MP3 or M4A file.") from None
        (whisper := Whisper(size)).load()
        with named_if_slow("Writing it down"):
            text = whisper.write_down(samples, hints_for(question))
        question = msgspec.structs.replace(question, text=text)
        if self._as_json:
            ruling = self._referee.check(question) if text else SceneRuling(unchecked=question.rules)
            say_json(msgspec.structs.asdict(ruling) | {"text": text})
        elif text:
            say(f"Heard: {text}")
            self.check(question)
        else:
            say("No voice was heard, so there is no scene to check.", "yellow")

    def stay_open(self, keyboard: Keyboard) -> None:
        self._is_terminal = keyboard.is_terminal
        self._referee.prepare(NEBULA)
        while_they_type(keyboard, lambda: self._referee.warm(NEBULA))
        typing = Typing(
            [*OPERATIONS, "into", "space", "why", "overrule", "undo", "suggest", "opinion", "help", "quit"], pause=0
        )
        with redirect_stdout(sys.stderr) if self._as_json else nullcontext(), suppress(EOFError, KeyboardInterrupt):
            say(f"Type a move (cottage -> walls + roof) or a question ({EXAMPLE}). Type help for more, or quit.")
            while (line := keyboard.line("move> ", typing)).lower() not in ("quit", "exit", "q"):
                try:
                    self._obey(line)
                except RefereeError as error:
                    say(str(error), "yellow")

    def _asking_the_llm(self) -> AbstractContextManager[object]:
        return (
            waiting("The referee and the LLM are thinking")
            if self._referee.llm and not self._as_json
            else nullcontext()
        )

    def _obey(self, line: str) -> None:
        is_move = any(sign in line for sign in ">→=")
        match ["move"] if is_move else line.lower().split():
            case []:
                pass
            case ["help" | "?"]:
                say_rows(HELP, indent="  ")
            case ["space" | "space:", *named]:
                self._space = phrase(line.split(maxsplit=1)[1], "Space") if named else None
                say(f"The Space is {self._space}." if self._space else "There is no Space now.")
            case ["y" | "yes" | "allow"]:
                self._settle(True)
            case ["n" | "no" | "refuse", *blamed]:
                self._settle(False, " ".join(blamed))
            case ["overrule", *blamed]:
                self._settle(self._latest()[1].lean == "deny", " ".join(blamed))
            case ["undo"]:
                self._withdraw()
            case ["why" | "why?"] | ["why", "not" | "not?"]:
                show_ruling(self._latest()[1], in_full=True)
            case ["suggest"]:
                self._suggest(self._latest()[0])
            case ["opinion"]:
                self.rule(Understood(self._latest()[0]), second_opinion=True)
            case _:
                self._rule_on_line(line)

    def _rule_on_line(self, line: str) -> None:
        last, self._last = self._last, None
        try:
            asked = understand(self._referee, line, self._space)
        except NotAMove:
            if self._is_terminal:  # Chatter does not lose the vote. A script's next "y" was meant for this line.
                self._last = last
            raise
        self.rule(asked, why=line.lower().startswith("why "))
        if not self._has_explained:
            say("Type why for more. If the table decides otherwise, type y or n, and I will remember.", "dim")
        self._has_explained = True

    def _latest(self) -> tuple[Question, Ruling]:
        if not self._last:
            raise BadInput("Type a move first, such as: cottage -> walls + roof")
        return self._last

    def _settle(self, stands: bool, blamed: str = "") -> None:
        question, ruling = self._latest()
        if blamed and not claims_about(question, blamed):
            raise BadInput("That word is not one that the move claims. Type n alone to refuse the whole move.")
        if not sets_precedent(ruling, stands):
            say("The table agrees with the referee.")
            return
        precedent = new_precedent(question, stands, None if stands else blamed or None)
        self._precedent_file.add(precedent)
        self._set.append(precedent)
        self._last = (question, self._referee.rule(question))
        say(f"Remembered: this table {precedent.describe()}.")

    def _withdraw(self) -> None:
        if not self._set:
            raise BadInput("There is nothing to undo. `referee precedents` lists older precedents.")
        self._precedent_file.forget([self._set[-1].id])
        say(f"Withdrawn: that this table {self._set.pop().describe()}.")
        if self._last:
            self._last = (self._last[0], self._referee.rule(self._last[0]))

    def _better(self, question: Question) -> list[str]:
        return self._referee.better_terms(question.operation, question.word)

    def _suggest(self, question: Question) -> None:
        better = ", ".join(self._better(question))
        say(f"For {question.word}, these would hold: {better}." if better else "The referee has nothing to suggest.")
