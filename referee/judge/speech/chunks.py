"""Cuts a spoken line into cues and the words of the game between them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.judge.speech.cues import CUES, Cue

IsListed = Callable[[str], bool]

_LONGEST = 4
_ARROW = re.compile(r"[-=–—]*>|[→⇒=]")
_TOKEN = re.compile(r"""["“][^"“”]+["”]|(?<!\w)['‘][^'‘’]+['’](?!\w)|->|\w+(?:[-'’]\w+)*|[-+&/,.;:?!()]""")
_OWNER = re.compile(r"[A-Z]\w*['’]s")
_ARTICLES = ("a", "an", "the")
# Cues that are things after an article.
_ALSO_THINGS = frozenset(["can", "well", "will", "count", "sheet", "referee", "fair", "fuse", "chop", "play", "judge"])
_MISSPELLED = [word for word in CUES if len(word) > 3 and " " not in word]
_BEFORE_A_VERB = re.compile(r"(?:^| )(?:i|we|you|u|s?he|they|ill|(?:wants?|fair|ok|okay|allowed|trying|like) to)$")
_AFTER_A_NAME = re.compile(r"(?:is |has |was |just |then )*(?:made|wrote|played|\w+(?:s|ed|ing))\b")


class Chunk(NamedTuple):
    """A cue, a mark of punctuation, or else one word of the game, which may be a compound."""

    text: str
    cue: Cue | None = None
    is_mark: bool = False


def chunks(line: str, is_listed: IsListed) -> list[Chunk]:
    """`is_listed` knows the dictionary's words, so that "bird of prey" and "a can" stay words."""
    tokens = _TOKEN.findall(_ARROW.sub(" -> ", line))
    found: list[Chunk] = []
    while tokens:
        after_article = bool(found) and found[-1].text.lower() in _ARTICLES
        chunk, length = _next_chunk(tokens, is_listed, after_article)
        if not chunk.cue and length == 1 and _is_a_verb(found, tokens):
            chunk = Chunk(chunk.text, _misspelled(chunk.text) or "change")
        found.append(chunk)
        tokens = tokens[length:]
    return found


def _next_chunk(tokens: list[str], is_listed: IsListed, after_article: bool) -> tuple[Chunk, int]:
    first = tokens[0]
    if first[0] in "\"“'‘":
        return Chunk(first[1:-1]), 1
    if first in "-,.;:?!()":
        return Chunk(first, is_mark=True), 1
    for length in range(min(_LONGEST, len(tokens)), 1, -1):
        text = " ".join(tokens[:length])
        if cue := _cue(text):
            return Chunk(text, cue), length
        is_words = all(token[0].isalnum() for token in tokens[:length])
        if is_words and first.lower() not in _ARTICLES and not _cue(tokens[length - 1]) and is_listed(text):
            return Chunk(text), length
    ends_phrase = len(tokens) == 1 or not tokens[1][0].isalnum() or _cue(tokens[1]) or _cue(" ".join(tokens[1:3]))
    if after_article and ends_phrase and first.lower() in _ALSO_THINGS:
        return Chunk(first), 1
    if _cue(first) or is_listed(first):
        return Chunk(first, "chatter" if _OWNER.fullmatch(first) else _cue(first)), 1
    if _OWNER.fullmatch(first) or (first.istitle() and _AFTER_A_NAME.match(" ".join(tokens[1:]))):
        return Chunk(first, "chatter"), 1
    return Chunk(first, _misspelled(first)), 1


def _is_a_verb(before: list[Chunk], tokens: list[str]) -> bool:
    """Whatever follows "can I" and takes an object is a verb, as in "can I smash the vase". So is "dose" for "does"."""
    if len(tokens) < 2 or not tokens[0].isalpha() or not tokens[1].isalpha():
        return False
    if not before:
        return sorted(tokens[0].lower()) == sorted("does")
    said = re.sub("['’]", "", " ".join(chunk.text.lower() for chunk in before[-2:]))
    return bool(_BEFORE_A_VERB.search(said)) and _cue(tokens[1]) in (None, "chatter")


def _misspelled(word: str) -> Cue | None:
    """The cue that is one slip of the finger away, or two for a long one."""
    slips = 1 if len(word) < 8 else 2
    meant = process.extractOne(word.lower(), _MISSPELLED, scorer=OSA.distance, score_cutoff=slips)
    return CUES[meant[0]] if meant and len(word) > 3 else None


def _cue(text: str) -> Cue | None:
    return CUES.get(re.sub("['’]", "", text.lower()))
