"""Things named before their time, by their years of first use."""

import re
from collections.abc import Iterator
from functools import cache

from referee import paths
from referee.games.storytime import StoryTime
from referee.games.storytime.value import say_year
from referee.judge.story.scene_time import years_of
from referee.judge.story.scene_words import dictionary, phrase_spans
from referee.judge.story.signs import Sign, lead_in
from referee.knowledge.lexicon import lexicon
from referee.words.spelling import word_key

_FIRST_USES = paths.DATA / "continuity" / "first_uses.txt"
# A narrator may compare with later things, or look ahead to them.
_EXCUSE = re.compile(r"\b(?:like|as if|as an?|size of|no|not|yet|before|dream\w*|imagin\w+)\b")
_LOOKS_AHEAD = re.compile(r"\b(?:will|would|one day)\b[^.!?]{0,120}$", re.I)
_DETERMINER = re.compile(r"\b(?:an?|the|his|her|its|their|my|your|our)$")
_CERTAIN = 12.0  # The word can mean nothing older, and nothing before it excuses it.
_LIKELY = 2.0


def anachronisms(text: str, time: StoryTime) -> Iterator[Sign]:
    if time.last_year is None:
        return
    for start, end in phrase_spans(text, 3):
        phrase, before = text[start:end], lead_in(text, start, 6)
        listed = _listed().get(word_key(phrase))
        since = listed or _in_lexicon(phrase, before)
        if since is not None and since > time.last_year + _leeway(since):
            excused = _EXCUSE.search(before) or _LOOKS_AHEAD.search(text[max(start - 130, 0) : start])
            certain = (listed is not None or _has_one_meaning(phrase)) and not excused
            when = f"was not known before about {say_year(since)}, and the scene is set in {years_of(time)}"
            yield Sign((start, end), f"“{phrase}” {when}.", _CERTAIN if certain else _LIKELY)


@cache
def _listed() -> dict[str, int]:
    """Brands, verbs and gadgets that give a date away, most of which are no headwords for Nebula."""
    lines = (line.split("|") for line in _FIRST_USES.read_text(encoding="utf-8").splitlines())
    return {word_key(term): int(year) for year, terms in lines for term in terms.split(",")}


def _in_lexicon(phrase: str, before: str) -> int | None:
    """The year of first use, if the phrase is used as a common noun and all its senses in the lexicon have one."""
    years = [entry.since for entry in lexicon().entries(phrase)]
    if not years or None in years or not phrase.islower():
        return None
    senses = known.senses(phrase) if (known := dictionary()) else ()
    only_a_noun = len(phrase) > 4 and all(sense.is_noun for sense in senses)  # Unlike "can", "till" and "train".
    if not (only_a_noun or _DETERMINER.search(before)):
        return None
    return min(year for year in years if year is not None)


def _leeway(since: int) -> int:
    """Only a glaring anachronism counts, and the older a year of first use, the less exact."""
    return 4 + max(0, 2000 - since) // 6


def _has_one_meaning(phrase: str) -> bool:
    known = dictionary()
    return known is not None and sum(sense.is_noun for sense in known.senses(phrase)) <= len(lexicon().entries(phrase))
