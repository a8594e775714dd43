"""The words of a scene, in the forms under which they are compared."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise

from referee.errors import Unavailable
from referee.knowledge.sentences import Span
from referee.knowledge.wordnet import WordNet, wordnet
from referee.words.spelling import word_key

SPEECH = re.compile(r'"[^"]*"|“[^”]*”')
_WORD = re.compile(r"[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*")
_POSSESSIVE = re.compile(r"['’]s\b")
_JOIN = re.compile(r"(?:['’]s)?[ -]")
_FIRST_PERSON = re.compile(r"\b(?:i|im|my|we|our)\b", re.IGNORECASE)
_SMALL_WORDS = re.compile(r"an?|the|of|in|on|at|to|for|from|with|and|or|some|someone|his|her|its|my|their|being")


@cache
def dictionary() -> WordNet | None:
    """WordNet, if it can be had. Scenes can be checked without it, with plainer reasons."""
    with suppress(Unavailable):
        return wordnet()
    return None


def words(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", text))


def is_first_person(text: str) -> bool:
    """Whether the teller is in the scene. What is said in quotes does not count."""
    return bool(_FIRST_PERSON.search(SPEECH.sub("", text)))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if not _SMALL_WORDS.fullmatch(word.lower())]


def phrases(text: str) -> Iterator[str]:
    """Every word, and every two words that stand side by side."""
    return (_POSSESSIVE.sub("", text[slice(*span)]).replace("-", " ") for span in phrase_spans(text, 2))


def phrase_spans(text: str, longest: int) -> Iterator[Span]:
    """Where each word lies, and each run of a few words with nothing but a space or a hyphen between them."""
    found = [word for word in _WORD.finditer(text) if not _POSSESSIVE.match(text, max(word.start() - 1, 0))]
    for count in range(1, longest + 1):
        for run in zip(*(found[shift:] for shift in range(count)), strict=False):
            opens_with_article = count > 1 and run[0][0].lower() in ("a", "an", "the")
            if not opens_with_article and all(
                _JOIN.fullmatch(text, one.end(), other.start()) for one, other in pairwise(run)
            ):
                yield run[0].start(), run[-1].end()


@lru_cache(maxsize=32768)
def forms(word: str) -> frozenset[str]:
    """Two words are forms of one if these sets meet: "sang" and "sings", "match box" and "matchboxes"."""
    known = dictionary()
    return frozenset(word_key(form).replace(" ", "") for form in (word, *(known.base_forms(word) if known else ())))
