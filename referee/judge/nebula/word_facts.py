"""Everything that the sources hold on one word, gathered once."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np

from referee.errors import Unavailable
from referee.knowledge.embeddings import DIMENSIONS, Vectors
from referee.knowledge.lexicon import FIELDS, Entry, Lexicon, lexicon
from referee.knowledge.networks import PairNetwork, pair_network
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
_FILLER = """a all also an and another any are as at be been being but by can consisting e especially etc for from g
    has have having in into is it its more most no not of often on one or other some someone something such than that
    the their them to typically used usually variou various very when where which who whose with"""
FILLER = frozenset(_FILLER.split())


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
    """All that the sources hold on one word.

    `mentions` has, for each field, the headwords that list this word there. Training hides entries and mentions.
    """

    sources: Sources
    key: str
    entries: tuple[Entry, ...]
    mentions: dict[str, frozenset[str]]

    @cached_property
    def listed(self) -> Listing:
        return listing(self.entries)

    @cached_property
    def senses(self) -> tuple[Sense, ...]:
        """The most used senses, of the base form if the word is an inflected verb."""
        if not (net := self.sources.wordnet):
            return ()
        found = net.senses(self.key) or tuple(sense for base in net.base_forms(self.key) for sense in net.senses(base))
        return found[:_SENSES]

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
        return self.sources.vectors.get(self.key) if self.sources.vectors else None

    @cached_property
    def definition_vectors(self) -> Vectors:
        """Those of the words that define its main senses and name their broader kinds."""
        net, vectors = self.sources.wordnet, self.sources.vectors
        if not net or not vectors:
            return np.zeros((0, DIMENSIONS), np.float32)
        senses = {sense.id: sense for sense in (*self.senses[:2], *self.nouns[:1])}.values()
        kinds = [word_key(net.sense(id).name) for sense in senses for id in sense.broader]
        return vectors.stored([*kinds, *(key for sense in senses for key in content_keys(sense.definition))])

    @cached_property
    def meaning_vectors(self) -> Vectors | None:
        """What the pair network sees: the word's vector above its definition's, which helps most with rare words."""
        if self.vector is None:
            return None
        gist = self.definition_vectors.sum(axis=0) + self.vector
        return np.stack([self.vector, gist / np.linalg.norm(gist)])

    @cached_property
    def neighbours(self) -> dict[str, float]:
        """The closest other headwords, with their cosines."""
        if self.meaning_vectors is None or not self.sources.vectors:
            return {}
        nearest = self.sources.vectors.nearest(self.meaning_vectors.mean(axis=0), _NEIGHBOURS)
        return {key: cosine for key, cosine in nearest.items() if key != self.key and self._may_resemble(key)}

    def _may_resemble(self, key: str) -> bool:
        """The model places a rare word by its spelling, a felucca beside focaccia. WordNet knows a boat from a food."""
        if self.entries or not self.nouns or not self.sources.wordnet:
            return True
        theirs = {sense.category for sense in self.sources.wordnet.senses(key)[:_SENSES]}
        return not theirs or any(noun.category in theirs for noun in self.nouns)

    @cached_property
    def kinds(self) -> dict[str, int]:
        """The keys of its broader kinds in the lexicon, with their number of steps, up to three."""
        found = dict.fromkeys(self.listed["kind"], 1)
        if not self.entries and " " in self.key:
            found[self.key.split(" of ")[0].split()[-1]] = 1
        for steps in (2, 3):
            for kind in [kind for kind, at in found.items() if at == steps - 1]:
                for entry in self._senses_of_kind(kind):
                    found = dict.fromkeys(map(word_key, entry.kind), steps) | found
        found.pop(self.key, None)
        return found

    def _senses_of_kind(self, kind: str) -> tuple[Entry, ...]:
        """A kind with several senses is a dead end: a spaniel is a dog, but a crane need not be a bird."""
        entries = self.sources.lexicon.entries(kind)
        return entries if len(entries) == 1 else ()

    @property
    def is_known(self) -> bool:
        """Whether a dictionary has the word or, for a phrase, each of its words."""
        parts = self.key.split()
        if self.entries or self.mentions or self.senses:
            return True
        return len(parts) > 1 and all(part in FILLER or self.sources.word(part).is_known for part in parts)

    def mentioned(self, *fields: str) -> int:
        return sum(len(self.mentions.get(field, ())) for field in fields)


def listing(entries: Iterable[Entry]) -> Listing:
    found: Listing = {field: {} for field in FIELDS}
    for entry in entries:
        for field in FIELDS:
            found[field].update((word_key(term), term) for term in entry.terms(field))
    return found


@lru_cache(maxsize=16384)
def content_keys(text: str) -> tuple[str, ...]:
    """The keys of a text's words, but for those that only hold it together."""
    return tuple(key for key in word_key(text).split() if key not in FILLER)


def _if_available(source: Callable[[], T]) -> T | None:
    try:
        return source()
    except Unavailable as error:
        log.warning("%s The referee goes on without it.", error)
        return None
