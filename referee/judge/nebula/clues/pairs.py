"""Every clue to how two words stand to each other, whichever relation is claimed."""

from collections.abc import Iterator

from referee.judge.nebula.clues import Clue, Clues, from_lexicon, from_vectors, from_wordnet, strongest
from referee.judge.nebula.word_facts import WordFacts

# The end of the name of a clue that was found by reading the pair from the term to the word.
BACK = ".back"

_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "non ", "anti", "de", "mis", "counter", "a", "ab")
_OPPOSED_AFFIXES = (("ful", "less"), ("in", "out"), ("up", "down"), ("over", "under"), ("in", "ex"), ("pre", "post"))
_DIMINUTIVES = ("let", "ling", "ette", "et", "y", "ie")


def pair_clues(word: WordFacts, term: WordFacts) -> Clues:
    found = [*_one_way(word, term)]
    found += [Clue(name + BACK, strength, via, entry) for name, strength, via, entry in _one_way(term, word)]
    for source in (from_lexicon, from_wordnet, from_vectors):
        found += source.both_ways(word, term)
    return strongest(found)


def _one_way(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    for source in (from_lexicon, from_wordnet, from_vectors):
        yield from source.one_way(word, term)
    yield from _from_spelling(word, term)
    yield from from_vectors.guesses(word, term)


def _from_spelling(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if any(prefix + form == term.key for prefix in _NEGATIONS for form in word.forms if len(form) > 2):
        yield Clue("spelling.negated")
    if any(one in word.key and word.key.replace(one, other, 1) == term.key for one, other in _OPPOSED_AFFIXES):
        yield Clue("spelling.negated")
    if any(term.key in (word.key + ending, word.key[:-1] + ending) for ending in _DIMINUTIVES):
        yield Clue("spelling.diminutive")
    if len(term.key) > 2 and word.key.startswith(term.key):
        yield Clue("spelling.starts")
    if len(term.key) > 2 and word.key.endswith(term.key):
        yield Clue("spelling.ends")
    if term.key in word.pieces:
        yield Clue("spelling.piece_of_phrase" if word.head else "spelling.piece")
    if term.key in word.forms:
        yield Clue("spelling.same_root")
