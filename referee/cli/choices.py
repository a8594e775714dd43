"""Reading an option that takes one of a few words."""

from collections.abc import Sequence
from typing import TypeVar

from referee.errors import BadInput

T = TypeVar("T", bound=str)


def one_of(typed: str, choices: Sequence[T], what: str) -> T:
    wanted = "-".join(typed.lower().replace("&", " and ").replace("_", " ").split())
    for choice in choices:
        if choice == wanted:
            return choice
    raise BadInput(f'There is no {what} "{typed[:40]}". Choose from: {", ".join(choices)}.')
