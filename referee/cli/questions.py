"""Opening the keyboard, and the small questions that any command asks at it."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from referee.cli.keyboard import Keyboard, Piped, Typing
from referee.cli.screen import say, say_numbered
from referee.errors import BadInput
from referee.text import numbered

T = TypeVar("T")

ANSWERS = {"y": True, "yes": True, "n": False, "no": False}
_QUITS = ("quit", "exit", "q")


@contextmanager
def open_keyboard() -> Iterator[Keyboard]:
    if not (sys.stdin and sys.stdin.isatty()):
        yield Piped()
        return
    from referee.cli.terminal.dumb import DumbTerminal
    from referee.cli.terminal.full import FullTerminal
    from referee.cli.terminal.quiet import QuietKeys
    from referee.knowledge.models import PLAY_GOES_ON

    PLAY_GOES_ON.set()
    is_dumb = os.name == "posix" and os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    with QuietKeys() as keys:
        yield DumbTerminal(keys) if is_dumb else FullTerminal(keys)


def as_command(line: str) -> str:
    """A line as a one-word command is compared: "/Undo." is "undo"."""
    return line.lower().strip("/.! ")


def leave_on_quit(line: str, any_word: bool = False) -> str:
    """The line, unless it asks to leave: that raises EOFError, as the end of input does.

    Where `any_word` can be the answer, only "quit" leaves: "exit" is a fair word to play.
    """
    if as_command(line) in (("quit",) if any_word else _QUITS):
        raise EOFError
    return line


def until_valid(attempt: Callable[[], T]) -> T:
    """Ask again after each mistake, saying what it was."""
    while True:
        try:
            return attempt()
        except BadInput as error:
            say(str(error), "yellow")


def yes_or_no(keyboard: Keyboard, question: str) -> bool:
    """Ask a question to which Enter alone says no."""
    while (answer := leave_on_quit(keyboard.line(f"{question} [y/N] ", Typing(recalled=False))).lower()) not in ANSWERS:
        if not answer:
            return False
        say("Type y or n, and press Enter.", "yellow")
    return ANSWERS[answer]


def pick_or_type(keyboard: Keyboard, prompt: str, choices: Sequence[str], completions: Sequence[str] = ()) -> str:
    """One of a numbered list, the first for Enter, or any other text."""
    say_numbered(choices)
    answer = leave_on_quit(keyboard.line(prompt, Typing(completions)), any_word=True)
    return numbered(answer or "1", choices) or answer
