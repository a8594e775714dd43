"""The errors that reach a user. Each message names the cause and the way out."""


class RefereeError(Exception):
    """Something went wrong that is not the user's input."""

    exit_status = 1


class BadInput(RefereeError):
    """What the user typed, or a file they named, cannot be used."""

    exit_status = 2


class IllegalMove(BadInput):
    """A move breaks a rule that can be counted. The game is as it was."""


class NotAllowed(BadInput):
    """That seat may not do that now. The table is as it was."""


class OutOfDate(BadInput):
    """An action answers a view that the table has left behind."""


class Unavailable(RefereeError):
    """A source of knowledge cannot be had. Callers play on without it."""


class StillDownloading(Unavailable):
    """A model is on its way, and it is worth asking again later."""


def root_cause(error: BaseException) -> str:
    """The first error in a chain, as one short line."""
    while cause := error.__cause__ or (None if error.__suppress_context__ else error.__context__):
        error = cause
    return next(iter(str(error).strip().splitlines()), "")[:300].rstrip(".") or type(error).__name__
