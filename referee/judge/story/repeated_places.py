"""Now asks for another place in every scene. A return to one is worth a word, but is no fault."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from referee.judge.story.scene_words import dictionary
from referee.knowledge.sentences import sentence_spans
from referee.words.spelling import plain

_CANDIDATE = re.compile(r"(?<![\w'’])(?=([^\W\d_]{3,}(?:[ -][^\W\d_]+){0,3}))")
_SET_IN = re.compile(r"\b(?:in|outside|near|off|above|over|at) $", re.IGNORECASE)
_SURELY_SET_IN = re.compile(r"(?:\bin|(?<!s)(?<!ed)(?<!ing) at) $", re.IGNORECASE)  # Not "smiles at Inês".
_ELSEWHERE = re.compile(r"\b(?:from|to|for|about) (?:the )?$", re.IGNORECASE)


def repeated_place_note(text: str, earlier: Sequence[str]) -> str | None:
    place = place_of(text)
    if place and any(plain(place_of(other) or "") == plain(place) for other in earlier):
        return f"The story has been to {place} before."
    return None


@lru_cache(maxsize=4096)
def place_of(text: str) -> str | None:
    """The first place that a scene's first sentence names as its setting."""
    opening = next((text[start:end] for start, end in sentence_spans(text)), "")
    for found in _CANDIDATE.finditer(opening):
        before = opening[: found.start()]
        if not _ELSEWHERE.search(before) and (place := _place_name(found[1].split(" "), before, opening.islower())):
            return place
    return None


def _place_name(words: list[str], before: str, lower_case: bool) -> str | None:
    """The longest start of the words that WordNet has as a place, or else a name that it lacks after "in"."""
    known, set_in = dictionary(), _SET_IN.search(before)
    # A bare "Florence" is likelier a person, unlike "in Florence" or "a Florence café".
    if not (set_in or re.search(r"\b(?:an?|the|of) $", before, re.IGNORECASE)):
        return None
    if not (words[0][0].isupper() or (lower_case and set_in)):
        return None
    for name in (" ".join(words[:count]) for count in range(len(words), 0, -1)):
        senses = known.senses(name) if known else ()
        if any(sense.category == "noun.location" and sense.name[0].isupper() for sense in senses):
            return name
    if _SURELY_SET_IN.search(before) and words[0][0].isupper() and not (known and known.senses(words[0])):
        return " ".join(takewhile(lambda word: word[0].isupper(), words))
    return None
