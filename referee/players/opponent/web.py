"""The web of words that routes run over: the plainest links of the lexicon, between familiar words.

Every word in the web is in one sense, and goes by its name in the lexicon: "roof", "rock (stone)", "leg (furniture)".
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from referee.games.nebula.moves import Word
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FIELDS, Entry, sense_name
from referee.words.slurs import may_offend
from referee.words.spelling import word_key
from referee.words.vague import VAGUE

_FAMILIAR_MENTIONS = 5
_TELLING = 4
_TURNS_TO_ABSORB = 3  # With those that it takes to come by a second word.
_PARTS = 5
_MATERIALS = 1
_WITH_CONTENTS = ("building", "room", "place")  # Their lesser parts are often only kept in them.
_MEMBERS = 12  # A kind with fewer is often a near-synonym, as "fighter" is of "soldier".


@dataclass(frozen=True)
class Links:
    """What a word can become. `plain` terms are those that nobody disputes, and `loose` ones are a last resort.

    The `solid` ones among the plain are its parts, its materials and a well-known kind.
    """

    plain: tuple[str, ...] = ()
    solid: frozenset[str] = frozenset()
    loose: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    scaled: tuple[str, ...] = ()


class Web:
    def __init__(self, entries: Sequence[Entry]) -> None:
        spellings = Counter(term for entry in entries for term in (entry.word, *entry.terms(*FIELDS)))
        self._mentions: Counter[str] = Counter()
        self._spelling: dict[str, str] = {}
        for term, count in spellings.most_common():
            self._mentions[word_key(term)] += count
            self._spelling.setdefault(word_key(term), term)
        self._familiar = {
            key
            for key, count in self._mentions.items()
            if count >= _FAMILIAR_MENTIONS and key not in VAGUE and not may_offend(key)
        }
        self._members = Counter(kind for entry in entries for kind in entry.kind)
        self._synonyms: dict[str, set[str]] = defaultdict(set)
        for entry in entries:
            self._synonyms[entry.key].update(entry.keys("same"))
        self._spelling |= {entry.name: entry.word for entry in entries if entry.sense}

        self.entries = {entry.name: entry for entry in entries}
        self.links = {entry.name: self._links(entry) for entry in entries}
        self.technical = {entry.name for entry in entries if entry.is_technical}
        self.wholes: dict[str, set[str]] = defaultdict(set)
        for whole, links in self.links.items():
            for term in links.plain if self.is_familiar(whole) else ():
                self.wholes[term].add(whole)

        pairs = [(whole, term) for whole, links in self.links.items() for term in links.plain]
        names = dict.fromkeys([*self.links, *(term for _, term in pairs)])
        self.numbers = {name: number for number, name in enumerate(names)}
        self._whole, self._term = np.array([[self.numbers[name] for name in pair] for pair in pairs]).T
        self._is_telling = np.array(
            [whole in self.wholes[term] and term in self.links[whole].plain[:_TELLING] for whole, term in pairs]
        )

    def word(self, name: str) -> Word:
        key = key_of(name)
        return Word(self._spelling.get(name) or self._spelling.get(key, key), key)

    def mentions(self, name: str) -> int:
        return self._mentions[key_of(name)]

    def is_familiar(self, name: str) -> bool:
        """A homonym's rare sense is not, though its spelling is."""
        is_rare_sense = " (" in name and name in self._spelling and lexicon().familiarity(name) < _FAMILIAR_MENTIONS
        return key_of(name) in self._familiar and not is_rare_sense

    def holds_both(self, whole: str, first: str, second: str) -> bool:
        """Whether two terms make up a word plainly."""
        plain = self.links.get(whole, Links()).plain
        return first in plain and second in plain

    def bring_to_mind(self, whole: str, first: str, second: str) -> bool:
        """Whether two terms make a convincing Absorption: one is telling, and any that is not solid is very much so."""
        links = self.links[whole]
        places = {term: links.plain.index(term) for term in (first, second)}
        abstract = [place for term, place in places.items() if term not in links.solid]
        return min(places.values()) < _TELLING and abstract in ([], [0], [1])

    def within_reach(self, marks: NDArray[np.int64], turns: int) -> list[NDArray[np.int64]]:
        """For one turn, for two and so on: each word's marks (bits), joined with those of the words it can become."""
        layers = [marks]
        for turn in range(1, turns + 1):
            layer = layers[-1].copy()
            np.bitwise_or.at(layer, self._whole, layers[-1][self._term])
            if turn >= _TURNS_TO_ABSORB:
                whole, term = self._whole[self._is_telling], self._term[self._is_telling]
                np.bitwise_or.at(layer, term, layers[turn - _TURNS_TO_ABSORB][whole])
            layers.append(layer)
        return layers[1:]

    def _links(self, entry: Entry) -> Links:
        """An entry lists its most telling terms first."""
        kinds = [term for term in entry.best if term in entry.kind]
        broad = [kind for kind in kinds if self._members[kind] >= _MEMBERS][:1]
        above = {entry.key, *(kind.key for kind in lexicon().kinds(entry))}
        is_person = "person" in above  # Their "parts" are only their gear, and their sizes are ranks.
        has_loose_parts = is_person or not above.isdisjoint(_WITH_CONTENTS)
        lesser = (*entry.parts[:_PARTS], *entry.made[:_MATERIALS]) if entry.best and not has_loose_parts else ()
        examples = entry.defined if "colour" in above else ()  # Things that merely have the colour.
        best = [term for term in entry.best if (term not in kinds or term in broad) and term not in examples]
        plain = self._usable([*best, *lesser], entry)
        undisputed = set(entry.keys("parts", "made")) & set(entry.keys("best"))
        solid = {*map(word_key, broad), *(() if is_person else undisputed)}
        scaled = [term for term in (*entry.smaller[:1], *entry.bigger[:1]) if term not in entry.kind]
        return Links(
            plain,
            frozenset(name for name in plain if key_of(name) in solid),
            self._usable([*entry.parts[:3], *entry.made[:1], *entry.kind[:1], *entry.defined[:2]], entry),
            self._usable(entry.opposite[:1], entry),
            self._usable(scaled, entry) if entry.is_concrete and entry.best and not is_person else (),
        )

    def _usable(self, terms: Iterable[str], entry: Entry) -> tuple[str, ...]:
        """Familiar terms in a known sense, and none that is another word for the headword, or for a term before it."""
        usable: dict[str, str] = {}
        for key in map(word_key, terms):
            others = {entry.key, *usable}
            is_new = key not in others and others.isdisjoint(self._synonyms[key])
            if is_new and key in self._familiar and (name := as_listed(entry, key)):
                usable[key] = name
        return tuple(usable.values())


@cache
def key_of(name: str) -> str:
    return name.partition(" (")[0]


def as_listed(entry: Entry, key: str) -> str | None:
    """The name of a term in the sense in which an entry means it, or None if that is unclear."""
    senses = lexicon().entries(key)
    # A floor is flat and a brick is for building, which says nothing of a flat or a building.
    may_be_quality = key.endswith("ing") or not all(sense.is_concrete for sense in senses)
    if key in entry.keys("defined") and may_be_quality and any(sense.is_concrete for sense in senses):
        return sense_name(key, "idea")
    if entry.sense_of(key) or len(senses) < 2:
        return sense_name(key, entry.sense_of(key) or next((sense.sense for sense in senses), ""))
    meant = lexicon().meant(entry, key)
    return meant.name if meant else None


@cache
def web() -> Web:
    return Web(list(lexicon()))
