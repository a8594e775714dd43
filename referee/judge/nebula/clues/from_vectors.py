"""What embeddings suggest: how alike two words are, what the entries of like words say, and the network's guess."""

import math
from collections.abc import Iterator

import numpy as np

from referee.judge.nebula.clues import Clue
from referee.judge.nebula.word_facts import WordFacts

# Below this cosine, words have nothing to do with each other.
_UNRELATED = 0.25


def one_way(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if term.vector is None or not (vectors := word.sources.vectors):
        return
    listed = [
        (field, key) for field, terms in word.listed.items() for key in terms if key != term.key and key in vectors
    ]
    cosines = (vectors.stored(key for _, key in listed) @ term.vector).tolist()
    closest = {field: cosine for cosine, (field, _) in sorted(zip(cosines, listed, strict=True))}
    yield from (Clue(f"embeddings.closest.{field}", closeness(cosine)) for field, cosine in closest.items())
    if len(word.definition_vectors):
        yield Clue("embeddings.definition", closeness((word.definition_vectors @ term.vector).max()))
    yield from _neighbours(word, term)


def both_ways(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if word.meaning_vectors is None or term.meaning_vectors is None:
        return
    yield Clue("embeddings.present")
    yield Clue("embeddings.cosine", float(word.meaning_vectors[0] @ term.meaning_vectors[0]))
    yield Clue("embeddings.definitions", float(word.meaning_vectors[1] @ term.meaning_vectors[1]))
    yield Clue("embeddings.shared_neighbours", math.sqrt(len(word.neighbours.keys() & term.neighbours.keys()) / 40))


def guesses(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    if not word.as_read or not term.as_read or not (network := word.sources.network):
        return
    for bond, chance in network.bonds(word.as_read, term.as_read).items():
        yield Clue(f"network.chance.{bond}", chance)
        yield Clue(f"network.odds.{bond}", max(0.0, 1 + math.log(chance + 1e-9) / 7))


def closeness(cosine: float | np.floating) -> float:
    return max(0.0, (float(cosine) - _UNRELATED) / (1 - _UNRELATED))


def _neighbours(word: WordFacts, term: WordFacts) -> Iterator[Clue]:
    weights = word.votes
    for field, headwords in term.mentions.items():
        if voters := [key for key in weights if key in headwords]:
            yield Clue(f"embeddings.vote.{field}", math.sqrt(sum(weights[key] for key in voters)), voters[0])
            yield Clue(f"embeddings.voter.{field}", closeness(word.neighbours[voters[0]]))
