"""Everything that the sources hold on one word, gathered once."""

import logging
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from referee.errors import Unavailable
from referee.judge.nebula.definitions import FILLER, content_keys
from referee.judge.nebula.matching import match_senses
from referee.knowledge.embeddings import DIMENSIONS, Vectors
from referee.knowledge.lexicon import Lexicon, lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS, Entry
from referee.knowledge.networks import PairNetwork, ReadWord, pair_network
from referee.knowledge.vectors import WordVectors, word_vectors
from referee.knowledge.wordnet import WordNet, wordnet
from referee.knowledge.wordnet_senses import Sense
from referee.words.spelling import word_key

log = logging.getLogger(__name__)

T = TypeVar("T")

# For each field, the keys of its terms with their spellings.
Listing = dict[str, dict[str, str]]

_NEIGHBOURS = 40
_SENSES = 8
_FAR_KIND = 5
_YOUNG = frozenset(["young", "young animal", "baby", "larva", "offspring", "newborn", "hatched"])
_PREPOSITION = re.compile(r" (?:of|in|on|at|with|for|from|to|by) ")


@dataclass(frozen=True)
class Sources:
    """WordNet and the model do not ship with the program, so the judge can do without what rests on them."""

    lexicon: Lexicon
    wordnet: WordNet | None
    vectors: WordVectors | None
    network: PairNetwork | None

    @classmethod
    def gather(cls) -> "Sources":
        """Fetches and builds what is missing, and warns of what cannot be had."""
        return cls(lexicon(), _if_available(wordnet), _if_available(word_vectors), pair_network())

    @cached_property
    def word(self) -> Callable[[str], "WordFacts"]:
        """Looks a word up, in any spelling."""
        by_key = lru_cache(maxsize=2048)(self.look_up)
        return lambda text: by_key(word_key(text))

    @cached_property
    def matches(self) -> Callable[[str], dict[int, Entry]]:
        """For a word's key, the entry that each of its senses in WordNet is, by the sense's id."""
        return lru_cache(maxsize=8192)(lambda key: match_senses(self.lexicon, self.wordnet, self.vectors, key))

    def look_up(self, key: str) -> "WordFacts":
        spelling = self._listed_spelling(key)
        mentions = {field: frozenset(keys) for field, keys in self.lexicon.mentions(spelling).items()}
        return WordFacts(self, spelling, self.lexicon.entries(spelling), mentions)

    def _listed_spelling(self, key: str) -> str:
        """People write "wind mill" for "windmill"."""
        closed = key.replace(" ", "")
        return closed if key not in self.lexicon and closed in self.lexicon else key


