"""Where the players' input comes from: a terminal, or lines piped in."""

import io
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Protocol

from referee.cli.screen import say
from referee.text import decoded, harmless

HABIT_SECONDS = 0.3  # A key this soon after another was pressed without a look at the screen.
_PROMPT_SECONDS = 0.3


@dataclass(frozen=True)
class Typing:
    """Help that a terminal gives while a line is typed."""

    completions: Sequence[str] = ()
    draft: str = ""
    keep: Callable[[str], None] | None = None  # Called with the text whenever it changes, so that none is lost.
    paragraphs: bool = False  # A paste of several lines is one answer.
    clock: Callable[[], float] | None = None  # The seconds left. TimeoutError is raised when there are none.
    recalled: bool = True  # The arrow keys can bring the line back later.
    pause: float = HABIT_SECONDS  # The question comes no sooner after the last Enter, as a second may be on its way.


PLAIN = Typing()


class Keyboard(Protocol):
    """Reads the players' lines. Every method raises EOFError at the end of input."""

    is_terminal: bool

    def line(self, prompt: str, typing: Typing = PLAIN) -> str: ...

    def unseen(self, prompt: str) -> str:
        """Read a line that is not shown as it is typed, nor kept in the history."""

    def privately(self, cover: str, message: str) -> str:
        """Show `cover` until the others have looked away, then `message`. Read the answer, and wipe them both."""

    def lent(self) -> AbstractContextManager[None]:
        """Leave the keyboard to another program for a while."""


class Piped:
    """Lines from a script. Nothing can be hidden from whoever reads its output."""

    is_terminal = False

    def __init__(self) -> None:
        self._put_back: list[str] = []
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)

    def line(self, prompt: str, typing: Typing = PLAIN) -> str:
        say(prompt)
        if self._put_back:
            return self._put_back.pop()
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        return harmless(decoded(line)).strip()

    def put_back(self, line: str) -> None:
        """Have the next question read this line again."""
        self._put_back.append(line)

    def unseen(self, prompt: str) -> str:
        return self.line(prompt)

    def privately(self, cover: str, message: str) -> str:
        say(message)
        return ""

    def lent(self) -> AbstractContextManager[None]:
        return nullcontext()


def while_they_type(keyboard: Keyboard, work: Callable[[], None]) -> None:
    """Do slow work in the background, once the prompt is up. Piped input leaves no time for it."""
    if keyboard.is_terminal:
        timer = threading.Timer(_PROMPT_SECONDS, work)
        timer.daemon = True
        timer.start()
