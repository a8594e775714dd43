"""What the judge makes of a Space, whatever text names it: its era, its worlds and the built-in Spaces like it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from referee.judge.nebula.definitions import content_keys
from referee.judge.nebula.word_facts import Sources
from referee.knowledge.embeddings import Vectors
from referee.knowledge.eras import TODAY, era_of
from referee.knowledge.spaces import Space, built_in_spaces, find_space
from referee.knowledge.vectors import WordVectors
from referee.words.spelling import keys_of

_RELATIVES = 4
_MODERN = 1950


@dataclass(frozen=True)
class Relative:
    """A built-in Space, how like the theme it is, and its share of the say among the theme's relatives."""

    space: Space
    likeness: float
    share: float


@dataclass(frozen=True, eq=False)
class Theme:
    """What the judge makes of a Space.

    `year` is None when the text does not date the Space. `own_words` are the keys of the text's own words.
    """

    text: str
    year: int | None
    worlds: frozenset[str]
    own_words: tuple[str, ...]
    vector: Vectors | None
    relatives: tuple[Relative, ...]


def read_theme(sources: Sources, text: str) -> Theme:
    if not (space := find_space(text)):
        return improvise(sources, text, built_in_spaces())
    vector = sources.vectors.get(space.name) if sources.vectors else None
    worlds = frozenset(space.worlds + era_of(text).worlds)
    return Theme(text, space.year, worlds, content_keys(text), vector, (Relative(space, 1.0, 1.0),))


def improvise(sources: Sources, text: str, spaces: Sequence[Space]) -> Theme:
    era = era_of(text)
    own_words = content_keys(text)
    worlds = {world for key in own_words for entry in sources.lexicon.entries(key)[:1] for world in entry.world}
    vector = _vector(sources.vectors, text) if sources.vectors else None
    likeness = {space: _likeness(sources, space, vector, own_words) for space in spaces}
    closest = sorted((space for space in spaces if likeness[space] > 0), key=lambda space: -likeness[space])
    weights = {space: math.exp(15 * likeness[space]) for space in closest[:_RELATIVES]}
    relatives = tuple(Relative(space, likeness[space], weights[space] / sum(weights.values())) for space in weights)
    year = None if era.year is None else max([era.year, *_modern_years(sources, own_words)])
    return Theme(text, year, frozenset({*era.worlds, *worlds}), own_words, vector, relatives)


def _vector(vectors: WordVectors, text: str) -> Vectors | None:
    """Without the model, the text's own words stand in. Only if none of them is known is the model fetched."""
    blend = vectors.blend(content_keys(text))
    vectors.learn([text], fetch=blend is None)
    return blend if (own := vectors.get(text)) is None else own


def _modern_years(sources: Sources, own_words: tuple[str, ...]) -> list[int]:
    """A modern thing in the text outranks its era: there are computers in "A pirate website"."""
    oldest = [min((entry.since or 0 for entry in sources.lexicon.entries(key)), default=0) for key in own_words]
    return [TODAY for year in oldest if year >= _MODERN]


def _likeness(sources: Sources, space: Space, vector: Vectors | None, own_words: tuple[str, ...]) -> float:
    if vector is None or not sources.vectors:
        vocabulary = {*keys_of(space.at_home), *content_keys(" ".join((space.name, *space.also)))}
        return 0.6 * len(vocabulary.intersection(own_words)) / max(len(own_words), 1)
    names = sources.vectors.stored(keys_of((space.name, *space.also)))
    return float((names @ vector).max(initial=0))
