"""The rows of our index of WordNet, read from its files. nltk's reader takes four times as long over all of them.

The files' formats are in WordNet's manual, under wndb and senseidx.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from referee.knowledge.progress import progress
from referee.knowledge.store import Rows
from referee.knowledge.wordnet_corpus import Corpus
from referee.knowledge.wordnet_senses import Ids, Sense, Words
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

_FILES = ("adj", "adv", "noun", "verb")
_PARTS_OF_SPEECH = {"n": 0, "a": 1, "s": 1, "v": 2, "r": 3}
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_OFFENSIVE_USAGES = ("ethnic_slur", "disparagement", "obscenity")
_OFFENSIVE_DEFINITION = re.compile(
    r"ethnic slur|\b(offensive|derogatory|disparaging|pejorative|obscene|vulgar) (term|name|word|slang|reference)"
)
_EXAMPLE = re.compile(r'".*?"')

# WordNet's lexicographer files, in the order of their numbers.
_CATEGORY_NAMES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition "
    "noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object "
    "noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape "
    "noun.state noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition "
    "verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession "
    "verb.social verb.stative verb.weather adj.ppl"
)
_CATEGORIES = _CATEGORY_NAMES.split()


class _Pointer(NamedTuple):
    """`source` and `target` count the words of the two synsets from 1, and are 0 if it joins the synsets as wholes."""

    source: int
    id: int
    target: int


class _Synset(NamedTuple):
    category: int
    part_of_speech: str
    names: list[str]
    name_ids: list[str]
    pointers: dict[str, list[_Pointer]]
    definition: str

    def linked(self, *symbols: str, by_word: bool = False) -> list[_Pointer]:
        return [one for symbol in symbols for one in self.pointers.get(symbol, ()) if bool(one.source) == by_word]


def index_rows(corpus: Corpus) -> Rows:
    """Each sense, the senses of each word, and the base forms of irregular verbs and adjectives."""
    lines = [line for name in _FILES for line in _lines(corpus, f"data.{name}")]
    synsets = dict(map(_read_synset, progress(lines, "Reading WordNet", len(lines))))
    kept = {id: synset for id, synset in synsets.items() if not _is_offensive(synset, synsets)}
    for id in progress(kept, "Indexing WordNet", len(kept)):
        yield f"sense:{id}", _sense(id, synsets, kept)
    yield from _senses_by_word(corpus, synsets, kept).items()
    irregular = {
        form: bases for name in ("adj", "verb") for form, *bases in map(str.split, _lines(corpus, f"{name}.exc"))
    }
    yield from {f"bases:{word_key(form)}": bases for form, bases in irregular.items()}.items()


def _lines(corpus: Corpus, name: str) -> Iterator[str]:
    """The lines of the licence start with a space."""
    return (line for line in (corpus / name).read_text(encoding="utf-8").splitlines() if line[:1].strip())


def _id(offset: str, part_of_speech: str) -> int:
    return int(offset) * 4 + _PARTS_OF_SPEECH[part_of_speech]


def _read_synset(line: str) -> tuple[int, _Synset]:
    head, _, gloss = line.partition("|")
    offset, category, part_of_speech, count, *rest = head.split()
    end = 2 * int(count, 16)
    pointers: dict[str, list[_Pointer]] = {}
    for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4):
        source, target = divmod(int(rest[at + 3], 16), 256)
        pointers.setdefault(rest[at], []).append(_Pointer(source, _id(rest[at + 1], rest[at + 2]), target))
    names = [name.partition("(")[0] for name in rest[:end:2]]
    definition = _EXAMPLE.sub("", gloss).strip("; ")
    return _id(offset, part_of_speech), _Synset(
        int(category), part_of_speech, names, rest[1:end:2], pointers, definition
    )


def _is_offensive(synset: _Synset, synsets: Mapping[int, _Synset]) -> bool:
    return bool(
        _OFFENSIVE_DEFINITION.search(synset.definition)
        or any(synsets[usage.id].names[0] in _OFFENSIVE_USAGES for usage in synset.linked(";u"))
        or not _words(synset.names)
    )


def _words(names: list[str]) -> Words:
    return tuple(name for name in dict.fromkeys(name.replace("_", " ") for name in names) if not is_slur(name))


def _sense(id: int, synsets: Mapping[int, _Synset], kept: Mapping[int, _Synset]) -> Sense:
    synset = synsets[id]

    def ids(*symbols: str, by_word: bool = False) -> Ids:
        linked = synset.linked(*symbols, by_word=by_word)
        return tuple(sorted({one.id for one in linked if one.id in kept})) if linked else ()

    derived = sorted(synset.linked("+", "\\", by_word=True), key=lambda pointer: pointer.source)
    return Sense(
        id=id,
        words=_words(synset.names),
        definition=synset.definition,
        category=_CATEGORIES[synset.category],
        broader=ids("@", "@i"),
        narrower=ids("~"),
        parts=ids("%p", "%s", "%m"),
        wholes=ids("#p", "#s", "#m"),
        similar=ids("&", "^", "$"),
        opposites=ids("!", by_word=True),
        derived=_words([synsets[pointer.id].names[pointer.target - 1] for pointer in derived]),
    )


def _senses_by_word(
    corpus: Corpus, synsets: Mapping[int, _Synset], kept: Mapping[int, _Synset]
) -> dict[str, list[int]]:
    """Each word's senses by their use, then by their rank. Names and plural-only words follow ordinary ones."""
    uses = {key: int(count) for key, _, count in map(str.split, _lines(corpus, "cntlist.rev"))}
    ranks = {}
    for fields in (line.split() for name in _FILES for line in _lines(corpus, f"index.{name}")):
        for rank, offset in enumerate(fields[-int(fields[2]) :]):
            ranks[fields[0], _id(offset, fields[1])] = rank
    ranked: dict[str, list[tuple[bool, int, int, int]]] = defaultdict(list)
    for id, synset in kept.items():
        head = synsets[synset.linked("&")[0].id] if synset.part_of_speech == "s" else None
        ending = f"{head.names[0].lower()}:{int(head.name_ids[0], 16):02}" if head else ":"
        for name, name_id in zip(synset.names, synset.name_ids, strict=True):
            key, lower = word_key(name), name.lower()
            sense_key = (
                f"{lower}%{_KEY_TYPES[synset.part_of_speech]}:{synset.category:02}:{int(name_id, 16):02}:{ending}"
            )
            unusual = name != lower or (name.endswith(("s", "people")) and not key.endswith("s"))
            ranked[key].append((unusual, -uses.get(sense_key, 0), ranks[lower, id] * 4 + id % 4, id))
    return {f"word:{key}": list(dict.fromkeys(id for *_, id in sorted(senses))) for key, senses in ranked.items()}
