"""Words that the program keeps out of its own mouth."""

from functools import cache

from referee import paths
from referee.data_files import read_lines, split_field
from referee.words.spelling import word_key

# Ordinary phrases that hold a slur's spelling.
_INNOCENT = ("honky tonk", "spick and span", "spic and span")


def is_slur(text: str) -> bool:
    """Whether the text is or holds a slur. An ordinary word with an offensive second sense is not one."""
    return _holds_any(text, _listed("slur"))


def may_offend(text: str) -> bool:
    """Whether the program should not be the one to bring the text up, although a player may."""
    return _holds_any(text, _listed("slur", "second sense", "coarse"))


def _holds_any(text: str, keys: frozenset[str]) -> bool:
    key = word_key(text)
    for phrase in _INNOCENT:
        key = key.replace(phrase, "")
    words = key.split()
    return not keys.isdisjoint(words + [" ".join(words[at : at + 2]) for at in range(len(words) - 1)])


@cache
def _listed(*names: str) -> frozenset[str]:
    lists = dict(split_field(line) for line in read_lines(paths.DATA / "slurs.txt"))
    return frozenset(word_key(word) for name in names for word in lists[name])
