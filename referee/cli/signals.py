"""Being told to stop, by `kill` or by a window that is closed. It goes as Ctrl-C does, so that nothing is lost."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

_STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

_received: list[int] = []
_held = False


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Turn the first such signal into KeyboardInterrupt, and die of it once everything is put away."""
    for stop in _STOPS:
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, _interrupt)
    try:
        yield
    finally:
        for stop in _received[:1]:
            signal.signal(stop, signal.SIG_DFL)
            os.kill(os.getpid(), stop)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Finish saving first. A closed window ends the input, and sends its signal a moment later."""
    global _held
    _held, before = True, len(_received)
    try:
        yield
    finally:
        _held = False
    if len(_received) > before:
        raise KeyboardInterrupt


def _interrupt(stop: int, _: object) -> None:
    _received.append(stop)
    if len(_received) == 1 and not _held:
        raise KeyboardInterrupt
