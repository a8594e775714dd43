"""Text from players, files and models: made harmless, and held to generous limits."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar

from referee.errors import BadInput

# Escape codes, other controls but for tab and newline, the marks that reverse text, and undecodable bytes.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
# What comes along unseen with pasted text: soft hyphens, spaces and joiners of no width, and marks of direction.
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060-\u2064]")

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str)

Kind = Literal["word", "name", "Space", "place", "thread", "title", "note", "wish", "question", "scene"]
MOST_CHARACTERS: dict[Kind, int] = {
    "word": 80,
    "name": 30,
    "Space": 300,
    "place": 300,
    "thread": 200,
    "title": 200,
    "note": 300,
    "wish": 300,
    "question": 500,
    "scene": 30_000,
}


def harmless(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _CONTROLS.sub("", text)


def visible(text: str) -> str:
    """The text without the characters that cannot be seen, and so cannot tell two words or names apart."""
    return _UNSEEN.sub("", harmless(text))


def as_it_stands(passage: str, text: str) -> str:
    """A passage of `visible(text)`, as it is in the text itself."""
    unseen = f"(?:{_UNSEEN.pattern}|{_CONTROLS.pattern})*"
    found = None if passage in text else re.search(unseen.join(map(re.escape, passage)), text)
    return found[0] if found else passage


def decoded(text: str) -> str:
    """Check text that was read with "surrogateescape". Raises BadInput if it was not UTF-8."""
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
    tidy = " ".join(visible(" ".join(within_limit(text.strip(), kind).split())).split())
    if len(tidy) > 1 and tidy[0] in "\"'“‘«„`" and tidy[-1] in "\"'”’»“`":
        tidy = tidy[1:-1].strip()
    if not tidy:
        raise BadInput(f"A {kind} is missing. It needs at least one letter.")
    return tidy


def numbered(answer: str, choices: Sequence[T]) -> T | None:
    """The choice that an answer picks by its number, if it does."""
    return next((choice for number, choice in enumerate(choices, 1) if answer.rstrip(".") == str(number)), None)


def one_of(typed: str, choices: Sequence[Choice], what: str) -> Choice:
    """Read an option that takes one of a few words. Raises BadInput."""
    wanted = "-".join(typed.lower().replace("&", " and ").replace("_", " ").split())
    for choice in choices:
        if choice == wanted:
            return choice
    raise BadInput(f'There is no {what} "{typed[:40]}". Choose from: {", ".join(choices)}.')


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def joined(words: Sequence[str], last: str = "and") -> str:
    """Such as "mast, hull and sail"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def minutes(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(round(seconds), 0), 60))
