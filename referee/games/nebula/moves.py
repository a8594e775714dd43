"""What a Nebula player can do. These are stored in saved games, so their names and fields are fixed."""

from typing import ClassVar

from msgspec import Struct


class Word(Struct, frozen=True):
    """A word as it was typed, and the key that it shares with its plurals and other spellings."""

    text: str
    key: str

    def __str__(self) -> str:
        return self.text


class _NebulaMove(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Haloes(_NebulaMove, frozen=True):
    """Haloes put on and taken off. It is free, alone or together with an operation."""

    on: tuple[Word, ...] = ()
    off: tuple[Word, ...] = ()


class _Operation(_NebulaMove, frozen=True, kw_only=True):
    advanced: ClassVar[bool] = False
    haloes: Haloes | None = None

    @property
    def name(self) -> str:
        return type(self).__name__


class Sundering(_Operation, frozen=True):
    word: Word
    into: tuple[Word, Word]


class Absorption(_Operation, frozen=True):
    words: tuple[Word, Word]
    into: Word


class Inversion(_Operation, frozen=True):
    advanced: ClassVar[bool] = True
    word: Word
    into: Word


class Transmutation(_Operation, frozen=True):
    advanced: ClassVar[bool] = True
    word: Word
    into: Word


class Comet(_Operation, frozen=True):
    advanced: ClassVar[bool] = True
    word: Word


class Declaration(_NebulaMove, frozen=True):
    """The claim to have won. `words` make up `secret`, which the whole table now hears."""

    words: tuple[Word, ...]
    secret: Word


class NewStart(_NebulaMove, frozen=True):
    """The word that a right-hand neighbour gives to an empty sheet."""

    word: Word


class Pass(_NebulaMove, frozen=True):
    pass


class Resignation(_NebulaMove, frozen=True):
    pass


class Draw(_NebulaMove, frozen=True):
    pass


class TimeUp(_NebulaMove, frozen=True):
    pass


Operation = Sundering | Absorption | Inversion | Transmutation | Comet
NebulaMove = Operation | Haloes | Declaration | NewStart | Pass | Resignation | Draw | TimeUp
ADVANCED = ("Inversion", "Transmutation", "Comet")


def words_used(operation: Operation) -> tuple[Word, ...]:
    """The words that leave their sheet."""
    return operation.words if isinstance(operation, Absorption) else (operation.word,)


def words_made(operation: Operation) -> tuple[Word, ...]:
    """The words that are written anew. A Comet only moves one."""
    if isinstance(operation, Comet):
        return ()
    return operation.into if isinstance(operation, Sundering) else (operation.into,)


def as_typed(move: NebulaMove) -> str:
    """The move as a player would type it."""
    if isinstance(move, Operation):
        verb = {Sundering: "sunder", Absorption: "absorb", Inversion: "invert", Transmutation: "transmute"}
        used, made = (" and ".join(map(str, words)) for words in (words_used(move), words_made(move)))
        line = f"{verb[type(move)]} {used} into {made}" if made else f"comet {used}"
        return f"{line}; {as_typed(move.haloes)}" if move.haloes else line
    match move:
        case Haloes(on, off):
            changes = (("unhalo", off), ("halo", on))
            return "; ".join(f"{verb} {', '.join(map(str, words))}" for verb, words in changes if words)
        case Declaration(words, secret):
            return f"declare {', '.join(map(str, words))} as {secret}"
        case NewStart(word):
            return f"start again with {word}"
    return {Pass: "pass", Resignation: "resign", Draw: "draw", TimeUp: "time is up"}[type(move)]
