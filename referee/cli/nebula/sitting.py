"""A game of Nebula, turn by turn."""

import random
from functools import cached_property
from typing import TYPE_CHECKING

from referee.cli.keyboard import Typing, while_they_type, yes_or_no
from referee.cli.nebula.ballot import Ballot
from referee.cli.nebula.board import outcome, show_board
from referee.cli.nebula.constellation import show_constellation
from referee.cli.nebula.reading import EXAMPLES, NotAMove, not_understood, read_move
from referee.cli.nebula.setup import starting_word, tell
from referee.cli.rulebook import show_rules
from referee.cli.screen import say, say_rows, waiting
from referee.cli.sitting import Room, Sitting, names
from referee.errors import BadInput
from referee.games.nebula import rules
from referee.games.nebula.moves import Draw, NebulaMove, NewStart, Pass, Resignation, TimeUp, Word, as_typed
from referee.games.nebula.state import Board, Nebula
from referee.games.seats import Seat, humans
from referee.judge.asking import move_question
from referee.knowledge.words import read_word
from referee.table.clock import clock_running
from referee.table.deal import draw
from referee.table.game import Game
from referee.table.record import Entry

if TYPE_CHECKING:
    from referee.players.opponent import Opponent

_MOVES = (
    (EXAMPLES["sunder"], "or: cottage -> walls + roof"),
    (EXAMPLES["absorb"], "or: hero + armour -> knight"),
    (EXAMPLES["invert"], "its opposite; once a game"),
    (EXAMPLES["transmute"], "larger or smaller; once a game"),
    (EXAMPLES["comet"], "take another player's word; once a game"),
    (EXAMPLES["declare"], "win, if they make up your secret"),
    ("halo roof, unhalo roof", "free; also after a move: ...; halo roof"),
)
_COMMANDS = {
    "secret": "see yours again (secret NAME, out of turn)",
    "hint": "a nudge; ask again for a move",
    "pass": "let your turn go",
    "undo": "take back the last move or vote",
    "table": "show the sheets again",
    "rules": "the rules on one screen",
    "draw": "propose a draw",
    "resign": "leave the game for good",
    "quit": "stop for now; every move is saved",
}


