"""What kind of thing a noun names: by our own list, or else by WordNet."""

from dataclasses import dataclass
from functools import cache, lru_cache

from referee.errors import Unavailable
from referee.knowledge.lexicon import lexicon
from referee.knowledge.wordnet import wordnet
from referee.knowledge.wordnet_senses import Sense
from referee.players.narrator.material import passages
from referee.words.plurals import singular

_TANGIBLE = {"noun.artifact", "noun.body", "noun.food", "noun.plant", "noun.substance", "document", "symbol"}


@dataclass(frozen=True)
class NounKinds:
    kinds: tuple[str, ...]
    since: int | None = None
    listed: bool = False


@lru_cache(maxsize=4096)
def noun(word: str) -> NounKinds | None:
    if listed := _listed().get(word) or _listed().get(singular(word)):
        return listed
    sense = next((sense for sense in senses(word) if sense.is_noun), None)
    if sense is None:
        return None
    above = {ancestor.name for ancestor, _ in wordnet().ancestors(sense)} | {sense.category}
    kinds = next((line.tags for line in passages("kinds") if above.intersection(line.terms)), ("idea",))
    if "idea" in kinds and _may_be_tangible(word):
        kinds += ("tangible",)
    return NounKinds(("proper",) if sense.name[0].isupper() and "animal" not in kinds else kinds, _first_use(word))


def _may_be_tangible(word: str) -> bool:
    """As a crown and a certificate may, although WordNet's first sense of each is abstract."""
    usual = [sense for sense in senses(word) if sense.is_noun][:3]
    names = {name for sense in usual for name in (sense.category, *(one.name for one, _ in wordnet().ancestors(sense)))}
    return not _TANGIBLE.isdisjoint(names)


def is_adjective(word: str) -> bool:
    if word in _listed():
        return not {"adjective", "colour"}.isdisjoint(_listed()[word].kinds)
    return any(sense.category.startswith("adj") for sense in senses(word)[:2])


def senses(word: str) -> tuple[Sense, ...]:
    return wordnet().senses(word) if _has_wordnet() else ()


@cache
def _has_wordnet() -> bool:
    try:
        wordnet()
    except Unavailable:
        return False
    return True


@cache
def _listed() -> dict[str, NounKinds]:
    return {
        term: NounKinds(line.tags, int(line.label) if line.label else None, listed=True)
        for line in passages("nouns")
        for term in line.terms
    }


def _first_use(word: str) -> int | None:
    try:
        return next((entry.since for entry in lexicon().entries(word)), None)
    except Unavailable:
        return None
