"""What the lexicon says of a word and a term: directly, through a third word, or by inheritance."""

import math
from collections.abc import Iterator

from referee.judge.nebula.clues import Clue
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.lexicon import FAIR_FIELDS, FIELDS
from referee.words.spelling import word_key

_NO_KEYS: frozenset[str] = frozenset()


def one_way(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    yield from _about(word)
    yield from _listed(word, term)
    yield from _through_a_third_word(word, term)
    yield from _inherited(word, term)
    yield from _among_its_kind(word, term)


def both_ways(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """What the two entries have in common, and the entries that name both."""
    for field, terms in word.listed.items():
        for other_field, other_terms in term.listed.items():
            if shared := terms.keys() & other_terms.keys():
                yield Clue(f"lexicon.shared.{field}.{other_field}", _several(len(shared)), terms[min(shared)])
    for field, headwords in word.mentions.items():
        for other_field, other_headwords in term.mentions.items():
            if both := headwords & other_headwords:
                overlap = len(both) / math.sqrt(len(headwords) * len(other_headwords))
                yield Clue(f"lexicon.together.{field}.{other_field}", math.sqrt(overlap))


def usage(word: WordFacts) -> Iterator[Clue]:
    """The parts that the word plays in other entries: "handle" is often a part, and "castle" seldom."""
    total = word.mentioned(*FIELDS)
    for field, headwords in word.mentions.items():
        yield Clue(f"lexicon.uses.{field}", math.log1p(len(headwords)) / 4)
        yield Clue(f"lexicon.role.{field}", len(headwords) / (total + 1))


def _about(word: WordFacts) -> Iterator[Clue]:
    yield from usage(word)
    if word.entries:
        yield Clue("lexicon.entry")
    yield from (Clue(f"lexicon.has.{field}", _several(len(terms))) for field, terms in word.listed.items() if terms)


def _listed(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    for field, terms in word.listed.items():
        for key, spelling in terms.items():
            if key == term.key:
                yield Clue(f"lexicon.listed.{field}")
            elif key in term.forms:
                yield Clue(f"lexicon.form.{field}", via=spelling)
            elif key.endswith(f" {term.key}") or term.key.endswith(f" {key}"):
                yield Clue(f"lexicon.phrase.{field}", via=spelling)


def _through_a_third_word(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """Such as "parts.made": the word has a part that is made of the term."""
    for field, terms in word.listed.items():
        for next_field, headwords in term.mentions.items():
            if steps := [spelling for key, spelling in terms.items() if key in headwords]:
                yield Clue(f"lexicon.path.{field}.{next_field}", _several(len(steps)), steps[0])


def _inherited(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if term.key in word.kinds:
        yield Clue("lexicon.broader", 1 / word.kinds[term.key])
    for kind, steps in word.kinds.items():
        for field in FAIR_FIELDS[1:]:
            # A table is part of the furniture and a chair is furniture, but a member is not handed down.
            if kind in term.mentions.get(field, _NO_KEYS) and kind not in term.kinds:
                yield Clue(f"lexicon.inherited.{field}", 1 / steps, word.sources.lexicon.entries(kind)[0].word)


def _among_its_kind(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """How many things of the word's kind list the term: most birds have a beak, whatever this one's entry says."""
    for kind in kinds_of(word):
        fellows = frozenset(word.sources.lexicon.mentions(kind).get("kind", ())) - {word.key}
        for field, headwords in term.mentions.items():
            if count := len(fellows & headwords):
                yield Clue(f"lexicon.fellows.{field}", math.sqrt(count / (len(fellows) + 2)), kind)


def kinds_of(word: WordFacts) -> list[str]:
    """The word's nearest kinds, from WordNet if it has no entry."""
    nearest = [kind for kind, steps in word.kinds.items() if steps == 1]
    if nearest or not (net := word.sources.wordnet):
        return nearest
    return [word_key(kind.name) for noun in word.nouns[:1] for kind, steps in net.ancestors(noun) if 0 < steps < 3]


def _several(count: int) -> float:
    return count / (count + 1)
