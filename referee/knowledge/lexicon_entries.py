"""One line of the lexicon, and how it points to others. data/README.md says what each field means."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from referee.data_files import split_record
from referee.errors import RefereeError
from referee.words.slurs import is_slur
from referee.words.spelling import keys_of, word_key

FAIR_FIELDS = ("kind", "parts", "made", "defined")
UNFAIR_FIELDS = ("same", "like", "near", "within")
FIELDS = (*FAIR_FIELDS, *UNFAIR_FIELDS, "opposite", "smaller", "bigger")

Terms = tuple[str, ...]

_MOST_STEPS = 3  # Further up, kinds drift: a hot dog is a snack, a meal, an occasion.


class Entry(Struct, frozen=True, array_like=True, cache_hash=True, gc=False):
    """One sense of a headword. `term_senses` pairs a term's key with the sense that the line gives it in brackets."""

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
    best: Terms = ()
    arguable: Terms = ()
    lacks: Terms = ()
    since: int | None = None
    world: Terms = ()
    usage: Terms = ()
    term_senses: tuple[tuple[str, str], ...] = ()

    def terms(self, *fields: str) -> Terms:
        terms: Terms = ()
        for field in fields:
            terms += getattr(self, field)
        return terms

    def keys(self, *fields: str) -> Terms:
        return keys_of(self.terms(*fields))

    def sense_of(self, key: str) -> str:
        return next((sense for term, sense in self.term_senses if term == key), "")

    @property
    def key(self) -> str:
        return word_key(self.word)

    @property
    def name(self) -> str:
        """What tells it from every other entry: "bat (animal)"."""
        return sense_name(self.key, self.sense)

    @property
    def is_concrete(self) -> bool:
        return bool(self.parts or self.made)

    @property
    def is_technical(self) -> bool:
        return "technical" in self.usage


def sense_name(key: str, sense: str) -> str:
    return f"{key} ({sense})" if sense else key


def sense_named(entries: Sequence[Entry], sense: str) -> Entry | None:
    """The one of a word's entries that has this sense. A word's only entry need not be named."""
    if len(entries) == 1 and not sense:
        return entries[0]
    return next((entry for entry in entries if entry.sense == sense), None)


def broader_kinds(entry: Entry, entries: Callable[[str], Sequence[Entry]]) -> dict[Entry, int]:
    """The entries of its broader kinds, nearest first, each with its number of steps."""
    found = {entry: 0}
    for steps in range(1, _MOST_STEPS + 1):
        for narrower in [kind for kind, at in found.items() if at == steps - 1]:
            for key in narrower.keys("kind"):
                if kind := sense_named(entries(key), narrower.sense_of(key)):
                    found.setdefault(kind, steps)
    del found[entry]
    return found


def split_sense(text: str) -> tuple[str, str]:
    """The word and the sense of "bat (animal)"."""
    word, _, sense = text.removesuffix(")").partition(" (")
    return word, sense


def parse_entry(line: str) -> Entry:
    name, fields = split_record(line)
    word, sense = split_sense(name)
    try:
        since = int(fields.pop("since")[0]) if "since" in fields else None
        split = {field: [split_sense(term) for term in terms if not is_slur(term)] for field, terms in fields.items()}
        lists = {field: tuple(term for term, _ in terms) for field, terms in split.items()}
        senses = tuple((word_key(term), meant) for terms in split.values() for term, meant in terms if meant)
        return Entry(word, sense, since=since, term_senses=senses, **lists)
    except (IndexError, TypeError, ValueError) as error:
        raise RefereeError(
            f'The lexicon\'s entry for "{name}" is malformed. `python -m tools.check_data` says how.'
        ) from error
