"""What a listener would guess from the words of a declaration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from referee.judge.nebula.clues.border import is_out_of_place
from referee.judge.nebula.definitions import content_keys
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.lexicon import Lexicon
from referee.knowledge.lexicon_entries import Entry, split_sense
from referee.words.slurs import may_offend
from referee.words.vague import VAGUE

# How strongly a term brings a thing to mind: 1 if its entry lists the term first, and less the further down it is.
_FURTHER_DOWN = 0.2
_BY_ANOTHER_WORD = 0.6
_INHERITED = 0.15
_FAMILIARITY = 0.6
_RIVALS_READ = 40
_MEMBERS = 5
_COMMON = 60


@dataclass(frozen=True)
class Guesses:
    """`count` other things have all the words, and `ahead` of them come to mind before the secret, which gets a
    `share` of all guesses.

    `rivals` are the likeliest of them. If a kind of the secret has all the words itself, that is
    the `common_kind`, and they are of it.
    """

    count: int
    ahead: int
    share: float
    rivals: list[Entry]
    common_kind: Entry | None


def guesses(secret: WordFacts, terms: Sequence[WordFacts], theme: Theme | None) -> Guesses:
    lexicon = secret.sources.lexicon
    pulls = [_brought_to_mind(lexicon, term.key, _other_words(term)) for term in terms]
    own = [entry.name for entry in secret.entries] or [secret.key]
    # Far more things are long, or have screws, than their entries say. So a mere quality rules nothing out, and nor
    # does a common term that the secret's own entry passes over.
    needed = [
        pull
        for term, pull in zip(terms, pulls, strict=True)
        if not _is_quality(term) and (own[0] in pull or not secret.entries or len(pull) < _COMMON)
    ] or pulls

    def score(name: str) -> float:
        pull = math.prod(pull.get(name, _INHERITED) for pull in pulls)
        return pull * math.pow(2 + lexicon.familiarity(name), _FAMILIARITY)

    # A yacht is no rival of a ship, and nor is another word for one.
    same = {*own, *(name for name in own for name in lexicon.narrower(name))}
    spellings = {secret.key, *secret.listed["same"], *(term.key for term in terms), *VAGUE}
    names = set(needed[0]).intersection(*needed[1:]) - same
    ranked = sorted((name for name in names if split_sense(name)[0] not in spellings), key=lambda n: (-score(n), n))
    rivals = _rivals_among(ranked, lexicon, terms, theme)
    count = round(len(ranked) * len(rivals) / min(len(ranked), _RIVALS_READ)) if ranked else 0
    defining = {key for sense in secret.senses[:1] for key in content_keys(sense.definition)}
    by_definition = sum(own[0] not in pull and term.key in defining for term, pull in zip(terms, pulls, strict=True))
    own_score = score(own[0]) / _INHERITED**by_definition
    ahead = sum(score(entry.name) > own_score for entry in rivals)
    share = own_score / (own_score + sum(map(score, ranked)))
    for kind in sorted(secret.kind_entries, key=lambda kind: -lexicon.familiarity(kind.name)):
        if all(kind.name in pull for pull in pulls):
            members = set(lexicon.narrower(kind.name))
            fellows = _rivals_among([name for name in ranked if name in members], lexicon, terms, theme)
            if len(fellows := [entry for entry in fellows if entry not in secret.kind_entries]) >= _MEMBERS:
                return Guesses(count, ahead, share, fellows, kind)
    return Guesses(count, ahead, share, [entry for entry in rivals if entry not in secret.kind_entries], None)


def _rivals_among(names: list[str], lexicon: Lexicon, terms: Sequence[WordFacts], theme: Theme | None) -> list[Entry]:
    entries = filter(None, map(lexicon.named, names[:_RIVALS_READ]))
    return [entry for entry in entries if _is_rival(entry, lexicon, terms, theme)]


def _is_quality(term: WordFacts) -> bool:
    is_adjective = any(sense.category.startswith("adj") for sense in term.sources.word(term.key).senses[:2])
    return is_adjective and term.mentioned("defined") > max(_COMMON, term.mentioned("parts", "made"))


def _other_words(term: WordFacts) -> tuple[str, ...]:
    """Its synonyms and its main word. For a material also its kinds, since what is made of steel is made of metal."""
    lexicon = term.sources.lexicon
    others = [key for key in term.listed["same"] if key in term.mentions.get("same", ())] + [*filter(None, [term.head])]
    if term.mentioned("made") > term.mentioned("parts"):
        others += [split_sense(name)[0] for entry in term.entries for name in lexicon.narrower(entry.name)]
    return tuple(others)


@lru_cache(maxsize=256)
def _brought_to_mind(lexicon: Lexicon, key: str, other_words: tuple[str, ...]) -> dict[str, float]:
    """The name of each entry that has the term, and how strongly the term brings it to mind."""
    pulls: dict[str, float] = {}
    for word in (*other_words, key):
        for name, place in lexicon.holders(word).items():
            pull = (1 if word == key else _BY_ANOTHER_WORD) / (1 + _FURTHER_DOWN * place)
            pulls[name] = max(pull, pulls.get(name, 0))
    heirs = [heir for name in pulls for heir in lexicon.narrower(name)]
    return dict.fromkeys(heirs, _INHERITED) | pulls


def _is_rival(entry: Entry, lexicon: Lexicon, terms: Sequence[WordFacts], theme: Theme | None) -> bool:
    lacks = {key for kind in (entry, *lexicon.kinds(entry)) for key in kind.keys("lacks")}
    is_possible = not (theme and is_out_of_place(entry, theme)) and lacks.isdisjoint(term.key for term in terms)
    return is_possible and not may_offend(entry.word)
