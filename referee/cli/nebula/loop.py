"""Nebula at one keyboard."""

import re
from dataclasses import replace

from referee.cli.advice import show_ruling, show_understood
from referee.cli.keyboard import Keyboard, Typing
from referee.cli.nebula.board import show_board
from referee.cli.nebula.constellation import show_constellation
from referee.cli.nebula.help import COMMANDS, MOVES
from referee.cli.nebula.secrets import ask_scrap, tell
from referee.cli.questions import as_command, leave_on_quit, yes_or_no
from referee.cli.rulebook import show_rules
from referee.cli.screen import say, say_rows, waiting
from referee.cli.table_loop import TableLoop
from referee.errors import BadInput
from referee.export.nebula_wording import outcome
from referee.games.nebula.moves import Declaration, NebulaMove, Resignation, Word, as_typed
from referee.games.nebula.notation import EXAMPLES, NotAMove, names_a_declaration, not_understood, read_move
from referee.games.nebula.state import Board
from referee.games.nebula.typed_words import read_word
from referee.games.seats import humans
from referee.judge.asking import move_question, question_move
from referee.judge.ruling import Ruling
from referee.judge.understanding import EXAMPLE, Understood
from referee.storage.record import Move
from referee.table import events
from referee.table.actions import AskSecondOpinion, GiveStart, Propose, Undo, WriteScrap
from referee.table.events import Event
from referee.table.nebula import NebulaTable
from referee.table.table import Refereeing
from referee.table.waiting import Consent, Over, Scraps, StartWord, Turn, Vote, Waiting, Working

_WHY = ("why", "why?", "why not", "why not?")
_YOU_PICK = re.compile(r"(you (pick|choose|decide)( one)?|pick one|any(thing)?|whatever|random)( please)?\W*", re.I)


def _way_out(line: str) -> str:
    """What to say to a line that is neither a move nor a question about words."""
    if re.search(r"\b(win|won|declare)\b", line, re.I):
        return f"Only a declaration can tell, and it shows your secret. It looks like this: {EXAMPLES['declare']}"
    if line.endswith("?") or re.match(r"(what|how|can|are|is|do)\w* ", line, re.I):
        return f"I only answer questions about words, such as: {EXAMPLE} For the rest, type rules, help or secret."
    return not_understood(line, [*COMMANDS, "help"])


