"""Which of a word's senses in WordNet is which of its entries in the lexicon."""

from typing import NamedTuple

import numpy as np

from referee.judge.nebula.definitions import content_keys
from referee.knowledge.embeddings import Vectors
from referee.knowledge.lexicon import Lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS, Entry
from referee.knowledge.vectors import WordVectors
from referee.knowledge.wordnet import WordNet
from referee.knowledge.wordnet_senses import Sense
from referee.words.spelling import word_key

_SENSES = 12
_NEAR_KIND = 4
# A sense belongs to an entry if they have this much in common, and this share of what the entry's best sense has.
_LEAST = 1.5
_SHARE_OF_BEST = 0.5
_USUAL_COSINE = 0.65


class _Gist(NamedTuple):
    """The keys of a sense's broader kinds and of the words that tell of it, and the direction of their vectors."""

    kinds: set[str]
    words: set[str]
    direction: Vectors | None


def match_senses(lexicon: Lexicon, net: WordNet | None, vectors: WordVectors | None, key: str) -> dict[int, Entry]:
    """The entry of each sense that has one, by the sense's id, the surest first."""
    entries = lexicon.entries(key)
    if not net or not entries or not (senses := net.senses(key)[:_SENSES]):
        return {}
    if len(entries) == len(senses) == 1:
        return {senses[0].id: entries[0]}
    ours, theirs = (
        [_of_entry(lexicon, vectors, entry) for entry in entries],
        [_of_sense(net, vectors, key, sense) for sense in senses],
    )
    common = np.array([[_in_common(own, other) for own in ours] for other in theirs])
    common[0] += 0.5  # The most used sense is the likeliest to have an entry.
    enough = np.maximum(_LEAST, _SHARE_OF_BEST * common.max(axis=0))
    best, scores = common.argmax(axis=1), common.max(axis=1)
    return {senses[at].id: entries[best[at]] for at in np.argsort(-scores) if scores[at] >= enough[best[at]]}


def _of_entry(lexicon: Lexicon, vectors: WordVectors | None, entry: Entry) -> _Gist:
    kinds = {*entry.keys("kind", "same"), *(kind.key for kind in lexicon.kinds(entry))} - {entry.key}
    return _Gist(kinds, set(entry.keys(*FIELDS)), vectors.blend(entry.keys(*FAIR_FIELDS, "same")) if vectors else None)


def _of_sense(net: WordNet, vectors: WordVectors | None, key: str, sense: Sense) -> _Gist:
    above = {word_key(name) for kind, steps in net.ancestors(sense) if steps <= _NEAR_KIND for name in kind.words[:3]}
    linked = (word_key(net.sense(id).name) for id in (*sense.parts, *sense.broader))
    words = {*content_keys(sense.definition), *linked} - {key}
    return _Gist(above, words, vectors.blend(sorted(words)) if vectors else None)


def _in_common(one: _Gist, other: _Gist) -> float:
    """About the number of words that the two share, where a broader kind counts double."""
    shared = min(4, 2 * len(one.kinds & other.kinds)) + len(one.words & other.words)
    if one.direction is None or other.direction is None:
        return shared
    return shared + 10 * (float(one.direction @ other.direction) - _USUAL_COSINE)