class NebulaSitting(Sitting[Nebula]):
    def __init__(self, game: Game[Nebula], room: Room) -> None:
        super().__init__(game, room)
        self._nudged: Nebula | None = None

    @property
    def board(self) -> Board:
        return self.game.state.board

    @cached_property
    def opponent(self) -> "Opponent":
        from referee.players.casting import cast_opponent

        return cast_opponent(self.room.referee, self.game.header.seed)

    def begin(self) -> None:
        self.room.referee.nebula.prepare()
        while_they_type(self.keyboard, self._warm)
        say("\nType a move, such as: cottage -> walls + roof. Type help for them all.")

    def show(self) -> None:
        show_board(self.board, self.game.clock)
        secret = self.game.state.secrets[self.board.turn]
        if secret and self.keyboard.is_terminal and humans(self.seats) == [self.board.turn]:
            say(f"Your secret word is {secret}.", "bold")

    def finish(self) -> None:
        self.show()
        show_constellation(self.board)
        say(outcome(self.board), "bold")

    def describe(self, entry: Entry) -> str:
        assert isinstance(entry.move, NebulaMove)
        return as_typed(entry.move)

    def by_human(self, position: int) -> bool:
        board = self.game.states[position].board
        if isinstance(self.game.entries[position].move, NewStart):
            return board.neighbour(-1) != board.turn and not self.seats[board.neighbour(-1)].is_ai
        return not board.mover.seat.is_ai

    def still_plays(self, seat: Seat) -> bool:
        return not self.board.sheets[self.seats.index(seat)].resigned

    def take_turn(self) -> None:
        try:
            if not self.board.mover.words:
                self._give_new_start()
            elif self.board.mover.seat.is_ai:
                self._play_ai()
            else:
                words = [word.text for word in self.board.words]
                completions = [*words, *EXAMPLES, "into", "and", "help", *_COMMANDS]
                with clock_running(self.game) as seconds:
                    line = self.keyboard.line(f"{self.board.mover.seat.name}> ", Typing(completions, seconds=seconds))
                self._obey(line)
        except TimeoutError:
            self.game.play(Entry(TimeUp(), stands=True))

    def _warm(self) -> None:
        if any(seat.is_ai for seat in self.seats):
            self.opponent.warm()
        self.room.referee.nebula.warm()

    def _obey(self, line: str) -> None:
        match line.lower().strip("/.! ").split():
            case []:
                pass
            case ["help" | "?"]:
                say_rows([*_MOVES, *_COMMANDS.items()], indent="  ")
            case ["rules"]:
                show_rules("nebula")
            case ["table" | "show" | "board"]:
                self.show()
            case ["undo"]:
                self.undo()
            case ["hint"]:
                self._hint()
            case ["pass"]:
                self._play(Pass())
            case ["resign"]:
                if not self.keyboard.is_terminal or yes_or_no(self.keyboard, "Resign for good?", default=False):
                    self._play(Resignation())
            case ["draw"]:
                if self.all_agree(self.board.turn, "do you agree to a draw?"):
                    self._play(Draw())
            case ["quit" | "exit" | "q"]:
                raise EOFError
            case ["secret", *name] if not any(sign in line for sign in ">→="):
                self._show_secret(" ".join(name))
            case _:
                try:
                    self._play(read_move(line, self.board, self._own_secret))
                except NotAMove:
                    raise BadInput(not_understood(line, [*_COMMANDS, "help"])) from None

    def _play(self, move: NebulaMove) -> None:
        rules.apply(self.game.state, move)  # An illegal move gets no advice and no vote.
        if question := move_question(move, self.board.space):
            if not self.board.mover.seat.is_ai:
                say(f"{self.board.mover.seat.name}: {as_typed(move)}", "bold")
            Ballot(self, question).hold(move)
        else:
            self.game.play(Entry(move, stands=True))

    def _play_ai(self) -> None:
        with waiting(f"{self.board.mover.seat.name} is thinking"):
            proposal = self.opponent.move(self.game.state.view(self.board.turn))
        say(f"{self.board.mover.seat.name}: {as_typed(proposal.move)}", "bold")
        if proposal.why:
            say(f'"{proposal.why}"', lead="  ")
        try:
            self._play(proposal.move)
        except BadInput as error:  # Asking it again would only bring the same move.
            say(f"{error} It passes instead.", "yellow")
            self._play(Pass())

    def _give_new_start(self) -> None:
        seat = self.board.mover.seat
        say(f"{seat.name}'s sheet is empty, and gets a new starting word.")
        word = starting_word(self.keyboard, self.seats[self.board.neighbour(-1)], seat)
        if word and word.key in ("undo", "quit"):
            self._obey(word.key)
            return
        rng = random.Random(f"{self.game.header.seed} {len(self.game.entries)}")
        word = word or draw(self.room.referee.nebula.words_of_space(self.board.space), 1, rng, self.board.words)[0]
        self._play(NewStart(word))

    def _own_secret(self) -> Word:
        """A secret that is kept on paper is named only now."""
        secret = self.game.state.view(self.board.turn).secret
        return secret or read_word(self.keyboard.line("Which word is on your paper? "))

    def _show_secret(self, typed: str) -> None:
        known = [name.lower() for name in names(self.seats)]
        seat = known.index(typed) if typed in known else None if typed else self.board.turn
        if seat is None or self.seats[seat].is_ai:
            raise BadInput("Only a human player can look at their secret. Type secret, or secret and your name.")
        name, secret = self.seats[seat].name, self.game.state.view(seat).secret
        if self.board.goal or not secret:
            say(f"The team's goal is {secret}." if secret else f"{name}'s secret is on paper; I do not know it.")
        else:
            tell(self.keyboard, self.seats, name, f"{name}, your secret word is: {secret}")

    def _hint(self) -> None:
        view = self.game.state.view(self.board.turn)
        if not view.secret:
            raise BadInput("Your secret is on paper, so I cannot tell where you are heading.")
        hint = self.opponent.hint(view)
        if self._nudged is self.game.state:
            message = f"Try: {as_typed(hint.move)}"
        else:
            message = f"{hint.nudge} (Type hint again for a move.)"
        self._nudged = self.game.state
        if self.board.goal:
            say(message, "bold")
        else:
            tell(self.keyboard, self.seats, self.board.mover.seat.name, message)
