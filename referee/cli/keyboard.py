"""Where the players' input comes from: a terminal, or lines piped in."""

import io
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from referee.cli.screen import say, say_numbered
from referee.errors import BadInput
from referee.text import decoded, harmless

T = TypeVar("T")

_PROMPT_SECONDS = 0.3


@dataclass(frozen=True)
class Typing:
    """Help that a terminal gives while a line is typed."""

    completions: Sequence[str] = ()
    draft: str = ""
    paragraphs: bool = False  # A paste of several lines is one answer.
    seconds: float | None = None  # A clock runs in the prompt, and TimeoutError is raised when it is out.


PLAIN = Typing()


class Keyboard(Protocol):
    """Every method raises EOFError at the end of input."""

    is_terminal: bool

    def line(self, prompt: str, typing: Typing = PLAIN) -> str: ...

    def key(self, prompt: str, keys: str) -> str:
        """One of `keys` in lower case, or "" for Enter. Piped, it is a whole line, which may be anything."""

    def unseen(self, prompt: str) -> str:
        """A line that is not shown as it is typed, nor kept in the history."""

    def private_key(self, message: str, keys: str) -> str:
        """Like `key`, but the message is wiped from the screen afterwards."""

    def confide(self, name: str, message: str) -> None:
        """Show a message to one player, and wipe it."""


class Piped:
    is_terminal = False

    def __init__(self) -> None:
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)

    def line(self, prompt: str, typing: Typing = PLAIN) -> str:
        return self.unseen(prompt)

    def key(self, prompt: str, keys: str) -> str:
        answer = self.unseen(prompt).lower()
        return {"yes": "y", "no": "n"}.get(answer, answer)

    def unseen(self, prompt: str) -> str:
        say(prompt)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        return harmless(decoded(line)).strip()

    def private_key(self, message: str, keys: str) -> str:
        """Piped output cannot be wiped, so nothing private is asked."""
        return ""

    def confide(self, name: str, message: str) -> None:
        say(message)


def open_keyboard() -> Keyboard:
    if sys.stdin and sys.stdin.isatty():
        from referee.cli.terminal import Terminal

        return Terminal()
    return Piped()


def while_they_type(keyboard: Keyboard, work: Callable[[], None]) -> None:
    """Do slow work in the background, once the prompt is up. Piped input leaves no time for it."""
    if keyboard.is_terminal:
        timer = threading.Timer(_PROMPT_SECONDS, work)
        timer.daemon = True
        timer.start()


def until_valid(attempt: Callable[[], T]) -> T:
    """Ask again after each mistake, saying what it was."""
    while True:
        try:
            return attempt()
        except BadInput as error:
            say(str(error), "yellow")


def yes_or_no(keyboard: Keyboard, question: str, default: bool | None = None) -> bool:
    keys = {None: "y/n", True: "Y/n", False: "y/N"}[default]
    while True:
        answer = keyboard.key(f"{question} [{keys}] ", "yn")
        if answer in ("y", "n"):
            return answer == "y"
        if not answer and default is not None:
            return default


def numbered(answer: str, choices: Sequence[T]) -> T | None:
    """The choice that an answer picks by its number, if it does."""
    return next((choice for number, choice in enumerate(choices, 1) if answer.rstrip(".") == str(number)), None)


def pick_or_type(keyboard: Keyboard, prompt: str, choices: Sequence[str], completions: Sequence[str] = ()) -> str:
    """One of a numbered list, the first for Enter, or any other text."""
    say_numbered(choices)
    answer = keyboard.line(prompt, Typing(completions))
    return numbered(answer or "1", choices) or answer
