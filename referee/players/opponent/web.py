"""The web of words that routes run over: the plainest links of the lexicon, between familiar words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.games.nebula.moves import Word
from referee.knowledge.lexicon import FIELDS, Entry, lexicon
from referee.knowledge.slurs import may_offend
from referee.knowledge.spelling import word_key

# An entry lists its most telling terms first, and those are the ones that nobody disputes.
_PLAINEST = {"parts": 9, "made": 3, "defined": 2, "kind": 1}
_FAMILIAR_MENTIONS = 4


@dataclass(frozen=True)
class Sense:
    """The terms that hold in one sense of a word. Everything in the web is a word's key."""

    terms: tuple[str, ...]
    opposites: tuple[str, ...] = ()
    scaled: tuple[str, ...] = ()
    concrete: bool = False


class Web:
    def __init__(self, entries: Sequence[Entry]) -> None:
        spellings = Counter(term for entry in entries for term in (entry.word, *entry.terms(*FIELDS)))
        self.mentions: Counter[str] = Counter()
        self.spelling: dict[str, str] = {}
        for term, count in spellings.most_common():
            self.mentions[word_key(term)] += count
            self.spelling.setdefault(word_key(term), term)
        self.concrete = {word_key(term) for entry in entries for term in (*entry.parts, *entry.made)}
        self.concrete |= {word_key(entry.word) for entry in entries if entry.is_concrete}
        self.familiar = {
            key for key, count in self.mentions.items() if count >= _FAMILIAR_MENTIONS and not may_offend(key)
        }

        self.senses: dict[str, list[Sense]] = defaultdict(list)
        self.wholes: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            self._weave(entry)

        self.numbers = {key: number for number, key in enumerate(self.spelling)}
        things = [(key, sense) for key, senses in self.senses.items() for sense in senses if sense.concrete]
        links = [(key, term) for key, sense in things for term in sense.terms]
        self._from, self._to = np.array([[self.numbers[key] for key in link] for link in links]).T

    def word(self, key: str) -> Word:
        return Word(self.spelling.get(key, key), key)

    def holds_both(self, whole: str, first: str, second: str) -> bool:
        """Whether two terms make up a word in one concrete sense."""
        senses = self.senses.get(whole, ())
        return any(sense.concrete and first in sense.terms and second in sense.terms for sense in senses)

    def one_sundering_back(self, marks: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each word's marks (bits), joined with those of its terms."""
        spread = marks.copy()
        np.bitwise_or.at(spread, self._from, marks[self._to])
        return spread

    def _weave(self, entry: Entry) -> None:
        key = word_key(entry.word)
        plainest = (term for field, most in _PLAINEST.items() for term in entry.terms(field)[:most])
        scaled: tuple[str, ...] = (*entry.smaller[:2], *entry.bigger[:2])
        terms, opposites, scaled = (self._usable(terms, key) for terms in (plainest, entry.opposite[:2], scaled))
        sense = Sense(terms, opposites, scaled, entry.is_concrete)
        self.senses[key].append(sense)
        if key in self.familiar and entry.is_concrete:
            for term in sense.terms:
                self.wholes[term].add(key)

    def _usable(self, terms: Iterable[str], headword: str) -> tuple[str, ...]:
        return tuple(key for key in dict.fromkeys(map(word_key, terms)) if key in self.familiar and key != headword)


@cache
def web() -> Web:
    return Web(list(lexicon()))
