"""The sense in which each word on the table was made, read from the history of the game."""

from collections.abc import Callable, Mapping, Sequence

from referee.games.nebula.moves import Absorption, Inversion, NewStart, Sundering, Transmutation, Word
from referee.games.nebula.state import Board
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, Entry
from referee.players.opponent.web import as_listed


def senses_on_table(board: Board, at_home: Callable[[Word], str]) -> dict[str, str]:
    """The name of each word's sense, by its key. `at_home` gives one for a word that no move has made clear."""
    senses: dict[str, str | None] = {}
    for played in board.history:
        match played.move if played.stands else None:
            case Sundering(whole, terms):
                entry = _sense_used(whole, terms, senses.get(whole.key) or at_home(whole))
                senses |= {term.key: _term_of(entry, term) for term in terms}
            case Absorption(terms, whole):
                entry = _sense_made(whole, terms, senses, at_home(whole))
                senses[whole.key] = entry.name if entry else None
            case Inversion(word, into) | Transmutation(word, into):
                entry = _sense_used(word, (into,), senses.get(word.key) or at_home(word))
                senses[into.key] = _term_of(entry, into)
            case NewStart(word):
                senses[word.key] = None
    return {word.key: senses.get(word.key) or at_home(word) for word in board.words}


def _sense_used(word: Word, terms: Sequence[Word], so_far: str) -> Entry | None:
    """A human may take a word in a new sense, which the terms then show."""

    def shown(entry: Entry) -> tuple[int, bool]:
        return sum(_lister(entry, term) is not None for term in terms), entry.name == so_far

    return max(lexicon().entries(word.text), key=shown, default=None)


def _sense_made(whole: Word, terms: Sequence[Word], senses: Mapping[str, str | None], at_home: str) -> Entry | None:
    def shown(entry: Entry) -> tuple[int, int, int, bool]:
        listed = [term for term in terms if _lister(entry, term)]
        kept = sum(_term_of(entry, term) == senses.get(term.key) for term in listed)
        return len(listed), kept, sum(term.key in entry.keys("best") for term in listed), entry.name == at_home

    return max(lexicon().entries(whole.text), key=shown, default=None)


def _term_of(entry: Entry | None, term: Word) -> str | None:
    return as_listed(_lister(entry, term) or entry, term.key) if entry else None


def _lister(entry: Entry, term: Word) -> Entry | None:
    """The entry itself, or the nearest of its kinds, that lists the term."""
    if term.key in entry.keys(*FAIR_FIELDS, "opposite", "smaller", "bigger"):
        return entry
    return next((kind for kind in lexicon().kinds(entry) if term.key in kind.keys("parts")), None)
