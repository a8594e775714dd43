"""Command lines, as the user's shell writes them."""

import re
import shlex
import sys


def quoted(argument: object) -> str:
    """An argument of a command that is printed for the user to type. Windows' cmd knows only double quotes."""
    text = str(argument)
    if sys.platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'


def words_of(command: str) -> list[str]:
    """A command from a setting, such as EDITOR. On Windows a backslash is part of a path. Raises ValueError."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape, words.quotes = "", '"'
    return list(words)
