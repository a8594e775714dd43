"""Who plays the AI seats: the offline players, led by an LLM if one is on."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from referee.games.seats import Level, Seat
from referee.games.story.moves import NewThread
from referee.games.story.state import Story
from referee.judge.referee import Referee

if TYPE_CHECKING:
    from referee.players.llm_narrator import Audience
    from referee.players.narrator import CoNarrator
    from referee.players.opponent import Opponent

_NAMES = ("Vega", "Altair", "Rigel", "Mira", "Deneb", "Sirius", "Castor", "Pollux", "Spica", "Antares", "Lyra", "Orion")


def ai_seats(levels: list[Level], beside: tuple[Seat, ...] = ()) -> tuple[Seat, ...]:
    taken = {seat.name.casefold() for seat in beside}
    free = (name for name in _NAMES if name.casefold() not in taken)
    return tuple(Seat(name, level) for name, level in zip(free, levels, strict=False))


def cast_opponent(referee: Referee, seed: int) -> "Opponent":
    from referee.players.llm_opponent import LlmOpponent
    from referee.players.opponent import Opponent

    return LlmOpponent(referee.offline(), seed, referee.adviser.llm) if referee.adviser else Opponent(referee, seed)


def cast_narrator(referee: Referee, seed: int, audience: "Audience" = lambda frame, text: None) -> "CoNarrator":
    from referee.players.llm_narrator import LlmNarrator
    from referee.players.narrator import CoNarrator

    check = referee.continuity.check
    return LlmNarrator(check, seed, referee.adviser.llm, audience) if referee.adviser else CoNarrator(check, seed)


def listeners_threads(narrator: "CoNarrator", story: Callable[[], Story]) -> Iterator[NewThread]:
    """The threads that AI listeners take from the scene just told in Now. Each is to be played before the next."""
    for number, seat in enumerate(story().seats):
        now = story()
        listens = seat.is_ai and now.game == "now" and now.phase == "scenes" and now.scenes[-1].seat != number
        if listens and (thread := narrator.listen(now, number)):
            yield thread
