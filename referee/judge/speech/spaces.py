"""What a spoken question says about the Space."""

import re

_SPACE = r"(?:space|theme|setting|category|topic)"
_OURS = r"(?:(?:the|our|this|a|my) )?"
_UNTIL = r"(?=[,.;?!]| and (?:the word|\w+ (?:just|wrote|wants))\b| (?:is|can|does|would|could) |$)"
_NAMING = rf"{_OURS}{_SPACE}(?: is|['’]s| being| called| of|:)|we(?:'?re| are) playing|(?:for |in )?a game (?:about|of)"
_NAMED = re.compile(rf"(?:\b(?:in|but|and) )?\b(?:{_NAMING}) (?P<space>.+?){_UNTIL}", re.I)
_IN_A_STORY = re.compile(r"(?:^|, )(?:in|for) (?P<space>(?:an?|our|the) (?:[\w-]+ ){1,3}(?:story|game|setting))\b", re.I)
_A_STORY = r"an? (?:[\w-]+ ){1,3}(?:story|game|setting|theme)\b"
_ASKS_IF_IT_FITS = (
    rf"(?:fits?|belongs?|suits?|exists?)(?! to | in (?!{_A_STORY})an? )",
    rf"(?:allowed|ok|okay|fine|alright|acceptable|legal|work|go)(?= (?:in|within|at|on|with|for the space) (?!(?!{_A_STORY})an? ))",
    rf"(?:in|inside|outside|within|part of)(?= {_OURS}(?:\w+ )?{_SPACE}\b)",
    rf"(?:on|off)[ -]{_SPACE}|out of (?:place|bounds)|too far from|too (?:modern|old|new|early|late|futuristic)",
)
_FITS = re.compile(
    rf"\b(?:{'|'.join(_ASKS_IF_IT_FITS)})(?= |\W*$)(?: (?:in|into|with|within|for)\b)?(?P<space>[^?!]*)", re.I
)
_AROUND_A_NAME = re.compile(
    rf"^(?:the|our|this|a) {_SPACE}\b|(?<=\w) (?:theme|setting)$|^(?:here|in)$|,? ?\b(?:or not|please|thanks|right)$",
    re.I,
)


def take_space(line: str) -> tuple[str | None, str]:
    """The Space that a line names, as in "our theme is pirates, ...", and the rest of the line."""
    if not (found := _NAMED.search(line) or _IN_A_STORY.search(line)):
        return None, line
    return _tidy(found["space"]), f"{line[: found.start()]} {line[found.end() :]}"


def take_fit(line: str) -> tuple[str, str | None] | None:
    """If the line asks whether a word belongs: the part that holds the word, and the Space if it names one."""
    found = _FITS.search(line)
    return (line[: found.start()], _tidy(found["space"])) if found else None


def _tidy(space: str) -> str | None:
    return _AROUND_A_NAME.sub("", space.strip(" .")).strip(" \"“”'") or None
