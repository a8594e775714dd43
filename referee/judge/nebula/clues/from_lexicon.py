"""What the lexicon says of a word and a term: directly, through a third word, or by inheritance."""

import math
from collections.abc import Iterator
from functools import lru_cache

from referee.judge.nebula.clues import Clue
from referee.judge.nebula.free_phrases import is_described
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS, Entry, split_sense

_NO_KEYS: frozenset[str] = frozenset()


def one_way(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    yield from _about(word)
    yield from _listed(word, term)
    yield from _through_a_third_word(word, term)
    yield from _inherited(word, term)
    yield from _among_its_kind(word, term)
    yield from _in_other_senses(word, term)


def both_ways(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """What the two entries have in common, and the entries that name both."""
    theirs = [(field, terms) for field, terms in term.listed.items() if terms]
    for field, terms in word.listed.items():
        for other_field, other_terms in theirs if terms else ():
            if not (shared := terms.keys() & other_terms.keys()):
                continue
            if shared := {key for key in shared if _senses_given(word, key) == _senses_given(term, key)}:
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


@lru_cache(maxsize=256)
def _about(word: WordFacts) -> list[Clue]:
    has = [Clue(f"lexicon.has.{field}", _several(len(terms))) for field, terms in word.listed.items() if terms]
    return [*usage(word), *[Clue("lexicon.entry")] * bool(word.entries), *has]


def _senses_given(word: WordFacts, key: str) -> set[str]:
    return {sense for entry in word.entries if (sense := entry.sense_of(key))}


def _listed(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    ending = f" {term.key}"
    for field, terms in word.listed.items():
        for key, spelling in terms.items():
            if key == term.key:
                if _means(word, term):
                    yield Clue(f"lexicon.listed.{field}", via=spelling)
            elif key in term.forms:
                yield Clue(f"lexicon.form.{field}", via=spelling)
            elif key == term.head:
                yield Clue(f"lexicon.{'described' if is_described(word, term) else 'head'}.{field}", via=spelling)
            elif key.endswith(ending) or (" " in term.key and term.key.endswith(f" {key}")):
                is_kind = term.key in word.sources.word(key).kinds
                yield Clue(f"lexicon.{'phrase' if is_kind else 'ending'}.{field}", via=spelling)
    if term.key in word.lacks:
        yield Clue("lexicon.lacks")


def _means(word: WordFacts, term: WordFacts) -> bool:
    """Whether the word's entries list the term in the sense in which it is taken here."""
    meant = (word.sources.lexicon.meant(entry, term.key) for entry in word.entries if term.key in entry.keys(*FIELDS))
    return not term.other_entries or any(entry not in term.other_entries for entry in meant)


def _through_a_third_word(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """Such as "parts.made": the word has a part that is made of the term. The third word keeps to one sense."""
    mentioning = _NO_KEYS.union(*term.mentions.values())
    paths: dict[str, list[Entry]] = {}
    for entry in word.entries:
        for field in FIELDS:
            thirds = (word.sources.lexicon.meant(entry, key) for key in entry.keys(field) if key in mentioning)
            for third in filter(None, thirds):
                for next_field in term.mentions:
                    if term.key in third.keys(next_field):
                        paths.setdefault(f"lexicon.path.{field}.{next_field}", []).append(third)
    yield from (Clue(name, _several(len(thirds)), thirds[0].word, thirds[0]) for name, thirds in paths.items())


def _inherited(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if term.key in word.kinds:
        yield Clue("lexicon.broader", 1 / word.kinds[term.key])
    for kind, steps in word.kind_entries.items():
        # A member is not handed down: a table is part of the furniture, and a chair is furniture.
        if kind.key not in term.kinds and term.key not in word.lacks and term.key in kind.keys(*FAIR_FIELDS):
            for field in FAIR_FIELDS[1:]:
                if term.key in kind.keys(field):
                    yield Clue(f"lexicon.inherited.{field}", 2 / (1 + steps), kind.word, kind)


def _among_its_kind(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """How many things of the word's kind list the term: most birds have a beak, whatever this one's entry says."""
    for kind in kinds_of(word):
        fellows = _fellows(word, kind)
        for field, headwords in term.mentions.items():
            if count := len(fellows & headwords):
                yield Clue(f"lexicon.fellows.{field}", math.sqrt(count / (len(fellows) + 2)), kind)


@lru_cache(maxsize=256)
def _fellows(word: WordFacts, kind: str) -> frozenset[str]:
    """The keys of the other headwords of a kind, in the sense in which the word is one."""
    lexicon = word.sources.lexicon
    members = frozenset(lexicon.mentions(kind).get("kind", ())) - {word.key}
    if len(lexicon.entries(kind)) < 2:
        return members
    names = [name for entry in word.kind_entries if entry.key == kind for name in lexicon.narrower(entry.name)]
    return members.intersection(split_sense(name)[0] for name in names)


def _in_other_senses(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    """The term is fair for another word of the same spelling, or for a piece of its spelling."""
    if any(term.key in entry.keys(*FAIR_FIELDS) for entry in word.other_entries):
        yield Clue("lexicon.other_sense")
    for piece in () if word.head else word.pieces:
        is_true_of_it = piece in word.kinds or piece in word.listed["parts"] or piece in word.listed["made"]
        if not is_true_of_it and any(piece in term.mentions.get(field, _NO_KEYS) for field in FAIR_FIELDS):
            yield Clue("lexicon.of_a_piece", via=piece)


def kinds_of(word: WordFacts) -> list[str]:
    """The keys of the word's nearest kinds."""
    fewest = min(word.kinds.values(), default=0)
    return [kind for kind, steps in word.kinds.items() if steps == fewest]


def _several(count: int) -> float:
    return count / (count + 1)
