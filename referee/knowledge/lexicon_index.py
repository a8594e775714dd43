"""The rows of the lexicon's index, which `Lexicon` reads."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS, Entry, broader_kinds, parse_entry
from referee.knowledge.store import Rows
from referee.words.slurs import is_slur

Senses = Mapping[str, Sequence[Entry]]


def index_rows(lines: Iterable[str]) -> Rows:
    senses: dict[str, list[Entry]] = defaultdict(list)
    for entry in map(parse_entry, lines):
        if not is_slur(entry.word):
            senses[entry.key].append(entry)
    mentions = _mentions(senses)
    yield "headwords", [min((entry.word for entry in senses[key]), key=len) for key in sorted(senses)]
    yield "keys", sorted(senses)
    yield "narrower", _narrower(senses)
    yield "familiarity", _familiarity(senses, mentions)
    yield from ((f"entry:{key}", entries) for key, entries in senses.items())
    yield from ((f"mentions:{key}", fields) for key, fields in mentions.items())
    yield from ((f"holders:{key}", holders) for key, holders in _holders(senses).items())


def _mentions(senses: Senses) -> dict[str, dict[str, list[str]]]:
    mentions: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for key, entries in senses.items():
        for field in FIELDS:
            for term in dict.fromkeys(term for entry in entries for term in entry.keys(field)):
                mentions[term][field].append(key)
    return mentions


def _holders(senses: Senses) -> dict[str, dict[str, int]]:
    holders: dict[str, dict[str, int]] = defaultdict(dict)
    for entry in _all(senses):
        name = entry.name
        for field in ("best", *FAIR_FIELDS):
            for place, term in enumerate(entry.keys(field), 0 if field == "best" else len(entry.best)):
                holders[term].setdefault(name, place)
    return holders


def _narrower(senses: Senses) -> dict[str, list[str]]:
    narrower = defaultdict(list)
    for entry in _all(senses):
        for kind in broader_kinds(entry, lambda key: senses.get(key, ())):
            narrower[kind.name].append(entry.name)
    return narrower


def _familiarity(senses: Senses, mentions: Mapping[str, Mapping[str, Sequence[str]]]) -> dict[str, float]:
    """A homonym's mentions are shared out by how often the words in each entry return the mention."""
    named = Counter(pair for entry in _all(senses) for pair in entry.term_senses)
    familiarity = {}
    for key, entries in senses.items():
        users = {user for headwords in mentions.get(key, {}).values() for user in headwords}
        claims = [1 + named[key, entry.sense] + len(users.intersection(entry.keys(*FIELDS))) for entry in entries]
        for entry, claim in zip(entries, claims, strict=True):
            familiarity[entry.name] = round(len(users) * claim / sum(claims), 1)
    return familiarity


def _all(senses: Senses) -> Iterable[Entry]:
    return (entry for entries in senses.values() for entry in entries)
