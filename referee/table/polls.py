"""Who votes on a move, and what carries it."""

from collections.abc import Collection, Sequence

from referee.storage.settings import Polls
from referee.table.events import Polled


def voters(humans: Sequence[int], mover: int) -> tuple[int, ...]:
    """Those of the humans still playing who vote. The mover does so only as the last of them."""
    return tuple(seat for seat in humans if seat != mover) or tuple(humans)


def carried(votes: Collection[bool], polls: Polls) -> bool:
    """Whether a poll lets a move stand. One "no" refuses, as published; in a majority poll a tie approves."""
    return all(votes) if polls == "unanimous" else 2 * sum(votes) >= len(votes)


def poll_result(poll: Polled) -> str:
    if poll.stands:
        why = "everyone agrees" if not poll.against else "a tie approves" if poll.against == poll.in_favour else None
    else:
        why = "nobody agrees" if not poll.in_favour else "one no is enough" if poll.against <= poll.in_favour else None
    result = "It stands" if poll.stands else "It is refused"
    return f"{poll.in_favour} for, {poll.against} against. {result}: {why or 'most say so'}."
