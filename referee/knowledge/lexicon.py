"""Our own dictionary: what a word is made of and defined by, and what merely goes with it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from referee import paths
from referee.data_files import read_lines, split_record
from referee.errors import RefereeError
from referee.knowledge.store import CachedFile, Rows, Store, digest, sources
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

FAIR_FIELDS = ("kind", "parts", "made", "defined")
UNFAIR_FIELDS = ("same", "like", "near", "within")
FIELDS = (*FAIR_FIELDS, *UNFAIR_FIELDS, "opposite", "smaller", "bigger")

Terms = tuple[str, ...]


class Entry(Struct, frozen=True, array_like=True):
    """One sense of a headword. data/README.md says what each field means."""

    word: str
    sense: str = ""
    kind: Terms = ()
    parts: Terms = ()
    made: Terms = ()
    defined: Terms = ()
    same: Terms = ()
    like: Terms = ()
    near: Terms = ()
    within: Terms = ()
    opposite: Terms = ()
    smaller: Terms = ()
    bigger: Terms = ()
    since: int | None = None
    world: Terms = ()

    def terms(self, *fields: str) -> Terms:
        return tuple(term for field in fields for term in getattr(self, field))

    @property
    def is_concrete(self) -> bool:
        return bool(self.parts or self.made)


class Lexicon:
    """Our own dictionary. Look-ups take a word in any spelling. Iterating gives every entry."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.entries = lru_cache(maxsize=32768)(self._entries)
        self.mentions = lru_cache(maxsize=32768)(self._mentions)

    def _entries(self, word: str) -> tuple[Entry, ...]:
        """One entry for each sense of the word."""
        return self._store.get(f"entry:{word_key(word)}", tuple[Entry, ...]) or ()

    def _mentions(self, term: str) -> dict[str, Terms]:
        """For each field, the keys of the headwords that list the term there."""
        return self._store.get(f"mentions:{word_key(term)}", dict[str, Terms]) or {}

    def headwords(self) -> Terms:
        """One spelling of each headword."""
        return self._store.get("headwords", tuple[str, ...]) or ()

    def __contains__(self, word: str) -> bool:
        return bool(self.entries(word))

    def __iter__(self) -> Iterator[Entry]:
        return (entry for word in self.headwords() for entry in self.entries(word))


@cache
def lexicon() -> Lexicon:
    """The lexicon, whose index is built first if need be: a few seconds, with no download."""
    lines = (line for path in files() for line in read_lines(path))
    return Lexicon(Store(index_file().ensure(lambda path: Store.write(path, index_rows(lines)))))


def files() -> list[Path]:
    return sorted((paths.DATA / "lexicon").glob("*.txt"))


@cache
def version() -> str:
    return digest([*sources("lexicon"), *(path.read_bytes() for path in files())])


def index_file() -> CachedFile:
    return CachedFile("lexicon", version())


def parse_entry(line: str) -> Entry:
    name, fields = split_record(line)
    word, _, sense = name.removesuffix(")").partition(" (")
    try:
        since = int(fields.pop("since")[0]) if "since" in fields else None
        lists = {field: tuple(term for term in terms if not is_slur(term)) for field, terms in fields.items()}
        return Entry(word, sense, since=since, **lists)
    except (IndexError, TypeError, ValueError) as error:
        raise RefereeError(
            f'The lexicon\'s entry for "{name}" is malformed. `python -m tools.check_data` says how.'
        ) from error


def index_rows(lines: Iterable[str]) -> Rows:
    senses: dict[str, list[Entry]] = defaultdict(list)
    mentions: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for entry in map(parse_entry, lines):
        if not is_slur(entry.word):
            senses[word_key(entry.word)].append(entry)
    for key, entries in senses.items():
        for field in FIELDS:
            for term in dict.fromkeys(word_key(term) for entry in entries for term in entry.terms(field)):
                mentions[term][field].append(key)
    yield "headwords", [min((entry.word for entry in senses[key]), key=len) for key in sorted(senses)]
    yield from ((f"entry:{key}", entries) for key, entries in senses.items())
    yield from ((f"mentions:{key}", fields) for key, fields in mentions.items())