class NebulaLoop(TableLoop[NebulaTable]):
    def __init__(self, table: NebulaTable, keyboard: Keyboard, refereeing: Refereeing) -> None:
        super().__init__(table, keyboard, refereeing)
        self._drawn: Board | None = None
        self._nudged_at: int | None = None
        self._ruling: Ruling | None = None

    def draw(self, awaited: Waiting) -> None:
        board = self.table.view().board
        if not board or isinstance(awaited, Vote | Consent) or awaited in (Working("preparing"), Working("ruling")):
            return
        if (sheets := replace(board, history=())) != self._drawn:
            self._drawn = sheets
            self._show_table(board)
        if isinstance(awaited, Over):
            show_constellation(board)
            say(outcome(board), "bold")

    def ask(self, awaited: Waiting) -> None:
        match awaited:
            case Scraps(missing):
                if list(missing) == humans(self.table.seats):
                    say("\nEach player writes one word of the Space on a scrap. Concrete things play best.", "bold")
                word = ask_scrap(self.keyboard, self.refereeing.referee, self.names[missing[0]])
                self.act(missing[0], WriteScrap(word))
            case StartWord(giver, seat):
                self._ask_start(giver, seat)
            case Turn(seat) if board := self.table.view().board:
                completions = [*map(str, board.words), *EXAMPLES, "into", "and", "help", *COMMANDS]
                typing = replace(self.answer_typing(), completions=completions, recalled=True, pause=0)
                self._obey(seat, board, leave_on_quit(self.keyboard.line(f"{self.names[seat]}> ", typing)))

    def show_own(self, event: Event) -> None:
        match event:
            case events.Dealt(extra):
                say(f"The scraps are shuffled{', with two of mine,' if extra else ''} and dealt.")
                for seat in humans(self.table.seats) if self.keyboard.is_terminal else ():
                    self._show_secret(seat)
            case events.StartGiven(seat, word):
                say(f"{self.names[seat]} starts with {word}.")
            case events.Begun():
                say("\nType a move, such as: cottage -> walls + roof. Type help for them all.")
            case events.Proposed(seat, move, why):
                say(f"{self.names[seat]}: {self.describe(move)}", "bold")
                if why:
                    say(f'"{why}"', lead="  ")
            case events.Recorded(_, played) if played.ruling and not played.stands:
                cost = "The turn is spent." if isinstance(played.move, Declaration) else "It costs nothing."
                say(cost if played.polled else f"Refused. {cost}")
            case events.Recorded(_, played) if played.ruling and not played.polled:
                say("It stands.")
            case events.Advised(Ruling() as ruling):
                self._ruling = ruling
            case events.Dismissed():
                say("There is no draw, and play goes on.")

    def describe(self, move: Move) -> str:
        assert isinstance(move, NebulaMove)
        return as_typed(move)

    def consent_to(self, move: Move) -> str:
        return "do you agree to a draw?"

    def doing(self, step: Working) -> str | None:
        if step.seat is not None:
            return f"{self.names[step.seat]} is thinking"
        return {"dealing": "Choosing words", "ruling": "The referee is thinking"}.get(step.on)

    def other_keys(self) -> str:
        return ", w = refuse one word, why" + ", o = second opinion" * bool(self.refereeing.referee.llm)

    def other_answer(self, vote: Vote, voter: int | None, line: str) -> bool:
        key, _, word = line.partition(" ")
        if key.lower() in ("n", "no", "w"):
            word = word.strip() or self.keyboard.line("Which word does not hold? ", self.answer_typing())
            if not word:
                return False
            self.vote(vote, voter, stands=False, word=word)
        elif line.lower() == "o" and vote.voters and self.refereeing.referee.llm:
            self.act(vote.voters[0], AskSecondOpinion())
        elif as_command(line) in _WHY:
            self._explain()
        elif (understood := self._understand(line)) and understood.asks:
            self._answer(understood, line)
        else:
            return False
        return True

    def answer_typing(self) -> Typing:
        def seconds_left() -> float:
            self.table.tick()
            return self.table.view().seconds_left or 0

        return Typing(recalled=False, clock=seconds_left if self.table.view().deadline else None)

    def _show_table(self, board: Board) -> None:
        view = self.table.view(board.turn)
        show_board(board, view.seconds_left)
        alone = humans(self.table.seats) == [board.turn]
        if alone and view.secret and self.keyboard.is_terminal and not (board.goal or board.over):
            say(f"Your secret word is {view.secret}.", "bold")

    def _ask_start(self, giver: int, seat: int) -> None:
        in_play = self.table.view().board is not None
        if in_play:
            say(f"{self.names[seat]}'s sheet is empty, and gets a new starting word.")
        question = f"{self.names[giver]}, give {self.names[seat]} a starting word (or Enter, and I will pick): "
        line = self.keyboard.line(question, replace(self.answer_typing(), recalled=True))
        leave_on_quit(line, any_word=True)
        if self.keyboard.is_terminal and _YOU_PICK.fullmatch(line):
            line = ""
        self.act(giver, Undo() if in_play and as_command(line) == "undo" else GiveStart(line))

    def _obey(self, seat: int, board: Board, line: str) -> None:
        match as_command(line).split():
            case []:
                pass
            case ["help" | "?"]:
                say_rows([*MOVES, *COMMANDS.items()], indent="  ")
            case ["rules"]:
                show_rules(self.table.rulebook)
            case ["table" | "show" | "board"]:
                self._show_table(board)
            case ["undo"]:
                self.act(seat, Undo())
            case words if " ".join(words) in _WHY:
                self._explain()
            case ["hint"]:
                self._hint(seat, board)
            case ["y" | "yes" | "n" | "no"]:
                say("No vote is open. Type a move, or help.", "dim")
            case ["secret", *name] if not any(sign in line for sign in ">→="):
                self._show_secret(self._human_called(" ".join(name)) if name else seat)
            case _:
                self._propose(seat, board, line)

    def _propose(self, seat: int, board: Board, line: str) -> None:
        def secret() -> Word:
            return self.table.view(seat).secret or read_word(self.keyboard.unseen("Which word is on your paper? "))

        if self.keyboard.is_terminal and line.endswith("?") and names_a_declaration(line):
            raise BadInput("Declaring shows your secret. To do it, leave out the question mark.")
        try:
            move: NebulaMove | None = read_move(line, board, secret)
        except NotAMove:
            if not (understood := self._understand(line)):
                raise BadInput(_way_out(line)) from None
            if understood.asks or not (move := question_move(understood.question)):
                self._answer(understood, line)
                return
            show_understood(understood.said_back)
        else:  # A script may always have ended a move with a question mark, and it stays a move there.
            if (
                self.keyboard.is_terminal
                and line.endswith("?")
                and move
                and (asked := move_question(move, board.space))
            ):
                self._answer(Understood(asked), line)
                return
        assert move
        sure = "That gives up the game for the whole team. Resign?" if board.goal else "Resign for good?"
        if move != Resignation() or not self.keyboard.is_terminal or yes_or_no(self.keyboard, sure):
            self.act(seat, Propose(move))

    def _understand(self, line: str) -> Understood | None:
        with waiting("The referee is thinking"):
            return self.table.understand(line)

    def _answer(self, understood: Understood, line: str) -> None:
        with waiting("The referee is thinking"):
            self._ruling = self.table.advice_on(understood.question)
        show_understood(understood.said_back)
        show_ruling(self._ruling, in_full=line.lower().startswith("why "))
        may_play = isinstance(self.table.view().waiting, Turn) and self._ruling.lean == "approve"
        move = question_move(understood.question) if may_play else None
        say("That was only a question." + (f" To play it, type: {as_typed(move)}" if move else ""), "dim")

    def _explain(self) -> None:
        if not self._ruling:
            raise BadInput("The referee has made no ruling yet. Make a move, or ask a question.")
        show_ruling(self._ruling, in_full=True)

    def _human_called(self, name: str) -> int:
        for seat in humans(self.table.seats):
            if self.names[seat].lower() == name:
                return seat
        raise BadInput("Only a human player can look at their secret. Type secret, or secret and your name.")

    def _show_secret(self, seat: int) -> None:
        name, view = self.names[seat], self.table.view(seat)
        if view.board and view.board.goal:
            say(f"The team's goal is {view.secret}.")
        elif view.secret:
            tell(self.keyboard, self.table.seats, name, f"{name}, your secret word is: {view.secret}")
        else:
            say(f"{name}'s secret is on paper; I do not know it.")

    def _hint(self, seat: int, board: Board) -> None:
        with waiting("Looking for a move"):
            hint = self.table.hint(seat)
        version = self.table.view().version
        asked_before, self._nudged_at = self._nudged_at == version, version
        message = (
            f"Try: {as_typed(hint.move)}" if asked_before else f"{hint.nudge} (Ask for another hint to get a move.)"
        )
        if board.goal:
            say(message, "bold")
        else:
            tell(self.keyboard, self.table.seats, self.names[seat], message)
