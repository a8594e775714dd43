"""Who plays the AI seats: the offline players, led by an LLM if one is on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from referee.games.seats import Level, Seat
from referee.games.story.state import Audience
from referee.judge.referee import Referee
from referee.text import phrase

if TYPE_CHECKING:
    from referee.players.narrator import CoNarrator
    from referee.players.opponent import Opponent

_NAMES = ("Vega", "Altair", "Rigel", "Mira", "Deneb", "Sirius", "Castor", "Pollux", "Spica", "Antares", "Lyra", "Orion")


def seat_players(names: Sequence[str], levels: Sequence[Level]) -> tuple[Seat, ...]:
    """The humans in order, and then an AI player for each level, named after a star."""
    people = tuple(Seat(phrase(name, "name")) for name in names)
    taken = {seat.name.casefold() for seat in people}
    free = (name for name in _NAMES if name.casefold() not in taken)
    return people + tuple(Seat(name, level) for name, level in zip(free, levels, strict=False))


def make_opponent(referee: Referee, seed: int) -> "Opponent":
    from referee.players.opponent import Opponent
    from referee.players.opponent.with_llm import LlmOpponent

    return LlmOpponent(referee.offline(), seed, referee.llm) if referee.llm else Opponent(referee, seed)


def make_narrator(referee: Referee, seed: int, audience: Audience) -> "CoNarrator":
    from referee.players.narrator import CoNarrator
    from referee.players.narrator.with_llm import LlmNarrator

    check = referee.offline().check
    return LlmNarrator(check, seed, referee.llm, audience) if referee.llm else CoNarrator(check, seed)
