"""What a tap sends."""

from collections.abc import Sequence
from typing import TypeVar

from starlette.datastructures import QueryParams

from referee.errors import BadInput

Choice = TypeVar("Choice", bound=str)

NOT_OFFERED = "That is not on offer now. Look again."


class Form:
    """The fields of a form. `do` names its button, and `at` what the screen was showing."""

    def __init__(self, body: bytes) -> None:
        self._fields = QueryParams(body)
        self.do, self.at = self.text("do"), self.text("at")

    def text(self, name: str) -> str:
        return self._fields.get(name, "").strip()

    def every(self, name: str) -> list[str]:
        return self._fields.getlist(name)

    def number(self, name: str) -> int:
        if not ((typed := self.text(name)).isdecimal() and len(typed) < 9):
            raise BadInput(NOT_OFFERED)
        return int(typed)

    def choice(self, name: str, choices: Sequence[Choice]) -> Choice:
        if (chosen := next((choice for choice in choices if choice == self.text(name)), None)) is None:
            raise BadInput(NOT_OFFERED)
        return chosen
