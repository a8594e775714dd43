"""A terminal that knows no escape codes (TERM=dumb). It edits lines itself, and can only write over the last one."""

import os
import select
import sys
import textwrap
from contextlib import AbstractContextManager

from rich.cells import cell_len

from referee.cli.keyboard import PLAIN, Typing
from referee.cli.screen import say, width
from referee.cli.terminal.quiet import QuietKeys
from referee.text import decoded, harmless, minutes

_TICK_SECONDS = 0.25
_PASTE_SECONDS = 0.03


class DumbTerminal:
    is_terminal = True

    def __init__(self, keys: QuietKeys) -> None:
        self._keys = keys

    def line(self, prompt: str, typing: Typing = PLAIN) -> str:
        if typing.draft:
            say(typing.draft, lead="  ")
            say("Enter keeps that text, and anything else takes its place.")
        clock = f"[{minutes(typing.clock())}] " if typing.clock else ""
        line = self._read(clock + prompt, typing, echo=True) or typing.draft
        if typing.keep:
            typing.keep(line)
        return line

    def unseen(self, prompt: str) -> str:
        try:
            return self._read(prompt, PLAIN, echo=False)
        finally:
            print()

    def privately(self, cover: str, message: str) -> str:
        """Show the message on one row, a piece at a time, and write spaces over each."""
        self.unseen(cover)
        answer = ""
        for piece in textwrap.wrap(harmless(message), width() - 2):
            try:
                answer = self._read(piece, PLAIN, echo=False)
            finally:
                print("\r" + " " * cell_len(piece), end="\r", flush=True)
        return answer

    def lent(self) -> AbstractContextManager[None]:
        return self._keys.as_usual()

    def _read(self, prompt: str, typing: Typing, echo: bool) -> str:
        self._keys.take_early(typing.pause)
        keyboard = sys.stdin.fileno()
        with self._keys.as_usual(echo):
            print(harmless(prompt), end="", flush=True)
            while not select.select([keyboard], [], [], _TICK_SECONDS)[0]:
                if typing.clock and typing.clock() <= 0:
                    raise TimeoutError
            typed = more = os.read(keyboard, 65536)
            while more and typing.paragraphs and select.select([keyboard], [], [], _PASTE_SECONDS)[0]:
                typed += (more := os.read(keyboard, 65536))
        self._keys.answered()
        if not typed:
            raise EOFError
        return harmless(decoded(typed.decode(errors="surrogateescape"))).strip()
