"""Things named before their time, by their years of first use."""

import re
from functools import cache
from typing import NamedTuple

from referee import paths
from referee.games.storytime import StoryTime
from referee.games.storytime.value import say_year
from referee.judge.story.scene_time import years_of
from referee.judge.story.scene_words import dictionary, phrases
from referee.knowledge.lexicon import lexicon
from referee.words.spelling import word_key

_FIRST_USES = paths.DATA / "continuity" / "first_uses.txt"
# A narrator may compare with later things, or look ahead to them.
_EXCUSE = re.compile(r"\b(?:like|as if|as an?|size of|will|would|one day|no|not|yet|before|dream\w*|imagin\w+)\b", re.I)
_DETERMINER = r"\b(?:an?|the|his|her|its|their|my|your|our) "


class Anachronism(NamedTuple):
    certain: bool  # The word can mean nothing older, and nothing in the sentence excuses it.
    since: int
    reason: str


def find_anachronism(sentence: str, time: StoryTime) -> Anachronism | None:
    if time.last_year is None:
        return None
    found = []
    for phrase in phrases(sentence):
        listed = _listed().get(word_key(phrase))
        since = listed or _in_lexicon(phrase, sentence)
        if since is not None and since > time.last_year + _leeway(since):
            certain = (listed is not None or _has_one_meaning(phrase)) and not _EXCUSE.search(sentence)
            when = f"was not known before about {say_year(since)}, and the scene is set in {years_of(time)}"
            found.append(Anachronism(certain, since, f"“{phrase}” {when}."))
    return max(found, key=lambda each: (each.certain, each.since, -len(each.reason)), default=None)


@cache
def _listed() -> dict[str, int]:
    """Brands, verbs and gadgets that give a date away, most of which are no headwords for Nebula."""
    lines = (line.split("|") for line in _FIRST_USES.read_text(encoding="utf-8").splitlines())
    return {word_key(term): int(year) for year, terms in lines for term in terms.split(",")}


def _in_lexicon(phrase: str, sentence: str) -> int | None:
    """None unless the phrase is used as a common noun, and all its senses in the lexicon have a year."""
    years = [entry.since for entry in lexicon().entries(phrase)]
    if not years or None in years or not phrase.islower():
        return None
    senses = known.senses(phrase) if (known := dictionary()) else ()
    only_a_noun = len(phrase) > 4 and all(sense.is_noun for sense in senses)  # Unlike "can", "till" and "train".
    if not (only_a_noun or re.search(_DETERMINER + re.escape(phrase), sentence, re.IGNORECASE)):
        return None
    return min(year for year in years if year is not None)


def _leeway(since: int) -> int:
    """Only a glaring anachronism counts, and the older a year of first use, the less exact."""
    return 4 + max(0, 2000 - since) // 6


def _has_one_meaning(phrase: str) -> bool:
    known = dictionary()
    return known is not None and sum(sense.is_noun for sense in known.senses(phrase)) <= len(lexicon().entries(phrase))
