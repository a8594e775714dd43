"""From the chunks of a spoken line to the move that it asks about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

from referee.judge.questions import Operation
from referee.judge.speech.chunks import Chunk, IsListed, chunks
from referee.judge.speech.cues import Cue, Link, Verb
from referee.judge.speech.spaces import take_fit, take_space

_MOST_WORDS = 60
_LONGEST_TERM = 3
_SOURCES = ("from", "out of", "using", "with")
_BECOMES = ("into", "in to", "to", "become", "becomes", "->", "write")
_PLAYS = re.compile(
    r"^\W*(?:(?:so|ok|okay|um|uh|right|now|then)\W+)*(?:I|I['’]?(?:ll|m|d)|we|let['’]?s|let me)\b", re.I
)
_DOUBTING = "think|wonder|reckon|say|said|ask|can|could|may|is that|is it|not|never|refuse|(?:do|did|wo|would)n['’]?t"
_DOUBTS = re.compile(rf"\?|\b(?:{_DOUBTING})\b", re.I)


@dataclass(frozen=True)
class Spoken:
    """What a line says. It has two `operations` if it turns one word into one, and does not say how.

    `word` and `terms` are as in a `Question`. A line that `asks` wants a ruling, where another may be a move.
    """

    operations: tuple[Operation, ...]
    word: str
    terms: tuple[str, ...] = ()
    space: str | None = None
    asks: bool = True


def read_speech(line: str, is_listed: IsListed) -> Spoken | None:
    """None if the line says nothing that the referee can rule on."""
    if len(line.split()) > _MOST_WORDS:
        return None
    space, rest = take_space(" ".join(line.split()))
    if (fit := take_fit(rest)) and len(words := _terms(_after_speaker(chunks(fit[0], is_listed)))) == 1:
        return Spoken(("fit",), words[0], space=fit[1] or space)
    said = _after_speaker(chunks(rest, is_listed))
    if space and len(words := _terms(said)) == 1:
        return Spoken(("fit",), words[0], space=space)
    # A remark may come before the question or after it, so the clauses are also tried alone.
    clauses = [list(clause) for is_end, clause in groupby(said, _ends_clause) if not is_end]
    for part in (*clauses, said) if said else ():
        if spoken := _read(part, {chunk.cue for chunk in said}):
            return replace(spoken, space=space, asks=not _is_played(line, said, spoken))
    return None


def _is_played(line: str, said: list[Chunk], spoken: Spoken) -> bool:
    """Whether the speaker makes a whole move, with "I" or a bare verb. A declaration must be called one."""
    cues = [chunk.cue for chunk in said]
    is_whole = {"sunder": len(spoken.terms) == 2, "constellation": "constellation" in cues}.get(
        spoken.operations[0], True
    )
    is_done = bool(_PLAYS.match(line)) or cues[0] in get_args(Verb) or said[0].text.lower() == "make"
    return is_whole and is_done and not _DOUBTS.search(line.replace(spoken.word, ""))


def _ends_clause(chunk: Chunk) -> bool:
    return chunk.is_mark and chunk.text in ".?!;"


def _after_speaker(said: list[Chunk]) -> list[Chunk]:
    """Without "my sister says" or "Dave wants to"."""
    first = next((at for at, chunk in enumerate(said) if chunk.cue == "report"), None)
    return said[first + 1 :] if first is not None and len(_terms(said[:first])) < 2 else said


def _read(said: list[Chunk], cues: set[Cue | None]) -> Spoken | None:
    verb = next((verb for verb in ("constellation", "invert", "transmute", "sunder", "absorb") if verb in cues), None)
    first_verb = next((at for at, chunk in enumerate(said) if chunk.cue in get_args(Verb)), 0)
    # A word before the verb may be the mover's name: "Ana splits soup into water and salt".
    is_named = said[0].text.istitle() and len(_words(said[:first_verb])) == 1
    for part in (said[first_verb:], said) if is_named else (said, said[first_verb:]):
        if verb in ("invert", "transmute"):
            spoken = _one_into_one(part, "invert" if verb == "invert" else "transmute")
        else:
            spoken = _whole_and_terms(part, verb, "change" in cues)
        if spoken:
            return spoken
    return None


def _one_into_one(said: list[Chunk], operation: Operation) -> Spoken | None:
    if len(words := _terms(said)) != 2:
        return None
    between = [chunk.cue for chunk in said[_positions(said)[0] : _positions(said)[-1]]]
    # "Is night the opposite of day?" names the new word first.
    leads_on = {"into", "and"} & set(between) or said[_positions(said)[-1] - 1].text.lower() == "to"
    is_reversed = operation in between and not leads_on and _positions(said)[0] > 0
    is_reversed = is_reversed and not any(chunk.cue == operation for chunk in said[: _positions(said)[0]])
    word, into = reversed(words) if is_reversed else words
    return Spoken((operation,), word, (into,))


def _whole_and_terms(said: list[Chunk], verb: str | None, changes: bool) -> Spoken | None:
    for at in _likely_middles(said):
        left, right = _terms(said[:at]), _terms(said[at + 1 :])
        if verb == "constellation" and len(left) + len(right) < 4:
            left, right = (left, _words(said[at + 1 :])) if len(_words(said[:at])) == 1 else (_words(said[:at]), right)
        if len(left) == len(right) == 1:
            if spoken := _about_one_word(left[0], said[at], right[0], said[:at], verb, changes):
                return spoken
        elif left and right and 1 in (len(left), len(right)):
            (word,), terms = (left, right) if len(left) == 1 else (right, left)
            gathers = verb == "absorb" or (verb != "sunder" and (len(left) > 1 or said[at].text.lower() in _SOURCES))
            is_statement = said[at].cue in ("terms first", "whole first") and verb != "constellation"
            operation: Operation = "absorb" if gathers else "sunder"
            if verb == "constellation" and len(terms) < 3:
                continue
            if len(terms) > 2:
                operation = "sunder" if is_statement or verb == "sunder" else "constellation"
            return Spoken((operation,), word, tuple(terms))
    return None


def _likely_middles(said: list[Chunk]) -> list[int]:
    """Where the line may divide into its two sides, from the surest sign to the least."""
    order: Sequence[Link] = ("into", "terms first", "whole first", "weak")
    links = [at for link in order for at, chunk in enumerate(said) if chunk.cue == link]
    others = [
        at
        for at, chunk in enumerate(said)
        if chunk.text.lower() in (":", "(", "-", "with") or chunk.cue == "constellation"
    ]
    is_declared = any(chunk.cue == "constellation" for chunk in said)
    return (
        links
        + others
        + [at for at, chunk in enumerate(said) if is_declared and (chunk.is_mark or chunk.cue == "chatter")]
    )


def _about_one_word(
    left: str, link: Chunk, right: str, before: list[Chunk], verb: str | None, changes: bool
) -> Spoken | None:
    text = link.text.lower()
    if verb == "constellation" or link.is_mark or (text in ("of", "with") and not changes):
        return None
    if verb == "sunder" or link.cue == "whole first":
        return Spoken(("sunder",), left, (right,))
    if link.cue != "terms first" and (changes or text in _BECOMES):
        return Spoken(("invert", "transmute"), left, (right,))
    is_made_from = text in _SOURCES and any(chunk.text.lower() == "make" for chunk in before)
    return Spoken(("sunder",), left, (right,)) if is_made_from else Spoken(("sunder",), right, (left,))


def _positions(said: list[Chunk]) -> list[int]:
    return [at for at, chunk in enumerate(said) if not chunk.cue and not chunk.is_mark]


def _words(said: list[Chunk]) -> list[str]:
    return [said[at].text for at in _positions(said)]


def _terms(said: list[Chunk]) -> list[str]:
    """Words that follow one another make one term, such as "hot water". A long run of them is a list."""
    runs = [
        _words(list(run))
        for is_word, run in groupby(said, lambda chunk: not chunk.cue and not chunk.is_mark)
        if is_word
    ]
    return [term for run in runs for term in ([" ".join(run)] if len(run) <= _LONGEST_TERM else run)]
