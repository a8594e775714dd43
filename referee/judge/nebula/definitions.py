"""Reading a dictionary's definition: which of its words define the thing, and which only say where it is found."""

import re
from functools import lru_cache
from typing import Literal

from referee.words.spelling import word_key

Role = Literal["defining", "describing", "aside"]

_FILLER = """a all also an and another any are as at be been being but by can consisting e especially etc for from g
    has have having in into is it its more most no not of often on one or other some someone something such than that
    the their them to typically used usually variou various very when where which who whose with"""
FILLER = frozenset(_FILLER.split())

# "Any of various large..." and "a piece of..." only lead up to the broader kind.
_LEAD_IN = re.compile(r"^\([^)]*\)|\b(?:any|one|either|piece|kind|type|form|variety|member|breed|genus|pair) of\b")
_DEFINING = r"(?:made|consisting|consists|composed|built|woven|prepared)(?: up)? (?:of|from|with|by)|with|having|has"
_DEFINING += r"|have|containing|contains|bearing|for|(?<!native )(?<!related )(?<!similar )(?<!attached )to|that|who"
_ASIDE = r"of|in|on|from|at|near|to|by|as|like|than|into|over|under|around|along|through|between|without|lacking|not"
_ASIDE += r"|no|where|when|resembling|called|found|inhabiting|inhabits|feeds|feeding|eats|eating|preys"
_TURNS = re.compile(rf"\b(?:({_DEFINING})|(?:{_ASIDE}))\b|[;(]")


@lru_cache(maxsize=16384)
def content_keys(text: str) -> tuple[str, ...]:
    """The keys of a text's words, but for those that only hold it together."""
    return tuple(key for key in word_key(text).split() if key not in FILLER)


@lru_cache(maxsize=4096)
def roles(definition: str) -> dict[str, Role]:
    """The part that each word plays, by its key.

    In "a land reptile with a shell, found in Asia", "reptile" and "shell" define, "land" describes, and "Asia" is an
    aside.
    """
    opening, *rest = _TURNS.split(_LEAD_IN.sub("", definition.lower()))
    found: dict[str, Role] = dict.fromkeys(content_keys(opening), "describing")
    found |= dict.fromkeys(content_keys(opening)[-1:], "defining")
    for defining, phrase in zip(rest[::2], rest[1::2], strict=True):
        for key in content_keys(phrase):
            found[key] = "defining" if defining else found.get(key, "aside")
    return found
