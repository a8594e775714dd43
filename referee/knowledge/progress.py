"""Progress of slow work, on standard error."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

BAR = "{desc} {percentage:3.0f}% |{bar:24}| {remaining} left"
_UNNOTICED_SECONDS = 0.8


def progress(steps: Iterable[T], description: str, total: int) -> Iterable[T]:
    from tqdm import tqdm

    bar: Iterable[T] = tqdm(steps, description, total, bar_format=BAR, mininterval=1)
    return bar


@contextmanager
def named_if_slow(work: str) -> Iterator[None]:
    """Say what a wait is for, once it is long enough to be felt. Nobody waits for work in the background."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    timer = threading.Timer(_UNNOTICED_SECONDS, log.warning, ["%s...", work])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
