"""Ideas for the set-up of a story."""

from random import Random
from typing import Literal

from referee.players.narrator.material import passages


def ideas(kind: Literal["moment", "place", "thread"], rng: Random, count: int) -> list[str]:
    """Different ideas of one kind, as a player might type them."""
    lines = [line.text for line in passages("ideas") if line.tags == (kind,)]
    return rng.sample(lines, min(count, len(lines)))
