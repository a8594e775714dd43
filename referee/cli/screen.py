"""Standard output. Whatever is shown is text: no markup, emoji code or escape code in it is obeyed."""

import json
import shutil
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache

import msgspec
from rich.console import Console
from rich.text import Text

from referee.text import harmless

_WIDEST = 100


@cache
def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST) if _console().is_terminal else 80


def say(text: str = "", style: str = "", lead: str = "") -> None:
    """Print wrapped text. `lead` starts the first line, and the others are indented as far."""
    start = Text(harmless(lead))
    for line in Text(harmless(text), style).wrap(_console(), max(width() - start.cell_len, 20)):
        line.rstrip()
        _console().print(start + line, soft_wrap=True)
        start = Text(" " * start.cell_len)


def say_whole(text: str, style: str = "") -> None:
    """Print what must not be wrapped: a path, a command or a drawing."""
    _console().print(Text(harmless(text), style), soft_wrap=True)


def waiting(message: str) -> AbstractContextManager[object]:
    """In a terminal, a line that shows that the program is at work, and is then wiped."""
    return (
        _console().status(Text(harmless(message), "dim"), spinner="line") if _console().is_terminal else nullcontext()
    )


def heading(title: str, corner: str = "") -> None:
    dash = "-" if _console().options.ascii_only else "─"
    end = f" {corner} {dash * 2}" if corner else ""
    line = Text(harmless(f"{dash * 2} {title} "), "bold")
    line.truncate(width() - len(end) - 2)
    say()
    _console().print(line + Text(dash * (width() - line.cell_len - len(end)) + end, "not bold dim"), soft_wrap=True)


def say_rows(rows: Sequence[tuple[str, str]], indent: str = "") -> None:
    """Print labels in one column and their texts in the next."""
    widths = [Text(harmless(label)).cell_len for label, _ in rows]
    for (label, text), used in zip(rows, widths, strict=True):
        say(text, lead=indent + label + " " * (max(widths) - used + 2))


def say_numbered(choices: Iterable[str]) -> None:
    say_rows([(str(number), choice) for number, choice in enumerate(choices, 1)], indent="  ")


def say_json(value: object) -> None:
    """One line, in ASCII, so that it survives any encoding and holds no escape code."""
    print(json.dumps(msgspec.to_builtins(value)), flush=True)


class Ticker:
    """Prints a text word by word as it grows, indented and wrapped."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._column = 1

    def show(self, so_far: str) -> None:
        for word in harmless(so_far).split()[len(self.words) :]:
            size = Text(word).cell_len + 1
            wraps = self._column + size > width()
            self._column = (1 if wraps else self._column) + size
            print("\n " if wraps else "" if self.words else " ", word, end="", flush=True)
            self.words.append(word)
