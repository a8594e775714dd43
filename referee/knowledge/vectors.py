"""Embeddings of words, stored for those we know, so that most rulings need no model."""

import logging
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from referee import paths
from referee.errors import Unavailable
from referee.knowledge import embeddings, lexicon
from referee.knowledge.embeddings import Vectors
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS
from referee.knowledge.progress import progress
from referee.knowledge.spaces import built_in_spaces, space_files
from referee.knowledge.store import CachedFile, digest, sources
from referee.words.spelling import word_key

log = logging.getLogger(__name__)

Packed = NDArray[np.int8]

SHIPPED = paths.DATA / "weights" / "words.index"  # Made with `embeddings.MODEL`, by tools/embed_words.py.

# The cap keeps the build within its time. Any other word is embedded when it is first met.
_MOST_WORDS = 16_000
_BATCH = 256


class _Index(msgspec.Struct):
    """One row of bytes for each key. The lexicon's headwords come first."""

    keys: list[str]
    headwords: int
    rows: bytes

    def packed(self) -> Packed:
        return np.frombuffer(self.rows, np.int8).reshape(len(self.keys), -1)


class WordVectors:
    def __init__(self, path: Path) -> None:
        index = _read(path)
        self.stored_keys = index.keys
        self.headword_keys = index.keys[: index.headwords]
        self._packed = index.packed()
        self._rows = {key: row for row, key in enumerate(index.keys)}
        self._met: dict[str, Packed] = {}
        self._model_missing = False

    def get(self, text: str) -> Vectors | None:
        """The text's vector, or None if it is not stored and the model cannot be had."""
        self.learn([text])
        key = word_key(text)
        packed = self._packed[self._rows[key]] if key in self._rows else self._met.get(key)
        return None if packed is None else _unpack(packed)

    def stored(self, keys: Iterable[str]) -> Vectors:
        """The vectors of those keys that are stored. Never loads the model."""
        return _unpack(self._packed[[self._rows[key] for key in keys if key in self._rows]])

    def learn(self, texts: Iterable[str]) -> None:
        """Embeds in one pass whichever of the texts are new. Their keys are embedded, so spelling cannot matter."""
        new = [key for key in dict.fromkeys(map(word_key, texts)) if key not in self._rows and key not in self._met]
        if not new or self._model_missing:
            return
        try:
            self._met.update(zip(new, _embed(new), strict=True))
        except Unavailable as error:
            self._model_missing = True
            log.warning("%s Until then, rare words are judged without it.", error)

    def likeness(self, vector: Vectors) -> Vectors:
        """The vector's cosine with each of `headword_keys`."""
        return self._headwords @ vector

    def nearest(self, vector: Vectors, count: int) -> dict[str, float]:
        """The keys of the closest headwords with their cosines, closest first."""
        likeness = self.likeness(vector)
        rows = np.argpartition(-likeness, min(count, len(likeness) - 1))[:count]
        return {self.headword_keys[row]: float(likeness[row]) for row in rows[np.argsort(-likeness[rows])]}

    @cached_property
    def _headwords(self) -> Vectors:
        return _unpack(self._packed[: len(self.headword_keys)])


@cache
def word_vectors() -> WordVectors:
    """The stored vectors, which are first computed if need be. Raises Unavailable."""
    return WordVectors(index_file().ensure(_write_index))


def index_file() -> CachedFile:
    """The name holds what shapes a vector, so builds that share it differ only in their choice of words."""
    recipe = digest([embeddings.MODEL.name.encode()])
    inputs = [lexicon.version().encode(), *(path.read_bytes() for path in space_files()), *sources("vectors")]
    return CachedFile(f"vectors-{recipe}", digest(inputs))


def _write_index(path: Path) -> None:
    """An edit to the lexicon costs only its new words, since the shipped vectors and the last build give the rest."""
    known: dict[str, Packed] = {}
    for last in map(_read, [SHIPPED, *index_file().builds()[:1]]):
        known.update(zip(last.keys, last.packed(), strict=True))
    keys = _vocabulary()
    if new := embeddings.shortest_first([key for key in keys if key not in known]):
        batches = [new[start : start + _BATCH] for start in range(0, len(new), _BATCH)]
        for batch in progress(batches, "Embedding words", len(batches)):
            known.update(zip(batch, _embed(batch), strict=True))
    rows = b"".join(known[key].tobytes() for key in keys)
    path.write_bytes(msgspec.msgpack.encode(_Index(keys, len(lexicon.lexicon().headwords()), rows)))


def _vocabulary() -> list[str]:
    """Headwords, the names of Spaces, and then the terms that entries use most, a fair use counting double."""
    words = lexicon.lexicon()
    fields = (*FAIR_FIELDS, *FIELDS)
    uses = Counter(word_key(term) for entry in words for term in entry.terms(*fields))
    names = [*words.headwords(), *(name for space in built_in_spaces() for name in (space.name, *space.also))]
    needed = dict.fromkeys(map(word_key, names))
    keys = needed | dict.fromkeys(key for key, count in uses.most_common() if count > 1)
    return list(keys)[: max(_MOST_WORDS, len(needed))]


def _read(path: Path) -> _Index:
    return msgspec.msgpack.decode(path.read_bytes(), type=_Index)


def _embed(keys: list[str]) -> Packed:
    """A byte for each dimension is exact enough, and a quarter of the size."""
    vectors = embeddings.encode(keys)
    packed: Packed = np.round(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    return packed


def _unpack(packed: Packed) -> Vectors:
    vectors = packed.astype(np.float32)
    vectors /= np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors
