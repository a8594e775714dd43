"""The turn loop that all four games share, with their votes and their undo."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from referee.cli.keyboard import Keyboard, yes_or_no
from referee.cli.screen import say
from referee.errors import BadInput, RefereeError
from referee.games.seats import Seat, humans
from referee.judge.referee import Referee
from referee.table.casebook import Casebook
from referee.table.game import Game, State
from referee.table.polls import carried, voters
from referee.table.record import Entry
from referee.table.settings import Polls

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Room:
    """What stays the same from one game to the next."""

    keyboard: Keyboard
    referee: Referee
    casebook: Casebook
    polls: Polls


@dataclass(frozen=True)
class Option:
    """A further key at a vote. `act` gets the rest of the line, and returns the vote or None to ask again."""

    label: str
    act: Callable[[str], bool | None]


class Sitting(ABC, Generic[State]):
    """One game, from when it is opened until it ends or the players leave."""

    def __init__(self, game: Game[State], room: Room) -> None:
        self.game: Game[State] = game
        self.room = room
        self.keyboard = room.keyboard
        self.seats = game.header.setup.seats

    @abstractmethod
    def begin(self) -> None:
        """Get ready, and say how to play."""

    @abstractmethod
    def show(self) -> None: ...

    @abstractmethod
    def take_turn(self) -> None:
        """Deal with one line of input, or one move of an AI player."""

    @abstractmethod
    def finish(self) -> None: ...

    @abstractmethod
    def describe(self, entry: Entry) -> str: ...

    @abstractmethod
    def by_human(self, position: int) -> bool:
        """Whether a human made the entry at this position."""

    def run(self) -> None:
        """Play to the end. Raises EOFError or KeyboardInterrupt when the players leave."""
        if not self.game.state.over:
            self.begin()
        shown = None
        while not self.game.state.over:
            if shown is not self.game.state:
                shown = self.game.state
                self.show()
            try:
                self.take_turn()
            except BadInput as error:
                say(str(error), "yellow")
        self.finish()

    def vote(self, mover: int, advice: Callable[[], bool], options: Mapping[str, Option]) -> bool:
        """One key settles it for the table. `advice` is asked each time, since a second opinion can change it."""
        if len(voters(self.seats, mover)) > 1:
            options = {"p": Option("poll", lambda _: self.poll(mover)), **options}
        labels = "".join(f", {key} = {option.label}" for key, option in options.items())
        while True:
            prompt = f"Let it stand? y/n, Enter = {'yes' if advice() else 'no'}{labels}: "
            key, _, rest = self.keyboard.key(prompt, "yn" + "".join(options)).partition(" ")
            if key in ("", "y", "n") and not rest:
                return key == "y" if key else advice()
            if key == "n":  # "n roof" is a refusal that names the word.
                key = "w"
            if key not in options:
                say("The table has not voted yet. Answer y to let it stand, or n to refuse it.", "yellow")
            elif (stands := options[key].act(rest)) is not None:
                return stands

    def poll(self, mover: int) -> bool:
        playing = [seat for seat in voters(self.seats, mover) if self.still_plays(seat)]
        votes = [yes_or_no(self.keyboard, f"{seat.name}, may it stand?") for seat in playing]
        say(f"{sum(votes)} for, {len(votes) - sum(votes)} against; the poll is {self.room.polls}.")
        return carried(votes, self.room.polls)

    def still_plays(self, seat: Seat) -> bool:
        return True

    def all_agree(self, proposer: int, question: str) -> bool:
        """Ask every other human in turn, until one says no."""
        others = [self.seats[number] for number in humans(self.seats) if number != proposer]
        return all(yes_or_no(self.keyboard, f"{seat.name}, {question}") for seat in others if self.still_plays(seat))

    def undo(self) -> None:
        """Take back the last thing that a human did, and what AI players have done since."""
        positions = range(len(self.game.entries))
        position = next((position for position in reversed(positions) if self.by_human(position)), None)
        if position is None:
            raise BadInput("There is nothing to undo.")
        self.rewind(position)

    def rewind(self, position: int) -> None:
        undone = self.game.undo(len(self.game.entries) - position)
        for entry in reversed(undone):
            say(f"Taken back: {'' if entry.stands else 'the refusal of '}{self.describe(entry)}.")
        if precedents := [entry.precedent for entry in undone if entry.precedent]:
            try:
                self.room.casebook.forget(precedents)
                say("Its precedent is withdrawn.", "dim")
            except RefereeError as error:
                log.warning("The precedent could not be withdrawn. %s", error)


def names(seats: Sequence[Seat]) -> list[str]:
    return [seat.name for seat in seats]
