"""Text from players, files and models: made harmless, and held to generous limits."""

import re
from typing import Literal

from referee.errors import BadInput

# Escape codes, other controls but for tab and newline, the marks that reverse text, and undecodable bytes.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")

Kind = Literal["word", "name", "Space", "place", "thread", "scene"]
MOST_CHARACTERS: dict[Kind, int] = {"word": 80, "name": 30, "Space": 300, "place": 300, "thread": 200, "scene": 30_000}


def harmless(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _CONTROLS.sub("", text)


def decoded(text: str) -> str:
    """Raises BadInput for text that was read with "surrogateescape" and turned out not to be UTF-8."""
    if re.search("[\0\udc80-\udcff]", text):
        raise BadInput("That is not UTF-8 text. Save it as UTF-8, and try again.")
    return text


def within_limit(text: str, kind: Kind) -> str:
    if len(text) > MOST_CHARACTERS[kind]:
        raise BadInput(
            f"A {kind} can have at most {MOST_CHARACTERS[kind]:,} characters, and this has {len(text):,}. Shorten it."
        )
    return text


def phrase(text: str, kind: Kind) -> str:
    """One line as it was typed, less stray spaces and the quotes around it. Raises BadInput if nothing is left."""
    tidy = " ".join(harmless(" ".join(within_limit(text.strip(), kind).split())).split())
    if len(tidy) > 1 and tidy[0] in "\"'“‘«„`" and tidy[-1] in "\"'”’»“`":
        tidy = tidy[1:-1].strip()
    if not tidy:
        raise BadInput(f"A {kind} is missing. It needs at least one letter.")
    return tidy


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(round(seconds), 0), 60))
