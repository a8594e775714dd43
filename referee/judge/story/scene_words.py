"""The words of a scene, in the forms under which they are compared."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise

from referee.errors import Unavailable
from referee.knowledge.wordnet import WordNet, wordnet
from referee.words.spelling import word_key

_WORD = re.compile(r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*")
_POSSESSIVE = re.compile(r"['’]s\b")
_SMALL_WORDS = re.compile(r"an?|the|of|in|on|at|to|for|from|with|and|or|some|someone|his|her|its|my|their|being")


@cache
def dictionary() -> WordNet | None:
    """WordNet, if it can be had. Scenes can be checked without it, with plainer reasons."""
    with suppress(Unavailable):
        return wordnet()
    return None


def words(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if not _SMALL_WORDS.fullmatch(word.lower())]


def phrases(text: str) -> Iterator[str]:
    """Every word, and every two words that stand side by side."""
    single = words(text)
    yield from single
    yield from (pair for pair in map(" ".join, pairwise(single)) if pair in text.replace("-", " "))


@lru_cache(maxsize=32768)
def forms(word: str) -> frozenset[str]:
    """Two words are forms of one if these sets meet: "sang" and "sings", "match box" and "matchboxes"."""
    known = dictionary()
    return frozenset(word_key(form).replace(" ", "") for form in (word, *(known.base_forms(word) if known else ())))
