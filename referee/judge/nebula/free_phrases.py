"""Phrases that no dictionary lists, such as "sharp teeth" or "cheese sword": whether their words belong together."""

from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS
from referee.words.spelling import plain

_NEGATIONS = {"no", "not", "non", "without", "missing", "absent", "lost", "fake", "imaginary", "zero", "lacking"}
# These describe any part, and claim next to nothing.
_NEUTRAL = """big small large little long short thick thin tall front back rear top bottom left right inner outer main
    two three four six eight many"""
_AKIN = 0.4


def is_negated(term: WordFacts) -> bool:
    return bool(term.head) and not _NEGATIONS.isdisjoint(plain(term.key).split())


def modifiers(phrase: WordFacts) -> list[WordFacts]:
    """Its words but the main one, and but those that say next to nothing."""
    keys = [key for key in phrase.pieces if phrase.head and key != phrase.head and key not in _NEUTRAL.split()]
    return list(map(phrase.sources.word, keys))


def is_described(word: WordFacts, term: WordFacts) -> bool:
    """Whether the rest of a term says only what is known of its main word, or of the whole: "stone wall"."""
    head = word.term(term.head or term.key)
    known = {key for facts in (word, head) for field in FAIR_FIELDS for key in facts.listed[field]} | {word.key}
    return all(not known.isdisjoint(modifier.forms) for modifier in modifiers(term))


def is_anothers(word: WordFacts, term: WordFacts) -> bool:
    """Whether a term names the part of something else, as "chair leg" does for a horse."""
    owners = [noun for noun in _nouns(term) if term.head in noun.listed["parts"]]
    return any(not _go_together(owner, word) and owner.key not in word.kinds for owner in owners)


def is_made_up(phrase: WordFacts) -> bool:
    """Whether it has a noun that has nothing to do with its main word."""
    return any(not _go_together(noun, phrase.sources.word(phrase.head or phrase.key)) for noun in _nouns(phrase))


def _nouns(phrase: WordFacts) -> list[WordFacts]:
    """Its modifiers but for adjectives, materials and names, which can go with nearly anything."""
    named = [word for word in modifiers(phrase) if any(sense.name[0].isupper() for sense in word.senses[:1])]
    return [word for word in modifiers(phrase) if not (word.is_adjective or _is_material(word) or word in named)]


def _is_material(word: WordFacts) -> bool:
    return word.mentioned("made") > word.mentioned("parts", "near")


def _go_together(one: WordFacts, other: WordFacts) -> bool:
    is_listed = any(a.key in b.listed[field] for a, b in ((one, other), (other, one)) for field in FIELDS)
    is_akin = one.vector is not None and other.vector is not None and float(one.vector @ other.vector) > _AKIN
    return one.key == other.key or is_listed or is_akin
