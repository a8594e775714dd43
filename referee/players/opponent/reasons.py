"""What the AI says about a move. It depends on the move and its number alone, and so cannot give a secret away."""

import random
from collections.abc import Callable, Sequence

from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Inversion,
    NebulaMove,
    Sundering,
    Transmutation,
    Word,
    as_typed,
)
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FIELDS, Entry
from referee.text import joined

_ROLES = {
    "parts": ("its parts include {}", "I count {} among its parts", "in it I find {}"),
    "made": ("it can be made of {}", "for material there is {}"),
    "kind": ("it is a kind of {}", "I class it under {}"),
    "defined": ("it is defined by {}", "I cannot picture it without {}"),
}
_SUNDERINGS = (
    "Take {word}: {case}.",
    "Let me open up {word}: {case}.",
    "I have no more use for {word} in one piece: {case}.",
    "Look closely at {word}: {case}.",
    "Time to part with {word}: {case}.",
    "There is more to {word} than one word: {case}.",
)
_ABSORPTIONS = (
    "Together they give {word}: {case}.",
    "These two belong together. Think of {word}: {case}.",
    "Two words out, and {word} in: {case}.",
    "I see {word} in these: {case}.",
    "With a little alchemy I get {word}: {case}.",
)
_DECLARATIONS = (
    "My secret is {word}: {case}.",
    "The stars line up. It was {word} all along: {case}.",
    "I think I have it. My word is {word}: {case}.",
)
_INVERSIONS = ("The opposite of {word} is {into}.", "Turn {word} on its head, and you have {into}.")
_TRANSMUTATIONS = (
    "From {word} to {into}: the same sort of thing, only {scale}.",
    "Picture {word}, only {scale}, and you have {into}.",
)
_COMETS = ("I spend my Comet, since {word} has no halo.", "No halo on {word}? Then here comes my Comet.")
_PASSES = ("I see no fair move.", "Nothing fair comes to mind, so I pass.")


def why(move: NebulaMove, number: int) -> str:
    """`number` counts the moves of the game."""

    def one_of(wordings: Sequence[str]) -> str:
        return random.Random(f"{number} {as_typed(move)} {wordings[0]}").choice(wordings)

    match move:
        case Sundering(whole, terms):
            return one_of(_SUNDERINGS).format(word=whole, case=_made_up(whole, terms, one_of))
        case Absorption(terms, whole):
            return one_of(_ABSORPTIONS).format(word=whole, case=_made_up(whole, terms, one_of))
        case Declaration(stars, secret):
            return one_of(_DECLARATIONS).format(word=secret, case=_made_up(secret, stars, one_of))
        case Inversion(word, into):
            return one_of(_INVERSIONS).format(word=word, into=into)
        case Transmutation(word, into):
            scale = _field(_sense(word, (into,)), into, ("smaller", "bigger")) or "on another scale"
            return one_of(_TRANSMUTATIONS).format(word=word, into=into, scale=scale)
        case Comet(word):
            return one_of(_COMETS).format(word=word)
    return one_of(_PASSES)


def nudge(move: NebulaMove) -> str:
    """Where to look, but not what to make."""
    match move:
        case Sundering(word):
            return f'Think what "{word}" is made of, and what defines it.'
        case Absorption((first, second)):
            return f'Think what "{first}" and "{second}" could make up together.'
        case Inversion(word):
            return f'Think of the opposite of "{word}".'
        case Transmutation(word):
            return f'Think of a larger or a smaller "{word}".'
        case Comet():
            return "Someone else has a word that you could use, and it has no halo."
        case Declaration():
            return "Look closely: you may have all that you need already."
    return "I see no good move from here. An idea of your own may do better, or you can pass."


def _made_up(whole: Word, terms: tuple[Word, ...], one_of: Callable[[Sequence[str]], str]) -> str:
    by_field: dict[str, list[str]] = {}
    for term in terms:
        by_field.setdefault(_field(_sense(whole, terms), term, tuple(_ROLES)) or "defined", []).append(term.text)
    return "; ".join(one_of(_ROLES[field]).format(joined(words)) for field, words in by_field.items())


def _sense(word: Word, terms: tuple[Word, ...]) -> list[Entry]:
    """The entry that lists the most of the terms, and those of its kinds."""
    keys = {term.key for term in terms}
    entries = sorted(lexicon().entries(word.text), key=lambda entry: -len(keys.intersection(entry.keys(*FIELDS))))
    return [listed for entry in entries[:1] for listed in (entry, *lexicon().kinds(entry))]


def _field(entries: list[Entry], term: Word, fields: tuple[str, ...]) -> str | None:
    return next((field for entry in entries for field in fields if term.key in entry.keys(field)), None)
