"""Setting up Nebula: the Space, the secrets and the starting words. What no flag gives is asked for."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.cli.keyboard import Keyboard, pick_or_type, until_valid
from referee.cli.screen import say
from referee.errors import BadInput
from referee.games.nebula import rules
from referee.games.nebula.moves import Word
from referee.games.nebula.state import NebulaSetup
from referee.games.seats import Seat, humans
from referee.judge.referee import Referee
from referee.knowledge.spaces import built_in_spaces
from referee.knowledge.words import read_word
from referee.table.deal import deal, draw, draw_from_book
from referee.text import phrase

_FAVOURITES = ("Sword and sorcery stories", "In the kitchen", "Pirates")
_EXTRA_SCRAPS = 2


@dataclass(frozen=True)
class NebulaFlags:
    space: str | None = None
    secrets: str | None = None
    starts: str | None = None
    size: int = 3
    cooperative: bool = False
    book: Path | None = None
    goal: str | None = None
    paper: bool = False
    extra_scraps: bool = True

    def for_rematch(self, space: str) -> "NebulaFlags":
        return replace(self, space=space, secrets=None, starts=None, goal=None)


class NebulaDealer:
    def __init__(self, seats: tuple[Seat, ...], keyboard: Keyboard, referee: Referee, rng: random.Random) -> None:
        self._seats = seats
        self._keyboard = keyboard
        self._judge = referee.nebula
        self._rng = rng
        self._space = ""

    def set_up(self, flags: NebulaFlags) -> NebulaSetup:
        rules.check_table(self._seats)
        cooperative = flags.cooperative or bool(flags.book or flags.goal)
        if sum(map(bool, (cooperative, flags.secrets, flags.paper))) > 1:
            raise BadInput(
                "Choose one of --secrets, --paper and --coop: a cooperative game has a goal, and no secrets."
            )
        secrets, starts = self._given(flags.secrets, "--secrets"), self._given(flags.starts, "--starts")
        self._space = phrase(flags.space, "Space") if flags.space else until_valid(self._ask_space)
        if cooperative:
            return self._cooperative(flags, starts)

        dealt: list[Word | None] = list(secrets)
        if flags.paper:
            say("Write and deal your secret words on paper. You name yours only when you declare.")
            dealt = [None] * len(humans(self._seats))
        elif not secrets:
            dealt = list(self._deal(flags.extra_scraps))
        dealt += self._draw(len(self._seats) - len(dealt), starts)
        while len(starts) < len(self._seats):
            starts.append(until_valid(lambda: self._starting_word(starts)))
        return NebulaSetup(self._seats, self._space, tuple(starts), tuple(dealt), flags.size)

    def _given(self, flag: str | None, name: str) -> list[Word]:
        """One word for each seat, or for each human alone."""
        words = [read_word(word) for word in flag.split(",")] if flag is not None else []
        if words and len(words) not in (len(self._seats), len(humans(self._seats))):
            raise BadInput(f"{name} needs one word for each of the {len(self._seats)} players, with commas between.")
        return words

    def _ask_space(self) -> str:
        names = [space.name for space in built_in_spaces()]
        others = random.sample([name for name in names if name not in _FAVOURITES], 5)
        say("\nChoose a Space: the loose theme that every word must belong to.", "bold")
        prompt = "A number, or any theme of your own (Enter for 1): "
        return phrase(pick_or_type(self._keyboard, prompt, [*_FAVOURITES, *others], names), "Space")

    def _cooperative(self, flags: NebulaFlags, starts: list[Word]) -> NebulaSetup:
        goal = [read_word(flags.goal)] if flags.goal else []
        given, needed = goal + starts, len(self._seats) + 1
        if flags.book:
            found = draw_from_book(flags.book, needed, self._rng, self._judge.is_playable)
            drawn = [word for word in found if all(word.key != other.key for other in given)]
        else:
            drawn = self._draw(needed - len(given), given)
        goal = goal or [drawn.pop()]
        starts = (starts + drawn)[: len(self._seats)]
        nobody = (None,) * len(self._seats)
        return NebulaSetup(self._seats, self._space, tuple(starts), nobody, max(flags.size, needed), goal[0])

    def _deal(self, extra_scraps: bool) -> tuple[Word, ...]:
        writers = [self._seats[number] for number in humans(self._seats)]
        if writers:
            say("\nEach player writes one word of the Space on a scrap. Concrete things play best.", "bold")
        scraps = [self._scrap(writer) for writer in writers]
        extra = _EXTRA_SCRAPS if extra_scraps and len(self._seats) <= 2 else 0
        scraps += self._draw(len(self._seats) - len(scraps) + extra, scraps)
        secrets = deal(scraps, len(self._seats), self._rng)
        say(f"The scraps are shuffled{', with two of mine,' if extra else ''} and dealt.")
        if self._keyboard.is_terminal:
            for number in humans(self._seats):
                name = self._seats[number].name
                tell(self._keyboard, self._seats, name, f"{name}, your secret word is: {secrets[number]}")
        return secrets

    def _scrap(self, writer: Seat) -> Word:
        while True:
            typed = self._keyboard.unseen(f"{writer.name}, type your word unseen (or Enter, and I will pick): ")
            try:
                word = read_word(typed) if typed else self._draw(1, ())[0]
            except BadInput:
                say("That cannot go on a scrap. Write one ordinary word or a short term.", "yellow")
                continue
            likely = self._judge.spelling_suggestion(word.text) if typed and self._keyboard.is_terminal else None
            if not likely:
                return word
            self._keyboard.private_key(
                f"A question for {writer.name} alone: everyone else, look away. Press Enter.", ""
            )
            query = f'You typed "{word}". Did you mean "{likely}"? y = yes, n = keep mine, r = retype:'
            if (answer := self._keyboard.private_key(query, "ynr")) != "r":
                return word if answer == "n" else read_word(likely)

    def _starting_word(self, starts: list[Word]) -> Word:
        seat = self._seats[len(starts)]
        giver = self._seats[len(starts) - 1]
        word = starting_word(self._keyboard, giver, seat) or self._draw(1, starts)[0]
        if any(word.key == other.key for other in starts):
            raise BadInput(f'No word stands twice on the table, and "{word}" is there. Give another.')
        say(f"{seat.name} starts with {word}.")
        return word

    def _draw(self, count: int, taken: Sequence[Word]) -> list[Word]:
        return draw(self._judge.words_of_space(self._space), count, self._rng, taken) if count > 0 else []


def starting_word(keyboard: Keyboard, giver: Seat, seat: Seat) -> Word | None:
    """The word that a human neighbour gives, or None if the program is to draw one."""
    if giver.is_ai or giver == seat:
        return None
    typed = keyboard.line(f"{giver.name}, give {seat.name} a starting word (or Enter, and I will pick): ")
    return read_word(typed) if typed else None


def tell(keyboard: Keyboard, seats: tuple[Seat, ...], name: str, message: str) -> None:
    """Say something secret to one player. A lone human has nobody to hide it from."""
    if len(humans(seats)) > 1:
        keyboard.confide(name, message)
    else:
        say(message, "bold")
