"""Signs of magic and of fiction: imaginary beings, spells, and the people and places of well-known stories."""

import re
from collections.abc import Iterator
from functools import cache

from referee import paths
from referee.data_files import read_lines, split_field
from referee.judge.story.scene_words import phrase_spans
from referee.judge.story.signs import Sign
from referee.knowledge.lexicon import lexicon
from referee.words.spelling import word_key

_UNREAL = paths.DATA / "continuity" / "unreal.txt"
_WORLDS = {"fantasy", "myth", "horror"}
_MAGIC_WEIGHT = 3.0
_FICTION_WEIGHT = 5.0
_SIMILE = re.compile(r"\b(?:like|as) (?:an?|some) (?:\w+ )?$", re.I)
_NAME = re.compile(r"[A-Z]")


def magic_signs(text: str) -> Iterator[Sign]:
    for start, end in phrase_spans(text, 3):
        phrase = text[start:end]
        key = word_key(phrase)
        if key in _listed("also real") or _SIMILE.search(text[max(start - 25, 0) : start]):
            continue
        if key in _listed("fiction"):
            yield Sign((start, end), f"“{phrase}” comes from fiction, but is told as fact.", _FICTION_WEIGHT)
        elif key in _listed("magic") or _is_imaginary(key):
            yield Sign((start, end), f"“{phrase}” belongs to fantasy or myth, but is told as fact.", _MAGIC_WEIGHT)


@cache
def _listed(name: str) -> frozenset[str]:
    lists = map(split_field, read_lines(_UNREAL))
    return frozenset(word_key(term) for label, terms in lists if label == name for term in terms)


def _is_imaginary(key: str) -> bool:
    """Whether every sense of a common noun is. The names of gods are left out, since people and dogs bear them."""
    entries = lexicon().entries(key)
    return bool(entries) and all(
        _WORLDS & set(entry.world) and entry.since is None and not _NAME.match(entry.word) for entry in entries
    )
