"""Signs: words in a scene that exact knowledge finds suspect, such as a length of time or a dragon.

A sign does not know how its words are meant. "Three days" may pass, or be promised, and a dragon may be a toy. So it
only adds to what the cross-encoder makes of those very words, and gives the reason.
"""

import re
from typing import NamedTuple

from referee.knowledge.sentences import Span

_CLAUSE_START = re.compile(r".*(?:[.!?;,]|\b(?:and|but|then|while)\b)", re.S | re.I)


class Sign(NamedTuple):
    """`weight` is in logits."""

    span: Span
    reason: str
    weight: float


def lead_in(text: str, start: int, words: int) -> str:
    """The last few words before a place in the text, as far back as its clause goes."""
    clause = _CLAUSE_START.sub("", text[max(start - 200, 0) : start], count=1)
    return " ".join(clause.lower().split()[-words:])
