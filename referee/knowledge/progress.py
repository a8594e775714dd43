"""Progress of slow work, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], description: str, total: int) -> Iterable[T]:
    from tqdm import tqdm

    shape = "{desc} {percentage:3.0f}% |{bar:24}| {remaining} left"
    bar: Iterable[T] = tqdm(steps, description, total, bar_format=shape, mininterval=1)
    return bar
