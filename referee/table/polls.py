"""Who votes when a move is disputed, and what carries it."""

from collections.abc import Sequence

from referee.games.seats import Seat, humans
from referee.table.settings import Polls


def voters(seats: Sequence[Seat], mover: int) -> list[Seat]:
    """AI players never vote, and the mover only as the one human at the table."""
    others = [number for number in humans(seats) if number != mover]
    return [seats[number] for number in others or humans(seats)]


def carried(votes: Sequence[bool], polls: Polls) -> bool:
    """One "no" refuses, as published. In a majority poll a tie approves."""
    return all(votes) if polls == "unanimous" else 2 * sum(votes) >= len(votes)
