"""When two spellings are the same word.

Keys are stored in saved games, so they come from rules alone and never from a dictionary that may be missing.
"""

import re
import unicodedata
from functools import lru_cache

import regex
from breame.spelling import get_american_spelling

from referee.words.plurals import singular

_ARTICLES = ("the", "a", "an")
_LATIN_ACCENT = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ı": "i"})
_OTHER_SPELLINGS = {"gaol": "jail", "gaoler": "jailer", "donut": "doughnut", "faerie": "fairy"}  # That breame lacks.
_APOSTROPHE = re.compile(r"['’‘`ʼ]")


class _Spaces(dict[int, str]):
    """For `str.translate`: any punctuation or separator becomes a space."""

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, " " if unicodedata.category(chr(code))[0] in "PZ" else chr(code))


_SPACES = _Spaces()


@lru_cache(maxsize=65536)
def word_key(text: str) -> str:
    """The identity of a word: "The Magic-Wands" and "magic wand" share one, "discus" and "discuss" do not."""
    return " ".join(map(_key_of_one_word, plain(text).split()))


@lru_cache(maxsize=65536)
def keys_of(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(word_key, words))


def plain(text: str) -> str:
    """The text in lower case, without punctuation, Latin accents or a leading article."""
    if text.isascii() and text.isalpha():
        return text.lower()
    folded = _APOSTROPHE.sub("", _fold(text))
    parts = folded.translate(_SPACES).split()
    if len(parts) > 1 and parts[0] in _ARTICLES and not folded.lstrip().startswith("a-"):
        del parts[0]
    return " ".join(parts)


@lru_cache(maxsize=65536)
def _key_of_one_word(plain_word: str) -> str:
    word = singular(plain_word)
    return _OTHER_SPELLINGS.get(word) or str(get_american_spelling(word))


def _fold(text: str) -> str:
    """Drop case, Latin accents and what has no shape. In other scripts a mark makes a different letter, and stays."""
    if text.isascii():
        return text.lower()
    decomposed = _INVISIBLE.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", decomposed))
