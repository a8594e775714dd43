"""A prompt is a file of instructions, and one JSON object of facts. Players' text only ever goes in the facts."""

import json
from collections.abc import Mapping, Sequence
from functools import cache

from referee import paths

# What a 4,096-token model has left beside its answer. Three bytes to a token errs on the safe side for English.
MOST_BYTES = (4096 - 800) * 3

Messages = list[dict[str, str]]


def messages(prompt: str, facts: Mapping[str, object]) -> Messages:
    return [{"role": "system", "content": _instructions(prompt)}, {"role": "user", "content": as_json(facts)}]


def room_left(prompt: str, facts: Mapping[str, object]) -> int:
    """The bytes that can still be added to these facts."""
    return MOST_BYTES - len(_instructions(prompt).encode()) - _size(facts)


def latest_that_fit(texts: Sequence[str], room: int) -> list[str]:
    """The last texts, in order. The very last is always there, if need be without its middle."""
    kept: list[str] = []
    for text in reversed(texts):
        fitted = text if kept else shortened(text, room)
        room -= _size(fitted) + 2
        if room < 0 and kept:
            break
        kept.append(fitted)
    return kept[::-1]


def shortened(text: str, room: int) -> str:
    half = len(text) // 2
    fitted = text
    while _size(fitted) > room and half > 40:
        half = half * 9 // 10
        fitted = f"{text[:half]} [...] {text[-half:]}"
    return fitted


@cache
def _instructions(prompt: str) -> str:
    return (paths.PROMPTS / f"{prompt}.md").read_text(encoding="utf-8")


def as_json(facts: object) -> str:
    # Escaping "<" keeps a chat template's own markers, such as <|im_end|>, from being read as markers.
    return json.dumps(facts, ensure_ascii=False).replace("<", "\\u003c").encode(errors="replace").decode()


def _size(facts: object) -> int:
    """A byte outside ASCII is often a whole token, so it counts for three."""
    return sum(1 if byte < 128 else 3 for byte in as_json(facts).encode())
