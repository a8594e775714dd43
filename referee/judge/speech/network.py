"""The network that reads a line in plain words, run with NumPy alone. `python -m tools.train_speech` trains it."""

import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from referee.knowledge.embeddings import Vectors
from referee.knowledge.networks import WEIGHTS, Arrays, load

IsListed = Callable[[str], bool]

FILE = WEIGHTS / "speech.npz"
# data/speech/README.md gives the meanings. A role in capitals goes on with the same word, term or Space.
KINDS = ("none", "part", "sunder", "absorb", "constellation", "invert", "transmute", "change", "fit")
ROLES = ("", "w", "W", "t", "T", "s", "S")
LAYERS = 2
SPELLINGS = 2048  # Runs of three letters share so many vectors, by which a misspelled word is known.
SIGNS = 5
TOKEN = re.compile(r"[-=–—]*>|['’]s\b|\w+(?:(?:-|['’](?!s\b))\w+)*|\S")


@dataclass(frozen=True)
class Heard:
    """The log of the chance of each kind, and for each token of each role. `plays` is the chance of a move made."""

    kinds: dict[str, float]
    roles: list[dict[str, float]]
    plays: float


def hear(tokens: Sequence[str], is_listed: IsListed) -> Heard:
    arrays, vocabulary = _weights()
    states = np.stack([arrays["features.weight"][row].sum(0) for row in features(tokens, vocabulary, is_listed)])
    for layer in range(LAYERS):
        forward = _pass(arrays, f"l{layer}", states)
        states = np.concatenate([forward, _pass(arrays, f"l{layer}_reverse", states[::-1])[::-1]], axis=1)
    whole = states.max(0)
    kinds, plays, roles = (
        _log_chances(inputs @ arrays[f"{name}.weight"].T + arrays[f"{name}.bias"])
        for name, inputs in (("kind", whole), ("plays", whole), ("role", states))
    )
    by_token = [dict(zip(ROLES, row, strict=True)) for row in roles.tolist()]
    return Heard(dict(zip(KINDS, kinds.tolist(), strict=True)), by_token, float(np.exp(plays[1])))


def features(tokens: Sequence[str], vocabulary: Mapping[str, int], is_listed: IsListed) -> list[list[int]]:
    """For each token, the rows of its vectors: for what the dictionaries say of it, its spelling, and the word."""
    joins = [" ".join(pair) for pair in pairwise(tokens)]
    is_joined = [False, *(join.replace(" ", "").isalpha() and is_listed(join) for join in joins), False]
    rows = []
    for at, token in enumerate(tokens):
        word = plain_token(token)
        signs = (True, token[0].isalpha() and is_listed(token), is_joined[at], is_joined[at + 1], token.istitle())
        runs = [f" {word} "[start : start + 3] for start in range(min(len(word), 12))]
        row = [number for number, sign in enumerate(signs) if sign]
        row += [SIGNS + zlib.crc32(run.encode(errors="replace")) % SPELLINGS for run in runs]
        rows.append([*row, SIGNS + SPELLINGS + vocabulary[word]] if word in vocabulary else row)
    return rows


def plain_token(token: str) -> str:
    return (
        "->"
        if token.endswith((">", "→", "⇒"))
        else re.sub(r"(?<=\w)'", "", re.sub("[“”]", '"', token.lower().replace("’", "'")))
    )


def _pass(arrays: Arrays, name: str, inputs: Vectors) -> Vectors:
    """A gated recurrent layer, in one direction."""
    weights, bias = arrays[f"context.weight_hh_{name}"], arrays[f"context.bias_hh_{name}"]
    state, states = np.zeros(weights.shape[1], np.float32), []
    for given in inputs @ arrays[f"context.weight_ih_{name}"].T + arrays[f"context.bias_ih_{name}"]:
        new, old = given.reshape(3, -1), (weights @ state + bias).reshape(3, -1)
        reset, kept = (1 + np.tanh((new[:2] + old[:2]) / 2)) / 2
        state = (1 - kept) * np.tanh(new[2] + reset * old[2]) + kept * state
        states.append(state)
    return np.stack(states)


def _log_chances(scores: Vectors) -> Vectors:
    logs: Vectors = scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
    return logs


@cache
def _weights() -> tuple[Arrays, dict[str, int]]:
    arrays = load(FILE)
    return arrays, {word: number for number, word in enumerate(arrays["vocabulary"].tolist())}