@dataclass(frozen=True, eq=False)
class WordFacts:
    """All that the sources hold on one word: in all its senses, or in one of its `meanings`.

    `mentions` has, for each field, the headwords that list this word there. Training hides entries and mentions.
    A meaning knows the word's `other_entries`. Its `own_senses` in WordNet are given, or are those of an entry.
    """

    sources: Sources
    key: str
    entries: tuple[Entry, ...]
    mentions: dict[str, frozenset[str]]
    own_senses: tuple[Sense, ...] | Entry | None = None
    other_entries: tuple[Entry, ...] = ()

    @cached_property
    def meanings(self) -> tuple["WordFacts", ...]:
        """The word in each of its senses: one for each entry, the most familiar first, and then those of WordNet alone.

        WordNet splits hairs, so its senses of one category, such as all the artifacts, count as one.
        """
        matches = self.sources.matches(self.key) if self.entries else {}
        meanings = list(self._by_entry.values())
        unlisted: dict[str, list[Sense]] = {}
        for sense in self.senses:
            if sense.id not in matches:
                unlisted.setdefault(sense.category if sense.is_noun else sense.category[:3], []).append(sense)
        for senses in unlisted.values():
            meanings.append(replace(self, entries=(), own_senses=tuple(senses), other_entries=self.entries))
        return tuple(meanings) or (self,)

    def as_in(self, entry: Entry | None) -> "WordFacts":
        """The meaning that has this entry, or else the word in all its senses."""
        return self._by_entry.get(entry, self) if entry else self

    @cached_property
    def _by_entry(self) -> dict[Entry, "WordFacts"]:
        entries = sorted(self.entries, key=lambda entry: -self.sources.lexicon.familiarity(entry.name))
        others = {entry: tuple(other for other in self.entries if other != entry) for entry in entries}
        return {
            entry: replace(self, entries=(entry,), own_senses=entry, other_entries=others[entry]) for entry in entries
        }

    def term(self, text: str) -> "WordFacts":
        """Another word, in the sense in which this one's entry lists it, or else in all its senses."""
        term = self.sources.word(text)
        meant = [
            self.sources.lexicon.meant(entry, term.key) for entry in self.entries if term.key in entry.keys(*FIELDS)
        ]
        return term.as_in(meant[0]) if meant and len(term.entries) > 1 else term

    @cached_property
    def listed(self) -> Listing:
        return listing(self.entries)

    @cached_property
    def senses(self) -> tuple[Sense, ...]:
        """Its most used senses in WordNet."""
        if isinstance(self.own_senses, Entry):
            matches = self.sources.matches(self.key)
            return tuple(sense for sense in self._all_senses if matches.get(sense.id) == self.own_senses)[:_SENSES]
        return self._all_senses[:_SENSES] if self.own_senses is None else self.own_senses

    @property
    def _all_senses(self) -> tuple[Sense, ...]:
        """Those of the base form, if the word is an inflected verb."""
        if not (net := self.sources.wordnet):
            return ()
        return net.senses(self.key) or tuple(sense for base in net.base_forms(self.key) for sense in net.senses(base))

    @cached_property
    def nouns(self) -> tuple[Sense, ...]:
        return tuple(sense for sense in self.senses if sense.is_noun)

    @cached_property
    def forms(self) -> frozenset[str]:
        """The word and others of its root: "burning" has "burn", and "fly" has "flight"."""
        forms = {self.key}
        if net := self.sources.wordnet:
            bases = net.base_forms(self.key)
            derived = [form for base in (self.key, *bases) for form in net.derived_forms(base, senses=4)]
            forms.update(word_key(form) for form in derived if form[:2] == self.key[:2])
            forms.update(map(word_key, bases))
        return frozenset(forms)

    @cached_property
    def vector(self) -> Vectors | None:
        """Where it has none of its own and the model is not at hand, its words or its definition stand in."""
        if not (vectors := self.sources.vectors):
            return None
        if (own := vectors.get(self.key)) is not None:
            return own
        return vectors.blend(self.pieces if " " in self.key else self._defining_keys)

    @cached_property
    def definition_vectors(self) -> Vectors:
        """Those of the words that define its main senses and name their broader kinds."""
        vectors = self.sources.vectors
        return vectors.stored(self._defining_keys) if vectors else np.zeros((0, DIMENSIONS), np.float32)

    @cached_property
    def _defining_keys(self) -> list[str]:
        if not (net := self.sources.wordnet):
            return []
        senses = {sense.id: sense for sense in (*self.senses[:2], *self.nouns[:1])}.values()
        kinds = [word_key(net.sense(id).name) for sense in senses for id in sense.broader]
        defining = [*kinds, *(key for sense in senses for key in content_keys(sense.definition))]
        return defining or [key for entry in self.entries for key in entry.keys("kind", "defined")]

    @cached_property
    def meaning_vectors(self) -> Vectors | None:
        """What the pair network sees: the word's vector above its definition's, which helps most with rare words."""
        if self.vector is None:
            return None
        gist = self.definition_vectors.sum(axis=0) + self.vector
        return np.stack([self.vector, gist / np.linalg.norm(gist)])

    @cached_property
    def as_read(self) -> ReadWord | None:
        network = self.sources.network
        return network.read(self.meaning_vectors) if network and self.meaning_vectors is not None else None

    @cached_property
    def neighbours(self) -> dict[str, float]:
        """The closest other headwords, with their cosines."""
        if self.meaning_vectors is None or not self.sources.vectors:
            return {}
        nearest = self.sources.vectors.nearest(self.meaning_vectors.mean(axis=0), _NEIGHBOURS)
        return {key: cosine for key, cosine in nearest.items() if key != self.key and self._may_resemble(key)}

    @cached_property
    def votes(self) -> dict[str, float]:
        """Each neighbour's share of a vote: the closest count for far more."""
        weights = {key: math.exp(12 * cosine) for key, cosine in self.neighbours.items()}
        total = sum(weights.values())
        return {key: weight / total for key, weight in weights.items()}

    def _may_resemble(self, key: str) -> bool:
        """The model places words by their spelling: a rafter beside a raft, and a felucca beside focaccia."""
        if self.key[:4] == key[:4] or key in self.pieces:
            return key in self.kinds or any(key in terms for terms in self.listed.values())
        if self.entries or not self.nouns or not self.sources.wordnet:
            return True
        theirs = {sense.category for sense in self.sources.wordnet.senses(key)[:_SENSES]}
        return not theirs or any(noun.category in theirs for noun in self.nouns)

    @cached_property
    def kind_entries(self) -> dict[Entry, int]:
        """The entries of its broader kinds, each in the right sense, nearest first, with their number of steps."""
        found = {} if self.entries else self._nearest_kinds()
        for entry, first in [(entry, 0) for entry in self.entries] or list(found.items()):
            for kind, steps in self.sources.lexicon.kinds(entry).items():
                found[kind] = min(first + steps, found.get(kind, first + steps))
        return {kind: found[kind] for kind in sorted(found, key=found.__getitem__) if kind.key != self.key}

    def _nearest_kinds(self) -> dict[Entry, int]:
        """For a word with no entry: those that WordNet leads to, or that of the main word of a free phrase."""
        if self.head:
            return {entry: 1 for meaning in self.sources.word(self.head).meanings[:1] for entry in meaning.entries}
        net = self.sources.wordnet
        above = net.ancestors(self.nouns[0])[1:] if net and self.nouns else []
        found = [(entry, steps) for kind, steps in above if steps < _FAR_KIND for entry in self.entries_of(kind)]
        return dict(found[:2])

    def entries_of(self, sense: Sense) -> list[Entry]:
        """The entries of other words that have this sense of WordNet's."""
        keys = [key for key in map(word_key, sense.words[:3]) if key != self.key]
        return [entry for key in keys if (entry := self.sources.matches(key).get(sense.id))]

    @cached_property
    def kinds(self) -> dict[str, int]:
        """The keys of its broader kinds in the lexicon, with their number of steps."""
        found = dict.fromkeys([*self.listed["kind"], *filter(None, [self.head])], 1)
        for kind, steps in self.kind_entries.items():
            found = dict.fromkeys(kind.keys("kind"), steps + 1) | {kind.key: steps} | found
        found.pop(self.key, None)
        return found

    @cached_property
    def lacks(self) -> frozenset[str]:
        """The keys of what it does not inherit from its kinds, as a snake inherits no legs."""
        own = {key for field in FAIR_FIELDS for key in self.listed[field]}
        return frozenset(key for entry in (*self.entries, *self.kind_entries) for key in entry.keys("lacks")) - own

    @cached_property
    def head(self) -> str | None:
        """The main word of a free phrase, such as "map" in "map of Spain". What a dictionary lists has none."""
        if " " not in self.key or self.entries or self.other_entries or self._all_senses:
            return None
        return _PREPOSITION.split(self.key)[0].split()[-1]

    @cached_property
    def pieces(self) -> tuple[str, ...]:
        """The words that it is spelled from: "sea" and "horse" for a seahorse."""
        if " " in self.key:
            return content_keys(self.key)
        halves = [(self.key[:at], self.key[at:]) for at in range(3, len(self.key) - 2)]
        lexicon = self.sources.lexicon
        return tuple(word_key(half) for both in halves if all(half in lexicon for half in both) for half in both)

    @property
    def is_person(self) -> bool:
        return "person" in self.kinds or any(noun.category == "noun.person" for noun in self.nouns[:1])

    @property
    def is_young(self) -> bool:
        return not _YOUNG.isdisjoint([self.key, *self.listed["kind"], *self.listed["defined"]])

    @property
    def is_adjective(self) -> bool:
        """Whether it is often one, or is the participle of a verb."""
        net = self.sources.wordnet
        is_participle = bool(net and self.key.endswith(("ed", "ing")) and net.base_forms(self.key))
        return is_participle or any(sense.category.startswith("adj") for sense in self.senses[:3])

    @property
    def is_known(self) -> bool:
        """Whether a dictionary has the word or, for a phrase, each of its words."""
        parts = self.key.split()
        if self.entries or self.mentions or self.senses:
            return True
        return len(parts) > 1 and all(part in FILLER or self.sources.word(part).is_known for part in parts)

    @property
    def is_rare(self) -> bool:
        """Whether it is a word that WordNet has, and the lexicon does not even mention."""
        return not self.entries and not self.mentions and bool(self.senses)

    def mentioned(self, *fields: str) -> int:
        return sum(len(self.mentions.get(field, ())) for field in fields)


def listing(entries: Iterable[Entry]) -> Listing:
    found: Listing = {field: {} for field in FIELDS}
    for entry in entries:
        for field in FIELDS:
            found[field].update((word_key(term), term) for term in entry.terms(field))
    return found


def _if_available(source: Callable[[], T]) -> T | None:
    try:
        return source()
    except Unavailable as error:
        log.warning("%s The referee goes on without it.", error)
        return None
