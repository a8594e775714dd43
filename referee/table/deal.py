"""Nebula's set-up: the scraps, the deal and the starting words."""

import copy
import random
from collections.abc import Sequence

from referee.errors import BadInput
from referee.games.nebula.moves import Word
from referee.games.nebula.state import NebulaSetup
from referee.games.nebula.typed_words import read_word
from referee.games.seats import Seat, humans
from referee.judge.referee import Referee
from referee.table.books import draw_from_book
from referee.table.events import Dealt, Event, StartGiven
from referee.table.plans import NebulaPlan
from referee.table.waiting import Scraps, StartWord, Working
from referee.words.spelling import word_key

_FAMILIAR = 30  # A Space lists its most familiar words first.
_EXTRA_SCRAPS = 2


class Deal:
    """Gathers every seat's secret and starting word, from the players and from the program."""

    def __init__(self, plan: NebulaPlan, referee: Referee, seed: int) -> None:
        if not plan.space:
            raise BadInput("Nebula needs a Space. Name one, such as: Fairy tales.")
        self._plan, self._space = plan, plan.space
        self._seats = plan.seats
        self._referee = referee
        self._rng = random.Random(seed)
        self._has_scraps = not (plan.has_goal or plan.paper or plan.secrets)
        self._scraps: dict[int, Word | None] = {}
        self._starts = list(plan.starts)
        self._picks_start = False
        self._goal = plan.goal
        self.secrets: tuple[Word | None, ...] = ()
        self.answers: tuple[tuple[int, str | None], ...] = ()  # Each seat that was asked, and its word.

    @property
    def waiting(self) -> Scraps | StartWord | Working:
        missing = tuple(seat for seat in humans(self._seats) if self._has_scraps and seat not in self._scraps)
        if missing:
            return Scraps(missing)
        seat = len(self._starts)
        giver = (seat - 1) % len(self._seats)
        if self.secrets and seat < len(self._seats) and not self._picks_start and gives(self._seats, giver, seat):
            return StartWord(giver, seat)
        return Working("dealing")

    @property
    def setup(self) -> NebulaSetup | None:
        """The finished set-up, once there is one."""
        plan = self._plan
        if not self.secrets or len(self._starts) < len(self._seats):
            return None
        size = max(plan.size, len(self._seats) + 1) if self._goal else plan.size
        book = str(plan.book.absolute()) if plan.book else None
        starts = tuple(self._starts)
        return NebulaSetup(self._seats, self._space, starts, self.secrets, size, self._goal, book, plan.extra_scraps)

    def write_scrap(self, seat: int, typed: str | None) -> None:
        try:
            self._scraps[seat] = read_word(typed) if typed else None
        except BadInput:  # Its message would quote the word.
            raise BadInput("That cannot go on a scrap. Write one ordinary word or a short term.") from None
        self.answers += ((seat, typed),)

    def give_start(self, giver: int, typed: str | None) -> list[Event]:
        word = read_word(typed) if typed else None
        if word and any(word.key == other.key for other in self._starts):
            raise BadInput(f'No word stands twice on the table, and "{word}" is there. Give another.')
        self.answers += ((giver, typed),)
        self._picks_start = not word
        return self._start_with(word) if word else []

    def advance(self) -> list[Event]:
        """Do the next thing that falls to the program."""
        if not self.secrets:
            return self._draw_for_team() if self._plan.has_goal else self._deal()
        if len(self._starts) < len(self._seats):
            return self._start_with(draw_start(self._referee, self._space, self._rng, self._starts))
        return []

    def _start_with(self, word: Word) -> list[Event]:
        self._starts.append(word)
        self._picks_start = False
        return [StartGiven(len(self._starts) - 1, word)]

    def _deal(self) -> list[Event]:
        players = len(self._seats)
        if not self._has_scraps:
            given = self._plan.secrets or (None,) * len(humans(self._seats))
            self.secrets = (*given, *self._draw(players - len(given), self._starts))
            return []
        scraps = [self._scraps[seat] or self._draw(1, ())[0] for seat in sorted(self._scraps)]
        extra = _EXTRA_SCRAPS if self._plan.extra_scraps and players <= 2 else 0
        scraps += self._draw(players - len(scraps) + extra, scraps)
        self.secrets = tuple(self._rng.sample(scraps, players))  # Any left over stay face down.
        return [Dealt(extra)]

    def _draw_for_team(self) -> list[Event]:
        given, needed = [*filter(None, [self._goal]), *self._starts], len(self._seats) + 1
        if self._plan.book:
            found = draw_from_book(self._plan.book, needed, self._rng, self._referee.is_playable)
            drawn = [word for word in found if all(word.key != other.key for other in given)]
        else:
            drawn = self._draw(needed - len(given), given)
        self._goal = self._goal or drawn.pop()
        for word in drawn[: len(self._seats) - len(self._starts)]:
            taken = [self._goal, *self._starts, *drawn]
            self._starts.append(
                word if self._plan.book else _made_rich(word, self._referee, self._space, self._rng, taken)
            )
        self.secrets = (None,) * len(self._seats)
        return []

    def _draw(self, count: int, taken: Sequence[Word]) -> list[Word]:
        return draw(self._referee.words_of_space(self._space), count, self._rng, taken) if count > 0 else []


def gives(seats: Sequence[Seat], neighbour: int, seat: int) -> bool:
    """Whether a right-hand neighbour chooses the seat's starting word. Otherwise the program draws one."""
    return neighbour != seat and not seats[neighbour].is_ai


def draw_start(referee: Referee, space: str, rng: random.Random, taken: Sequence[Word]) -> Word:
    """A rich word of the Space. It is chosen blind to the secrets, or it would tell the table something of them."""
    (word,) = draw(referee.words_of_space(space), 1, rng, taken)
    return _made_rich(word, referee, space, rng, taken)


def _made_rich(word: Word, referee: Referee, space: str, rng: random.Random, taken: Sequence[Word]) -> Word:
    """The word if it is rich, or else one that is. It draws on a copy of `rng`, so that a seed deals the rest alike."""
    if referee.is_rich(word.text, space):
        return word
    keys = {other.key for other in taken}
    rich = [
        text for text in referee.words_of_space(space) if word_key(text) not in keys and referee.is_rich(text, space)
    ]
    return draw(rich, 1, copy.copy(rng))[0] if rich else word


def draw(words: Sequence[str], count: int, rng: random.Random, taken: Sequence[Word] = ()) -> list[Word]:
    """Different words, none of them taken, from the familiar end of a list."""
    free = {word.key: word for word in map(read_word, words)}
    for word in taken:
        free.pop(word.key, None)
    if len(free) < count:
        raise BadInput("The referee knows too few words for that Space. Choose another: `referee spaces` lists some.")
    return rng.sample(list(free.values())[: max(_FAMILIAR, count)], count)
