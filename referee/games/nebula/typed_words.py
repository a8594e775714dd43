"""From typed text to a word that may go on a sheet."""

from typing import Any

import regex
from msgspec import Struct
from msgspec.structs import asdict, replace

from referee.errors import BadInput
from referee.games.nebula.moves import Declaration, NebulaMove, Word
from referee.games.nebula.state import View
from referee.text import phrase
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

TWO_ALPHABETS = regex.compile(r"\p{Latin}[\p{Cyrillic}\p{Greek}]|[\p{Cyrillic}\p{Greek}]\p{Latin}")


def read_word(text: str) -> Word:
    """Read a word. Raises BadInput for what is empty, too long or a slur, which it does not repeat."""
    typed = phrase(text, "word")
    if is_slur(typed):
        raise BadInput("One of those words is a slur, and the referee will not use it. Choose another.")
    if TWO_ALPHABETS.search(typed):
        raise BadInput("One of those words mixes two alphabets, and only looks like a word. Type it again.")
    key = word_key(typed)
    if not key:
        raise BadInput(f'"{typed}" is not a word. It needs at least one letter.')
    return Word(typed, key)


def with_stored_keys(move: NebulaMove, view: View) -> NebulaMove:
    """The move, with each word under the key that it has in this game.

    A saved game keeps the keys that it was played with, and an older release told "person" from "people".
    """
    standing = (*view.board.mover.words, *view.board.words)

    def stored(part: Any, among: tuple[Word, ...] = standing) -> Any:
        if isinstance(part, Word):
            same = [word for word in among if _closed_up(word) == _closed_up(part)]
            same.sort(key=lambda word: word.text.casefold() != part.text.casefold())
            return Word(part.text, same[0].key) if same else part
        if isinstance(part, Declaration) and view.secret:
            return Declaration(stored(part.words), stored(part.secret, (view.secret,)))
        if isinstance(part, Struct):
            return replace(part, **{name: stored(field) for name, field in asdict(part).items()})
        return tuple(map(stored, part)) if isinstance(part, tuple) else part

    rekeyed: NebulaMove = stored(move)
    return rekeyed


def _closed_up(word: Word) -> str:
    """Today's key, with "fire place" as "fireplace"."""
    return word_key(word.text).replace(" ", "")
