"""Our own dictionary: what a word is made of and defined by, and what merely goes with it."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from referee import paths
from referee.data_files import read_lines
from referee.knowledge.lexicon_entries import FIELDS, Entry, Terms, broader_kinds, sense_named, split_sense
from referee.knowledge.lexicon_index import index_rows
from referee.knowledge.progress import named_if_slow
from referee.knowledge.store import CachedFile, Store, digest, sources
from referee.words.spelling import word_key


class Lexicon:
    """Our own dictionary. Look-ups take a word in any spelling. Iterating gives every entry."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.entries = lru_cache(maxsize=32768)(self._entries)
        self.mentions = lru_cache(maxsize=32768)(self._mentions)
        self.meant = lru_cache(maxsize=32768)(self._meant)
        self.kinds = lru_cache(maxsize=32768)(self._kinds)

    def _entries(self, word: str) -> tuple[Entry, ...]:
        """One entry for each sense of the word."""
        return self._store.get(f"entry:{word_key(word)}", tuple[Entry, ...]) or ()

    def _mentions(self, term: str) -> dict[str, Terms]:
        """For each field, the keys of the headwords that list the term there."""
        return self._store.get(f"mentions:{word_key(term)}", dict[str, Terms]) or {}

    def _kinds(self, entry: Entry) -> dict[Entry, int]:
        """The entries of its broader kinds, nearest first, each with its number of steps."""
        return broader_kinds(entry, self.entries)

    def _meant(self, entry: Entry, key: str) -> Entry | None:
        """The entry of a term in the sense in which `entry` lists it. None if that sense is unclear or has no entry.

        Where the line does not say, it is the sense that plainly has most to do with the entry.
        """
        senses = self.entries(key)
        if entry.sense_of(key) or len(senses) < 2:
            return sense_named(senses, entry.sense_of(key))
        company = set(entry.keys(*FIELDS))
        ties = [3 * (entry.key in keys) + len(company & keys) for keys in (set(own.keys(*FIELDS)) for own in senses)]
        most, next_most = sorted(ties, reverse=True)[:2]
        return senses[ties.index(most)] if most > next_most + 1 else None

    def named(self, name: str) -> Entry | None:
        """The entry with this `name`."""
        key, sense = split_sense(name)
        return sense_named(self.entries(key), sense)

    def narrower(self, name: str) -> Terms:
        """The names of the entries that are a kind of the named one, at any remove."""
        return self._narrower.get(name, ())

    def holders(self, term: str) -> dict[str, int]:
        """The names of the entries that list the term as fair, each with its place there, the best first."""
        return self._store.get(f"holders:{word_key(term)}", dict[str, int]) or {}

    def familiarity(self, name: str) -> float:
        """How many other entries use the named one."""
        return self._familiarity.get(name, 0)

    def headwords(self) -> Terms:
        """One spelling of each headword."""
        return self._store.get("headwords", tuple[str, ...]) or ()

    def headword_keys(self) -> Terms:
        return self._store.get("keys", tuple[str, ...]) or ()

    def __contains__(self, word: str) -> bool:
        return bool(self.entries(word))

    def __iter__(self) -> Iterator[Entry]:
        return (entry for word in self.headwords() for entry in self.entries(word))

    @cached_property
    def _narrower(self) -> dict[str, Terms]:
        return self._store.get("narrower", dict[str, Terms]) or {}

    @cached_property
    def _familiarity(self) -> dict[str, float]:
        return self._store.get("familiarity", dict[str, float]) or {}


@cache
def lexicon() -> Lexicon:
    """The lexicon, whose index is built first if need be: a few seconds, with no download."""
    return Lexicon(Store(index_file().ensure(_write_index)))


def _write_index(index: Path) -> None:
    with named_if_slow("Indexing the lexicon, once"):
        Store.write(index, index_rows(line for path in files() for line in read_lines(path)))


def files() -> list[Path]:
    return sorted((paths.DATA / "lexicon").glob("*.txt"))


@cache
def version() -> str:
    return digest([*sources("lexicon_entries", "lexicon_index"), *(path.read_bytes() for path in files())])


def index_file() -> CachedFile:
    return CachedFile("lexicon", version())
