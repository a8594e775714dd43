"""Labelled claims for training the clue weights: drawn from the lexicon and the Spaces, or read from data/claims."""

import dataclasses
import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from referee import paths
from referee.data_files import read_lines, split_record
from referee.judge.nebula.clues import strengths
from referee.judge.nebula.clues.border import border_clues, lateness
from referee.judge.nebula.clues.pairs import pair_clues
from referee.judge.nebula.themes import Theme, improvise, read_theme
from referee.judge.nebula.word_facts import Sources, WordFacts
from referee.judge.questions import Relation
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS
from referee.knowledge.spaces import Space, built_in_spaces
from referee.words.spelling import word_key
from tools.training import SEED

FAIR_BONDS: dict[Relation, tuple[str, ...]] = {
    "holds": FAIR_FIELDS,
    "opposite": ("opposite",),
    "scale": ("smaller", "bigger"),
}

# How many terms are drawn from each field of an entry. "whole" is the wrong way round, and "unrelated" is any word.
# A "pun" is a term of another sense.
_DRAWS: dict[Relation, dict[str, float]] = {
    "holds": {
        "inherited": 0.8,
        "kind": 0.7,
        "parts": 2.6,
        "made": 0.8,
        "defined": 1.9,
        "same": 0.5,
        "like": 1.1,
        "near": 2.0,
        "pun": 1.2,
    }
    | {"within": 0.9, "whole": 0.4, "unrelated": 0.6, "opposite": 0.1, "bigger": 0.2, "smaller": 0.1},
    "opposite": {"opposite": 3, "same": 0.5, "like": 0.35, "near": 0.3, "kind": 0.15, "parts": 0.1, "unrelated": 0.25},
    "scale": {"smaller": 2, "bigger": 2, "same": 0.3, "like": 0.4, "near": 0.2, "parts": 0.25, "within": 0.25}
    | {"unrelated": 0.15},
}
# A player's fair term is more often listed than their unfair one.
_TERM_HIDDEN = {True: 0.45, False: 0.7}
_ENTRY_HIDDEN = 0.3
_WRITTEN_TERM_HIDDEN = 0.4


@dataclass(frozen=True)
class Example:
    """Examples of one `group` are about one word or Space, and stay together in cross-validation."""

    group: str
    clues: dict[str, float]
    fair: bool


def written_lines(relation: Relation) -> list[tuple[str, dict[str, tuple[str, ...]]]]:
    files = sorted((paths.DATA / "claims").glob(f"{relation}*.txt"))
    return [split_record(line) for path in files for line in read_lines(path)]


def written_examples(sources: Sources, relation: Relation) -> Iterator[Example]:
    """Claims written without sight of the lexicon, which show how often it is silent or wrong.

    A model names much the same terms as it put in the lexicon, and people do not. So some of its terms are hidden.
    """
    chance = random.Random(SEED)
    for name, fields in written_lines(relation):
        theme = read_theme(sources, name) if relation == "fits" else None
        word = _as_meant(sources.word(name), fields["fair"]) if relation == "holds" else sources.word(name)
        for label, terms in fields.items():
            for term in map(sources.word, terms):
                is_hidden = relation == "holds" and chance.random() < _WRITTEN_TERM_HIDDEN
                pair = (_unlinked(word, term.key, True), _unlinked(term, word.key, True)) if is_hidden else (word, term)
                clues = border_clues(term, theme) if theme else pair_clues(*pair)
                yield Example(name, strengths(clues), label == "fair")


def _as_meant(word: WordFacts, fair: tuple[str, ...]) -> WordFacts:
    """The sense whose entry lists the most of a line's fair terms."""
    keys = set(map(word_key, fair))
    return max(word.meanings, key=lambda meaning: sum(len(keys & set(e.keys(*FAIR_FIELDS))) for e in meaning.entries))


def drawn_pairs(sources: Sources, relation: Relation, keys: list[str], chance: random.Random) -> Iterator[Example]:
    """Entries and terms are often hidden, so that the clue weights learn not to lean on a look-up."""
    words = list(map(sources.word, keys))
    if relation == "holds":
        words = [meaning for word in words for meaning in word.meanings if meaning.entries]
    for word in words:
        unlisted = _without_entry(word)
        for field, key in _draw(word, relation, keys, chance):
            fair = _is_fair(field, relation)
            term = sources.word(key)
            if chance.random() < _ENTRY_HIDDEN:
                pair = unlisted, _unlinked(term, word.key, chance.random() < 0.6)
            elif chance.random() < _TERM_HIDDEN[fair]:
                both_ways = chance.random() < 0.6
                pair = _unlinked(word, key, True, both_ways), _unlinked(term, word.key, both_ways)
            else:
                pair = word, term
            first, second = pair if relation == "holds" or chance.random() < 0.5 else pair[::-1]
            yield Example(word.key, strengths(pair_clues(first, second)), fair)


