"""WordNet, read from our own index of it, because nltk takes seconds to answer its first question."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from referee.errors import Unavailable
from referee.knowledge.store import CachedFile, Store, digest, sources
from referee.knowledge.wordnet_senses import Ids, Sense, Words
from referee.words.spelling import word_key


class WordNet:
    """The senses of words. Look-ups take a word in any spelling. Offensive senses are not in the index at all."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.sense = lru_cache(maxsize=65536)(self._sense)
        self.ancestors = lru_cache(maxsize=8192)(self._ancestors)
        self.senses = lru_cache(maxsize=32768)(self._senses)

    def _sense(self, id: int) -> Sense:
        sense = self._store.get(f"sense:{id}", Sense)
        if sense is None:
            raise KeyError(id)
        return sense

    def _senses(self, word: str) -> tuple[Sense, ...]:
        """The word's senses in every part of speech, the most used first."""
        key = word_key(word)
        found = (self._store.get(f"word:{spelling}", Ids) for spelling in dict.fromkeys((key, key.replace(" ", ""))))
        return tuple(map(self.sense, next(filter(None, found), ())))

    def base_forms(self, word: str) -> Words:
        """The dictionary forms of an inflected verb or adjective: "ran" gives "run", and "burning" gives "burn"."""
        key = word_key(word)
        irregular = self._store.get(f"bases:{key}", tuple[str, ...])
        return irregular or tuple(base for base in _regular_bases(key) if self._is_verb(base))[:1]

    def synonyms(self, word: str, senses: int = 2) -> Words:
        """Other words for the word's first few senses."""
        return self._others(word, (sense.words for sense in self.senses(word)[:senses]))

    def hyponyms(self, word: str, senses: int = 2, depth: int = 2) -> Words:
        """Narrower kinds: "dog" gives "poodle"."""
        level = self.senses(word)[:senses]
        found: list[Sense] = []
        for _ in range(depth):
            level = tuple(self.sense(id) for sense in level for id in sense.narrower)
            found += level
        return self._others(word, (sense.words for sense in found))

    def derived_forms(self, word: str, senses: int = 3) -> Words:
        """Words of the same root in other parts of speech: "rain" gives "rainy"."""
        return self._others(word, (sense.derived for sense in self.senses(word)[:senses]))

    def _ancestors(self, sense: Sense) -> list[tuple[Sense, int]]:
        """The sense and all its broader kinds, nearest first, each with its number of steps."""
        found = [(sense, 0)]
        seen = {sense.id}
        for ancestor, steps in found:
            fresh = [id for id in ancestor.broader if id not in seen]
            seen.update(fresh)
            found += [(self.sense(id), steps + 1) for id in fresh]
        return found

    def __contains__(self, word: str) -> bool:
        return bool(self.senses(word) or self.base_forms(word))

    def _is_verb(self, word: str) -> bool:
        return any(sense.category.startswith("verb") for sense in self.senses(word))

    @staticmethod
    def _others(word: str, groups: Iterable[Words]) -> Words:
        return tuple(dict.fromkeys(other for group in groups for other in group if word_key(other) != word_key(word)))


@cache
def wordnet() -> WordNet:
    """WordNet, which is first found or fetched, and indexed, if need be. Raises Unavailable."""
    return WordNet(Store(index_file().ensure(_write_index)))


def index_file() -> CachedFile:
    return CachedFile("wordnet", digest(sources("wordnet_index", "wordnet_senses")))


def _write_index(path: Path) -> None:
    from referee.knowledge.wordnet_corpus import corpus
    from referee.knowledge.wordnet_index import index_rows

    folder = corpus()
    try:
        Store.write(path, index_rows(folder))
    except (OSError, LookupError, ValueError) as error:
        raise Unavailable(f"The WordNet in {folder} is damaged. Install it again, and run `referee setup`.") from error


def _regular_bases(word: str) -> Words:
    stem = word.removesuffix("ing") if word.endswith("ing") else word.removesuffix("ed")
    return (stem + "e", stem) if stem != word and len(stem) > 1 else ()
