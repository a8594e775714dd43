"""What the rules allow, and so how much more evidence a flag needs in some scenes. None of it switches a check off."""

import re

from referee.games.storytime import StoryTime
from referee.judge.scenes import Rule
from referee.judge.story.scene_words import is_first_person

_FAR_FUTURE = 2200  # From here on, a scene need only be believable.
_MAKE_BELIEVE = re.compile(r"\b(?:dream|pretend|imagin|thinks? of|stage\b|screen\b|films?\b|movie|cinema|theat)", re.I)
_HABIT_OR_MEMORY = re.compile(r"\b(?:each|every|always|usually|used to|ago|on \w+days)\b", re.I)
# In logits.
_SOME = 3.5
_MUCH = 8.0


def leeway(rule: Rule, scene: str, time: StoryTime, before: str, sentence: str) -> float:
    """The logits to take off the suspicion of some words, given their `sentence` and all that comes `before` them."""
    allowed = _SOME * bool(_MAKE_BELIEVE.search(before))  # They may be inside a dream, a game or a show.
    if rule == "moment" and _HABIT_OR_MEMORY.search(sentence):
        allowed += _SOME
    if rule == "place" and is_first_person(scene):  # Others may leave alone, but the narration goes where "I" go.
        allowed -= _SOME
    if rule == "realism" and (time.year or 0) >= _FAR_FUTURE:
        allowed += _MUCH
    return allowed