def _draw(word: WordFacts, relation: Relation, keys: list[str], chance: random.Random) -> Iterator[tuple[str, str]]:
    pools = {field: list(terms) for field, terms in word.listed.items()}
    pools["inherited"] = _plain_parts(word)
    fair = {key for field, pool in pools.items() if _is_fair(field, relation) for key in pool}
    pools["whole"] = sorted(word.mentions.get("parts", ()))
    pools["pun"] = [key for entry in word.other_entries for key in entry.keys("kind", "parts")]
    pools["unrelated"] = [chance.choice(keys)]
    for field, rate in _DRAWS[relation].items():
        pool = [key for key in pools[field] if key != word.key and (key in fair) == _is_fair(field, relation)]
        pool = [key for key in pool if word.sources.vectors and len(word.sources.vectors.stored([key]))]
        count = min(len(pool), int(rate + chance.random()))
        yield from ((field, key) for key in chance.sample(pool, count))


def _is_fair(field: str, relation: Relation) -> bool:
    return field in FAIR_BONDS[relation] or (field, relation) == ("inherited", "holds")


def _plain_parts(word: WordFacts) -> list[str]:
    """The parts of its closest kind that its own entry does not bother to name."""
    kinds = list(word.kind_entries)[:1]
    parts = [part for kind in kinds for part in kind.keys("parts") if kind.key not in word.sources.word(part).kinds]
    parts = [part for part in parts if part not in word.lacks]
    return [part for part in parts if not any(part in terms for terms in word.listed.values())]


def _without_entry(word: WordFacts) -> WordFacts:
    """As a rare word is: with no entry, and seldom named in others."""
    return _altered(word, entries=(), mentions={}, other_entries=())


def _unlinked(word: WordFacts, key: str, from_entries: bool, from_mentions: bool = True) -> WordFacts:
    """The word, as if its entries did not list the other, or the other's did not list it."""
    entries = word.entries
    if from_entries and any(key in terms for terms in word.listed.values()):
        entries = tuple(
            replace(entry, **{f: tuple(t for t in entry.terms(f) if word_key(t) != key) for f in FIELDS})
            for entry in entries
        )
    mentions = {field: keys - {key} if from_mentions and key in keys else keys for field, keys in word.mentions.items()}
    return _altered(word, entries=entries, mentions={field: keys for field, keys in mentions.items() if keys})


def _altered(word: WordFacts, **changes: Any) -> WordFacts:
    """A copy that keeps what was slow to look up and does not depend on the word's own entry."""
    altered = dataclasses.replace(word, **changes)
    for name in ("senses", "forms", "vector", "definition_vectors", "meaning_vectors", "neighbours"):
        vars(altered)[name] = getattr(word, name)
    return altered


def drawn_borders(sources: Sources, chance: random.Random) -> Iterator[Example]:
    """Each built-in Space is asked about as itself and, under another name, as if it were improvised."""
    spaces = built_in_spaces()
    headwords = [sources.look_up(key) for key in sources.lexicon.headword_keys()]
    everyday = [word for word in headwords if word.mentioned(*FIELDS) > 40 and not any(e.world for e in word.entries)]
    for space in spaces:
        others = [other for other in spaces if other is not space]
        themes = [read_theme(sources, space.name), improvise(sources, chance.choice(space.also), others)]
        for key, fair in _border_words(space, headwords, everyday, chance):
            word = sources.word(key)
            word = _without_entry(word) if chance.random() < _ENTRY_HIDDEN / 2 else word
            yield Example(space.name, _border_strengths(word, chance.choice(themes), chance), fair)


def _border_strengths(word: WordFacts, theme: Theme, chance: random.Random) -> dict[str, float]:
    clues = strengths(border_clues(word, theme))
    if chance.random() < 0.7:
        clues.pop("spaces.listed", None)
        clues.pop("spaces.stranger", None)
    return clues


def _border_words(
    space: Space, headwords: list[WordFacts], everyday: list[WordFacts], chance: random.Random
) -> Iterator[tuple[str, bool]]:
    def late(word: WordFacts) -> float:
        return min(lateness(entry.since, space.year) for entry in word.entries)

    yield from ((word, True) for word in chance.sample(space.at_home, 10))
    yield from ((word.key, True) for word in chance.sample(everyday, 10) if not late(word))
    yield from ((word, False) for word in space.strangers)
    yield from ((word.key, False) for word in chance.sample(headwords, 30) if late(word) > 0.8 and space.year > -20_000)
