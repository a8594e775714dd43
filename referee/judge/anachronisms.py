"""Things named before their time, by the lexicon's years of first use."""

import re
from typing import NamedTuple

from referee.games.storytime import StoryTime
from referee.games.storytime.value import say_year
from referee.judge.scene_time import years_of
from referee.judge.scene_words import dictionary, phrases
from referee.knowledge.lexicon import lexicon

# A narrator may compare with later things, or look ahead to them.
_EXCUSE = re.compile(r"\b(?:like|as if|as an?|size of|will|would|one day|no|not|yet|before|dream\w*|imagin\w+)\b", re.I)


class Anachronism(NamedTuple):
    reason: str
    certain: bool  # The word can mean nothing older, and nothing in the sentence excuses it.


def find_anachronism(sentence: str, time: StoryTime) -> Anachronism | None:
    if time.last_year is None:
        return None
    late = [
        (_has_one_meaning(phrase), since, phrase)
        for phrase in phrases(sentence)
        if (since := _first_use(phrase)) is not None and since > time.last_year + _leeway(since)
    ]
    if not late:
        return None
    plain, since, phrase = max(late)
    reason = f"“{phrase}” dates from about {say_year(since)}, but the scene is set in {years_of(time)}."
    return Anachronism(reason, certain=plain and not _EXCUSE.search(sentence))


def _first_use(phrase: str) -> int | None:
    """None unless the phrase is chiefly the name of a thing, and all its senses in the lexicon have a year."""
    years = [entry.since for entry in lexicon().entries(phrase)]
    senses = known.senses(phrase) if (known := dictionary()) else ()
    if not years or None in years or (senses and not senses[0].is_noun):
        return None
    return min(year for year in years if year is not None)


def _leeway(since: int) -> int:
    """Only a glaring anachronism counts, and the older a year of first use, the less exact."""
    return 5 + max(0, 2000 - since) // 4


def _has_one_meaning(phrase: str) -> bool:
    known = dictionary()
    if known is None or phrase.istitle():
        return False
    return sum(sense.is_noun for sense in known.senses(phrase)) <= len(lexicon().entries(phrase))
