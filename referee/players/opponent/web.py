"""The web of words that routes run over: the plainest links of the lexicon, between familiar words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.games.nebula.moves import Word
from referee.knowledge.lexicon import FIELDS, Entry, lexicon
from referee.words.slurs import may_offend
from referee.words.spelling import word_key
from referee.words.vague import VAGUE

_PARTS_OF_A_THING = 5
_MEMBERS_OF_A_KIND = 15  # A kind with fewer is often a near-synonym, as "fighter" is of "soldier".
_FAMILIAR_MENTIONS = 4


@dataclass(frozen=True)
class SenseTerms:
    """The terms that hold in one sense of a word. Everything in the web is a word's key."""

    terms: tuple[str, ...]
    opposites: tuple[str, ...] = ()
    scaled: tuple[str, ...] = ()
    plain: bool = False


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
            key
            for key, count in self.mentions.items()
            if count >= _FAMILIAR_MENTIONS and key not in VAGUE and not may_offend(key)
        }

        self._members = Counter(kind for entry in entries for kind in entry.kind)
        self._synonyms: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            self._synonyms[word_key(entry.word)].update(map(word_key, entry.same))
        self.senses: dict[str, list[SenseTerms]] = defaultdict(list)
        self.wholes: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            self._weave(entry)

        self.numbers = {key: number for number, key in enumerate(self.spelling)}
        things = [(key, sense) for key, senses in self.senses.items() for sense in senses if sense.plain]
        links = [(key, term) for key, sense in things for term in sense.terms]
        self._from, self._to = np.array([[self.numbers[key] for key in link] for link in links]).T

    def word(self, key: str) -> Word:
        return Word(self.spelling.get(key, key), key)

    def holds_both(self, whole: str, first: str, second: str) -> bool:
        """Whether two terms make up a word plainly, and in one sense."""
        senses = self.senses.get(whole, ())
        return any(sense.plain and first in sense.terms and second in sense.terms for sense in senses)

    def one_sundering_back(self, marks: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each word's marks (bits), joined with those of its terms."""
        spread = marks.copy()
        np.bitwise_or.at(spread, self._from, marks[self._to])
        return spread

    def _weave(self, entry: Entry) -> None:
        """An entry lists its most telling terms first. The parts and materials of a thing are what nobody disputes."""
        key = word_key(entry.word)
        if entry.made or len(entry.parts) >= _PARTS_OF_A_THING:
            kinds = [kind for kind in entry.kind[:1] if self._members[kind] >= _MEMBERS_OF_A_KIND and " " not in kind]
            plain = self._usable([*entry.parts[:7], *entry.made[:1], *kinds], entry)
            self.senses[key].append(SenseTerms(plain, plain=True))
            for term in plain if key in self.familiar else ():
                self.wholes[term].add(key)
        loose = self._usable([*entry.parts[:3], *entry.kind[:1], *entry.defined[:2]], entry)
        scaled = self._usable([*entry.smaller[:1], *entry.bigger[:1]] if entry.is_concrete else [], entry)
        self.senses[key].append(SenseTerms(loose, self._usable(entry.opposite[:1], entry), scaled))

    def _usable(self, terms: Iterable[str], entry: Entry) -> tuple[str, ...]:
        """Familiar terms, and none that is another word for the headword, or for a term before it."""
        usable: list[str] = []
        for key in map(word_key, terms):
            others = {word_key(entry.word), *usable}
            if key in self.familiar and key not in others and others.isdisjoint(self._synonyms[key]):
                usable.append(key)
        return tuple(usable)


@cache
def web() -> Web:
    return Web(list(lexicon()))
