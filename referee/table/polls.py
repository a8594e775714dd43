"""Who votes on a move, and what carries it."""

from collections.abc import Collection, Sequence

from referee.storage.settings import Polls


def voters(humans: Sequence[int], mover: int) -> tuple[int, ...]:
    """Those of the humans still playing who vote. The mover does so only as the last of them."""
    return tuple(seat for seat in humans if seat != mover) or tuple(humans)


def carried(votes: Collection[bool], polls: Polls) -> bool:
    """Whether a poll lets a move stand. One "no" refuses, as published; in a majority poll a tie approves."""
    return all(votes) if polls == "unanimous" else 2 * sum(votes) >= len(votes)
