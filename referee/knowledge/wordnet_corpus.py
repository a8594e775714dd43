"""Finding or fetching a copy of WordNet, and reading all of it through nltk."""

import io
import logging
import os
import re
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import Synset, WordNetCorpusReader

from referee import paths
from referee.errors import Unavailable
from referee.knowledge.progress import progress
from referee.knowledge.store import Rows
from referee.knowledge.wordnet_senses import Sense
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

log = logging.getLogger(__name__)

SYSTEM_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")

_SYNSETS = 117_659
_PARTS_OF_SPEECH = {"n": 0, "a": 1, "s": 1, "v": 2, "r": 3}
_OFFENSIVE_USAGES = {"ethnic_slur.n.01", "disparagement.n.01", "obscenity.n.02"}
_OFFENSIVE_DEFINITION = re.compile(
    r"ethnic slur|\b(offensive|derogatory|disparaging|pejorative|obscene|vulgar) (term|name|word|slang|reference)"
)

# WordNet's lexicographer files, in the order of their numbers.
_CATEGORIES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition "
    "noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object "
    "noun.person noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape "
    "noun.state noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition "
    "verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession "
    "verb.social verb.stative verb.weather adj.ppl"
)


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    """Reads a system's copy too, which lacks the `lexnames` file and nltk's maps between versions."""

    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} {name} 0\n" for number, name in enumerate(_CATEGORIES.split())))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        return None


def index_rows() -> Rows:
    """Each sense, the senses of each word, and the base forms of irregular verbs and adjectives."""
    reader = open_reader()
    synsets = list(progress(reader.all_synsets(), "Reading WordNet", _SYNSETS))
    kept = {_id(synset): synset for synset in synsets if not _is_offensive(synset)}
    for id, synset in progress(kept.items(), "Indexing WordNet", len(kept)):
        yield f"sense:{id}", _sense(synset, kept)
    yield from _senses_by_word(reader, kept).items()
    irregular = reader._exception_map["a"] | reader._exception_map["v"]
    yield from {f"bases:{word_key(form)}": bases for form, bases in irregular.items()}.items()


def open_reader() -> _Reader:
    root = find_copy() or _download()
    with warnings.catch_warnings(action="ignore"):  # nltk warns that other languages are missing.
        return _Reader(root, None)


def find_copy() -> Any:
    """Where a copy lies, as nltk points to it, or None."""
    if str(paths.cache()) not in nltk.data.path:
        nltk.data.path.append(str(paths.cache()))
    for name in ("corpora/wordnet/", "corpora/wordnet.zip/wordnet/"):
        try:
            return nltk.data.find(name)
        except LookupError:
            continue
    for folder in (os.environ.get("WNSEARCHDIR"), *SYSTEM_FOLDERS):
        if folder and (Path(folder) / "data.noun").is_file():
            nltk.data.path.append(folder)  # nltk reads nothing outside its data path.
            return nltk.data.FileSystemPathPointer(folder)
    return None


def _download() -> Any:
    if os.environ.get("REFEREE_OFFLINE"):
        raise Unavailable("WordNet is missing. Unset REFEREE_OFFLINE and run `referee setup`.")
    log.warning("Downloading WordNet (about 11 MB, once).")
    nltk.download("wordnet", download_dir=str(paths.cache()), quiet=True, print_error_to=io.StringIO())
    if root := find_copy():
        return root
    raise Unavailable(
        "WordNet could not be downloaded. Run `referee setup` when you are online, "
        "or after installing your system's copy (on Debian, wordnet-base)."
    )


def _id(synset: Synset) -> int:
    return int(synset.offset()) * 4 + _PARTS_OF_SPEECH[synset.pos()]


def _is_offensive(synset: Synset) -> bool:
    return bool(
        _OFFENSIVE_DEFINITION.search(synset.definition())
        or any(usage.name() in _OFFENSIVE_USAGES for usage in synset.usage_domains())
        or not _words(synset.lemmas())
    )


def _words(lemmas: list[Any]) -> tuple[str, ...]:
    names = dict.fromkeys(lemma.name().replace("_", " ") for lemma in lemmas)
    return tuple(name for name in names if not is_slur(name))


def _sense(synset: Synset, kept: dict[int, Synset]) -> Sense:
    def ids(related: list[Synset]) -> tuple[int, ...]:
        return tuple(sorted({_id(other) for other in related} & kept.keys()))

    lemmas = synset.lemmas()
    return Sense(
        id=_id(synset),
        words=_words(lemmas),
        definition=synset.definition(),
        category=synset.lexname(),
        broader=ids(synset.hypernyms() + synset.instance_hypernyms()),
        narrower=ids(synset.hyponyms()),
        parts=ids(synset.part_meronyms() + synset.substance_meronyms() + synset.member_meronyms()),
        wholes=ids(synset.part_holonyms() + synset.substance_holonyms() + synset.member_holonyms()),
        similar=ids(synset.similar_tos() + synset.also_sees() + synset.verb_groups()),
        opposites=ids([antonym.synset() for lemma in lemmas for antonym in lemma.antonyms()]),
        derived=_words(
            [form for lemma in lemmas for form in lemma.derivationally_related_forms() + lemma.pertainyms()]
        ),
    )


def _senses_by_word(reader: _Reader, kept: dict[int, Synset]) -> dict[str, list[int]]:
    """Each word's senses by their rank in its part of speech. Names and plural-only words follow ordinary ones."""
    ranked: dict[str, list[tuple[bool, int, int, int]]] = defaultdict(list)
    uses = _uses(reader)
    for id, synset in kept.items():
        for lemma in synset.lemmas():
            name = lemma.name()
            key = word_key(name)
            rank = reader._lemma_pos_offset_map[name.lower()][synset.pos().replace("s", "a")].index(synset.offset())
            unusual = name != name.lower() or (name.endswith(("s", "people")) and not key.endswith("s"))
            ranked[key].append((unusual, -uses.get(lemma.key(), 0), rank * 4 + id % 4, id))
    return {f"word:{key}": list(dict.fromkeys(id for *_, id in sorted(senses))) for key, senses in ranked.items()}


def _uses(reader: _Reader) -> dict[str, int]:
    """How often each sense was met in WordNet's tagged texts. nltk's `count` would search the file for each."""
    with reader.open("cntlist.rev") as file:
        return {key: int(count) for key, _, count in map(str.split, file)}
