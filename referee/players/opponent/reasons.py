"""What the AI says about a move, in words that depend on the move alone and so cannot give its secret away."""

from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Inversion,
    NebulaMove,
    Sundering,
    Transmutation,
    Word,
)
from referee.knowledge.lexicon import lexicon
from referee.words.spelling import word_key

_ROLES = {
    "parts": "its parts include {}",
    "made": "it is made of {}",
    "kind": "it is a kind of {}",
    "defined": "it is defined by {}",
}


def why(move: NebulaMove) -> str:
    match move:
        case Sundering(whole, terms) | Absorption(terms, whole):
            return _made_up(whole, terms)
        case Declaration(stars, secret):
            return f"My secret is {secret}. {_made_up(secret, stars)}"
        case Inversion(word, into):
            return f"The opposite of {word} is {into}."
        case Transmutation(word, into):
            scale = _field(word, into, ("smaller", "bigger")) or "on another scale"
            return f"From {word} to {into}: the same sort of thing, only {scale}."
        case Comet(word):
            return f"I spend my Comet, since {word} has no halo."
    return "I see no fair move."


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


def _made_up(whole: Word, terms: tuple[Word, ...]) -> str:
    by_field: dict[str, list[str]] = {}
    for term in terms:
        by_field.setdefault(_field(whole, term, tuple(_ROLES)) or "defined", []).append(term.text)
    clauses = [_ROLES[field].format(" and ".join(words)) for field, words in by_field.items()]
    return f"Take {whole}: {'; '.join(clauses)}."


def _field(word: Word, term: Word, fields: tuple[str, ...]) -> str | None:
    entries = lexicon().entries(word.text)
    return next((field for field in fields for entry in entries if term.key in map(word_key, entry.terms(field))), None)
