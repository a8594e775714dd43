"""How close in meaning a scene is to the written answers, and how likely it is to show each situation."""

import re
import zlib
from functools import cache, lru_cache

import numpy as np

from referee.knowledge.embeddings import Vectors, encode
from referee.knowledge.networks import WEIGHTS, Arrays, load
from referee.knowledge.sentences import sentence_spans
from referee.players.narrator.answers import SLOT, Situation, library

ANSWER_VECTORS = WEIGHTS / "answers.npz"
SITUATION_WEIGHTS = WEIGHTS / "situations.npz"
_STAND_INS = {
    "A": "someone",
    "C": "the other",
    "B": "someone",
    "D": "the dead one",
    "There": "elsewhere",
    "doing": "doing so",
}
_MOST_SENTENCES = 8


@lru_cache(maxsize=256)
def closeness(scene: str) -> dict[str, float]:
    """For the opening of each answer, its cosine with the scene or the nearest sentence. Raises Unavailable."""
    texts, vectors = answer_vectors()
    return dict(zip(texts, (vectors @ scene_vectors(scene).T).max(axis=1).tolist(), strict=True))


@lru_cache(maxsize=256)
def likely_situations(scene: str) -> list[tuple[float, Situation]]:
    """Each situation that there are weights for, with its chance, the likeliest first. Raises Unavailable."""
    weights, by_name = _situation_weights(), {situation.name: situation for situation in library().situation}
    situations = [by_name.get(name) for name in weights["names"].tolist()]
    scores = signs_of_situations(scene, scene_vectors(scene), situations, weights) @ weights["signs"]
    chances = (1 + np.tanh(scores / 2)) / 2
    return sorted(
        ((float(p), one) for p, one in zip(chances, situations, strict=True) if one), key=lambda pair: -pair[0]
    )


def signs_of_situations(scene: str, vectors: Vectors, situations: list[Situation | None], weights: Arrays) -> Vectors:
    """A row for each: how the scene and its best sentence lean towards it, its cues, and how common it is."""
    leanings = (np.vstack([vectors, gist(vectors)]) - weights["middle"]) @ weights["directions"]
    words = re.sub("['’]", "", scene.lower())
    cues = np.log1p([len(set(_pattern(one.cues).findall(words))) if one else 0 for one in situations])
    return np.stack([leanings[-1], leanings[:-1].max(0), cues, weights["commonness"], np.ones_like(cues)], axis=1)


@lru_cache(maxsize=256)
def scene_vectors(scene: str) -> Vectors:
    """A row for each sentence, and a last one for them all."""
    sentences = [scene[start:end] for start, end in sentence_spans(scene)][:_MOST_SENTENCES]
    whole = [encode([" ".join(sentences)])] if len(sentences) > 1 else []  # In one batch, each would be padded to it.
    return np.vstack([encode(list(dict.fromkeys(sentences))), *whole])


def gist(vectors: Vectors) -> Vectors:
    summed: Vectors = vectors[-1] + vectors.mean(0)
    return summed / np.float32(np.linalg.norm(summed))


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


@cache
def answer_vectors() -> tuple[list[str], Vectors]:
    """What has been added since the vectors were stored is embedded now."""
    stored = load(ANSWER_VECTORS)
    known = dict(zip(stored["checksums"].tolist(), stored["vectors"].astype(np.float32), strict=True))
    texts = list(dict.fromkeys(answer.opens for answer in library().every_answer))
    new = [text for text in texts if checksum(text) not in known]
    plain = [SLOT.sub(lambda slot: slot[2] or _STAND_INS.get(slot[1], "it"), text) for text in new]
    known |= zip(map(checksum, new), encode(plain), strict=True)
    vectors = np.stack([known[checksum(text)] for text in texts])
    return texts, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def _situation_weights() -> Arrays:
    return load(SITUATION_WEIGHTS)


@cache
def _pattern(cues: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(re.escape(cue).replace(r"\*", r"\w*") for cue in cues) + r")\b")
