"""The keyboard between two questions: what is typed then is neither shown nor taken for an answer."""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import get_typeahead
from prompt_toolkit.keys import Keys

from referee.cli.keyboard import HABIT_SECONDS

_LINE_ENDS = (Keys.Enter, Keys.ControlJ)

if sys.platform != "win32":
    import termios


class QuietKeys:
    """Turns the echo off while it is open. A Windows console needs none of that, as it only echoes when it is read."""

    def __init__(self) -> None:
        self.input = create_input()
        self._answered_at = 0.0

    def __enter__(self) -> Self:
        if sys.platform != "win32":
            self._usual = termios.tcgetattr(self.input.fileno())
            self._on_suspend = signal.signal(signal.SIGTSTP, lambda *_: self.suspend(os.getpid()))
        self._set(echo=False, lines=False)
        return self

    def __exit__(self, *_: object) -> None:
        self._set(echo=True, lines=True)
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, self._on_suspend)

    def answered(self) -> None:
        """Note that a line has just been entered."""
        self._answered_at = time.monotonic()

    def take_early(self, pause: float) -> str:
        """Remove what was typed since the last answer, until the hands are still, and return its first line."""
        pressed = get_typeahead(self.input)
        still_at = self._answered_at + pause
        while (keys := self.input.read_keys()) or time.monotonic() < still_at:
            if keys:
                pressed += keys
                still_at = time.monotonic() + HABIT_SECONDS
            time.sleep(0.01)
        if any(press.key == Keys.ControlC for press in pressed):
            raise KeyboardInterrupt
        text = ""
        for press in pressed:
            if press.key == Keys.Backspace:
                text = text[:-1]
            elif press.key in _LINE_ENDS and text:
                break
            elif press.key == Keys.BracketedPaste or not isinstance(press.key, Keys):
                text += press.data
        return text.replace("\r", "\n").strip()

    @contextmanager
    def as_usual(self, echo: bool = True) -> Iterator[None]:
        """Let the terminal itself edit lines for a while, as it does for a shell."""
        self._set(echo, lines=True)
        try:
            yield
        finally:
            self._set(echo=False, lines=False)

    def suspend(self, process: int = 0) -> None:
        """Do what Ctrl-Z does, by default to the whole job. It returns when the job is brought back."""
        if sys.platform != "win32":
            before = termios.tcgetattr(self.input.fileno())
            with suppress(OSError):
                if os.tcgetpgrp(self.input.fileno()) == os.getpgrp():  # Otherwise the shell has already taken over.
                    self._set(echo=True, lines=True)
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(process, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            termios.tcsetattr(self.input.fileno(), termios.TCSADRAIN, before)

    def _set(self, echo: bool, lines: bool) -> None:
        if sys.platform == "win32":
            return
        mode: list[Any] = [*self._usual[:-1], list(self._usual[-1])]
        mode[3] &= ~((0 if echo else termios.ECHO) | (0 if lines else termios.ICANON))
        if not lines:
            mode[-1][termios.VMIN], mode[-1][termios.VTIME] = 1, 0
        with suppress(termios.error):  # The terminal may have been closed.
            # What is still unread must not reach whoever reads next, and be shown there.
            termios.tcsetattr(self.input.fileno(), termios.TCSAFLUSH if lines else termios.TCSANOW, mode)
