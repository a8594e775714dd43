"""Embeddings of words. Those of the lexicon ship with the program, so that most rulings need no model."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import msgspec
import numpy as np
from numpy.typing import NDArray

from referee import paths
from referee.errors import StillDownloading, Unavailable
from referee.knowledge import embeddings
from referee.knowledge.embeddings import DIMENSIONS, Vectors
from referee.knowledge.lexicon import lexicon
from referee.knowledge.word_model import run_word_model
from referee.words.spelling import word_key

log = logging.getLogger(__name__)

SHIPPED = paths.DATA / "weights" / "words.index"  # Made with `embeddings.MODEL`, by tools/embed_words.py.
_SHORTLIST = 10  # For each neighbour that is wanted. It misses fewer than one in a hundred.


class Shipped(msgspec.Struct):
    """One row of bytes for each key: a byte for each dimension is exact enough, and a quarter of the size.

    `directions` are those in which the rows differ most, as 16-bit floats.
    """

    keys: list[str]
    rows: bytes
    directions: bytes

    def packed(self) -> NDArray[np.int8]:
        return np.frombuffer(self.rows, np.int8).reshape(len(self.keys), DIMENSIONS)


class WordVectors:
    """The stored vectors are the shipped ones, and those of any headword that the lexicon has gained since."""

    def __init__(self, shipped: Shipped, headword_keys: Sequence[str]) -> None:
        self._met: dict[str, Vectors] = {}
        self._model_failed = False
        self._rows: dict[str, int] = {}
        rows = {key: row for row, key in enumerate(shipped.keys)}
        self.learn(key for key in headword_keys if key not in rows)
        kept = [key for key in headword_keys if key in rows]
        self.headword_keys = [*self._met, *kept]
        self.stored_keys = list(dict.fromkeys([*self.headword_keys, *shipped.keys]))
        self._rows = {key: row for row, key in enumerate(self.stored_keys)}
        self._vectors = np.empty((len(self._rows), DIMENSIONS), np.float32)
        for row, vector in enumerate(self._met.values()):
            self._vectors[row] = vector
        self._vectors[len(self._met) :] = shipped.packed()[[rows[key] for key in self.stored_keys[len(self._met) :]]]
        self._vectors /= np.sqrt(np.einsum("ij,ij->i", self._vectors, self._vectors))[:, None]
        self._directions = np.frombuffer(shipped.directions, np.float16).astype(np.float32).reshape(-1, DIMENSIONS)

    def get(self, text: str) -> Vectors | None:
        """The text's vector, or None if it is not stored and the model is not at hand."""
        self.learn([text])
        key = word_key(text)
        return self._vectors[self._rows[key]] if key in self._rows else self._met.get(key)

    def __contains__(self, key: str) -> bool:
        """Whether its vector is stored."""
        return key in self._rows

    def stored(self, keys: Iterable[str]) -> Vectors:
        """The vectors of those keys that are stored. Never loads the model."""
        return self._vectors[[self._rows[key] for key in keys if key in self._rows]]

    def blend(self, keys: Iterable[str]) -> Vectors | None:
        """The direction that the stored vectors of some words share."""
        if not len(vectors := self.stored(keys)):
            return None
        total: Vectors = vectors.sum(axis=0)
        return total / np.linalg.norm(total)

    def learn(self, texts: Iterable[str], fetch: bool = False) -> None:
        """Embeds the texts that are new, if the model is on the disk or is to be fetched for them.

        Their keys are embedded, so that spelling cannot matter.
        """
        new = [key for key in dict.fromkeys(map(word_key, texts)) if key not in self._rows and key not in self._met]
        self._met |= {key: vector for key in new if (vector := embeddings.remembered(key)) is not None}
        new = [key for key in new if key not in self._met]
        if not new or self._model_failed or not (fetch or embeddings.MODEL.on_disk()):
            return
        try:
            self._met.update(zip(new, embeddings.encode_with(run_word_model, new), strict=True))
        except StillDownloading:
            pass
        except Unavailable as error:
            self._model_failed = True
            log.warning("%s Until then, rare words are judged without it.", error)

    def likeness(self, vector: Vectors) -> Vectors:
        """The vector's cosine with each of `headword_keys`."""
        return self._vectors[: len(self.headword_keys)] @ vector

    def nearest(self, vector: Vectors, count: int) -> dict[str, float]:
        """The keys of the closest headwords with their cosines, closest first."""
        rows = np.argpartition(self._outlines @ -(self._directions @ vector), _SHORTLIST * count)[: _SHORTLIST * count]
        likeness = self._vectors[rows] @ vector
        return {self.headword_keys[rows[at]]: float(likeness[at]) for at in np.argsort(-likeness)[:count]}

    @cached_property
    def _outlines(self) -> Vectors:
        """The headwords in the main directions alone, which is enough to draw up a shortlist."""
        return self._vectors[: len(self.headword_keys)] @ self._directions.T


@cache
def word_vectors() -> WordVectors:
    """Raises Unavailable."""
    return WordVectors(read_shipped(), lexicon().headword_keys())


def read_shipped() -> Shipped:
    """Raises Unavailable."""
    try:
        return msgspec.msgpack.decode(SHIPPED.read_bytes(), type=Shipped)
    except (OSError, msgspec.DecodeError) as error:
        raise Unavailable(f"The word vectors in {SHIPPED} cannot be read. Install referee again.") from error
