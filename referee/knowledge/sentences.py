"""Cutting a scene into sentences, as spans, so that every quote is verbatim."""

import re

Span = tuple[int, int]

# Players type in lower case and leave stops out, so a capital is not required and a run-on is cut by length.
_TITLES = "".join(rf"(?<!\b{title})" for title in ("mr", "mrs", "ms", "dr", "st", "mt", "sgt", "capt", "prof"))
_INITIAL = r"(?<!(?<![\w'’])[a-z])"
_END = re.compile(rf"""(?:{_TITLES}{_INITIAL}\.|[!?…])[.!?…]*["'”’)]*(?=\s)|\n\s*\n""", re.IGNORECASE)
_AT_MOST_70_WORDS = re.compile(r"\S{1,40}(?:\s+\S{1,40}){0,69}")


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence starts and ends. Speech that ends in a stop keeps its "she says"."""
    ends = [found.end() for found in _END.finditer(text) if not _goes_on(text, found)]
    return [
        piece.span()
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True)
        for piece in _AT_MOST_70_WORDS.finditer(text, start, end)
    ]


def _goes_on(text: str, stop: re.Match[str]) -> bool:
    return bool(re.match(r"""[!?]["'”’]""", stop[0])) and text[stop.end() + 1 : stop.end() + 2].islower()
