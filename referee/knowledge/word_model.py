"""The embedding model on NumPy alone, for a word or the name of a Space.

sentence-transformers takes ten seconds to load, which a ruling cannot wait for, and needs torch. This gives the same
vectors from the same files at once, since the weights are mapped into memory instead of being read.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from referee.knowledge.embeddings import DIMENSIONS, MODEL, Vectors
from referee.knowledge.models import WEIGHTS_FILE
from referee.knowledge.progress import named_if_slow

_LAYERS = 12
_HEADS = 12
_MOST_TOKENS = 128
_FIRST_POSITION = 2


def run_word_model(texts: Sequence[str]) -> Vectors:
    """One row per text. Raises Unavailable."""
    folder = MODEL.checked_folder()
    try:
        with named_if_slow("Looking up new words"), np.errstate(over="raise", invalid="raise"):
            return np.stack([_network(folder).embed(text) for text in texts])
    except Exception as error:  # Each damaged file fails in its own way.
        raise MODEL.why_unreadable(error) from error


class _MpNet:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._weights = _mapped(folder / WEIGHTS_FILE)

    def embed(self, text: str) -> Vectors:
        ids = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        places = np.arange(len(ids))
        states = self._weights["embeddings.word_embeddings.weight"][ids]
        states += self._weights["embeddings.position_embeddings.weight"][places + _FIRST_POSITION]
        states = self._normed("embeddings", states)
        bias = self._weights["encoder.relative_attention_bias.weight"][_buckets(len(ids))].transpose(2, 0, 1)
        for number in range(_LAYERS):
            layer = f"encoder.layer.{number}"
            states = self._normed(f"{layer}.attention", states + self._attend(f"{layer}.attention.attn", states, bias))
            inner = self._linear(f"{layer}.intermediate.dense", states)
            inner *= (1 + np.tanh(0.7978846 * (inner + 0.044715 * inner * inner * inner))) / 2  # GELU
            states = self._normed(f"{layer}.output", states + self._linear(f"{layer}.output.dense", inner))
        mean: Vectors = states.mean(axis=0)
        return mean / np.linalg.norm(mean)

    def _attend(self, name: str, states: Vectors, bias: Vectors) -> Vectors:
        query, key, value = (
            self._linear(f"{name}.{part}", states).reshape(len(states), _HEADS, -1).transpose(1, 0, 2) for part in "qkv"
        )
        scores = query @ key.transpose(0, 2, 1) / (DIMENSIONS / _HEADS) ** 0.5 + bias
        shares = np.exp(scores - scores.max(axis=2, keepdims=True))
        mixed = shares / shares.sum(axis=2, keepdims=True) @ value
        return self._linear(f"{name}.o", mixed.transpose(1, 0, 2).reshape(len(states), -1))

    def _linear(self, name: str, states: Vectors) -> Vectors:
        return (self._weights[f"{name}.weight"] @ states.T).T + self._weights[f"{name}.bias"]

    def _normed(self, name: str, states: Vectors) -> Vectors:
        normed = (states - states.mean(axis=1, keepdims=True)) / np.sqrt(states.var(axis=1, keepdims=True) + 1e-5)
        scaled: Vectors = normed * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]
        return scaled


_network = cache(_MpNet)


def _buckets(tokens: int) -> NDArray[np.int64]:
    """For each pair of tokens, the row of its bias: 16 for each direction, one for each of the 8 nearest distances."""
    ahead = np.arange(tokens)[None, :] - np.arange(tokens)[:, None]
    distance = np.abs(ahead)
    far = np.minimum(8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.int64), 15)
    rows: NDArray[np.int64] = np.where(distance < 8, distance, far) + 16 * (ahead > 0)
    return rows


def _mapped(file: Path) -> dict[str, Vectors]:
    """The safetensors library would copy each array, which takes longer than the rest of a ruling."""
    data = np.asarray(np.memmap(file, mode="r"))
    start = 8 + int(data[:8].view("<u8")[0])
    described = json.loads(data[8:start].tobytes())
    return {
        name: data[start:][slice(*array["data_offsets"])].view(np.float32).reshape(array["shape"])
        for name, array in described.items()
        if array.get("dtype") == "F32"
    }
