"""Our small trained networks, run with NumPy alone. `python -m tools.train_judge` makes their weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee import paths
from referee.knowledge.embeddings import Vectors
from referee.knowledge.lexicon_entries import FIELDS

WEIGHTS = paths.DATA / "weights"

# What one word can be to another: a field of its entry, a word that it is a fair term of, a narrower kind, or nothing.
BONDS = (*FIELDS, "whole", "narrower", "unrelated")

Arrays = Mapping[str, NDArray[Any]]


class ReadWord(NamedTuple):
    """What the pair network makes of one word, for either place in a pair."""

    vector: Vectors
    as_word: Vectors
    as_term: Vectors


@dataclass(frozen=True)
class PairNetwork:
    """Guesses the bond between two words from their embeddings and those of their definitions."""

    arrays: Arrays

    def read(self, vectors: Vectors) -> ReadWord:
        """`vectors` are a word's vector above its definition's."""
        both = np.concatenate([_layer(self.arrays, "word", vectors[0]), _layer(self.arrays, "definition", vectors[1])])
        return ReadWord(vectors[0], _layer(self.arrays, "left", both), _layer(self.arrays, "right", both))

    def bonds(self, word: ReadWord, term: ReadWord) -> dict[str, float]:
        """The chance that `term` is each of BONDS to `word`."""
        left, right = word.as_word, term.as_term
        joined = np.concatenate([left, right, left * right, [word.vector @ term.vector]], dtype=np.float32)
        scores = _layer(self.arrays, "out", np.maximum(_layer(self.arrays, "hidden", joined), 0))
        odds = np.exp(scores - scores.max())
        return dict(zip(BONDS, (odds / odds.sum()).tolist(), strict=True))


class ClueWeights:
    """Weighs named clues into the chance that a claim is true. A clue that it was not trained on weighs nothing."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._columns = {name.decode(): column for column, name in enumerate(arrays["clues"])}

    def weigh(self, strengths: Mapping[str, float]) -> float:
        row = np.zeros(len(self._columns), np.float32)
        for name in strengths.keys() & self._columns.keys():
            row[self._columns[name]] = strengths[name]
        score = _layer(self._arrays, "out", np.maximum(_layer(self._arrays, "hidden", row), 0))
        return float(1 + np.tanh(score[0] / 2)) / 2


@cache
def pair_network() -> PairNetwork:
    return PairNetwork(load(WEIGHTS / "pairs.npz"))


@cache
def clue_weights(relation: str) -> ClueWeights:
    return ClueWeights(load(WEIGHTS / f"{relation}.npz"))


def load(path: Path) -> Arrays:
    with np.load(path) as file:
        return {name: array.astype(np.float32) if array.dtype == np.float16 else array for name, array in file.items()}


def _layer(arrays: Arrays, name: str, inputs: Vectors) -> Vectors:
    outputs: Vectors = arrays[f"{name}.weight"] @ inputs + arrays[f"{name}.bias"]
    return outputs
