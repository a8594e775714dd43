"""How well an option would answer the story."""

import math
import re
from collections import Counter
from contextlib import suppress

from referee.errors import Unavailable
from referee.games.story.state import Story
from referee.players.narrator import tactics
from referee.players.narrator.answers import SLOT, library, mark
from referee.players.narrator.casting import label, pronouns_lacking
from referee.players.narrator.meaning import closeness
from referee.players.narrator.memory import Appearance, Memory
from referee.players.narrator.options import Option
from referee.players.narrator.staging import year_of
from referee.players.narrator.telling import is_in, threads_for
from referee.players.narrator.threads import Thread
from referee.players.narrator.wishes import Wish

_LAST_RESORT = 50.0
_RATING = 8.0
_GOOD_ENOUGH = 1.35  # Or the very best answer would begin every game.
_SITUATION = 2.0  # Times its chance.
_OTHER_END = 4.0  # The scene has said what the absent one is about, and a general answer might gainsay it.
_CLOSENESS = 1.0
_UNHEARD = 6.0
_DEED_AGAIN = 4.0
_THREAD_TWICE = 4.0
_NAMELESS = 0.5
_PASSER_BY = 2.0  # Nameless, nobody's kin or friend, and not whom the scene is about.
_NOT_THE_FIRST = 0.4  # A scene is mostly about the first person in it.
_EACH_SCENE_SINCE = 1.2
_ANSWERED_BEFORE = 1.0
_ITS_OWN_SCENE = 4.0
_SITUATION_AGAIN = 1.2
_PRONOUN_LACKING = 1.2
_FORM_AGAIN = 8.0
_PHRASE_HEARD = 0.6
_TONES = {
    "grave": {"sad": 0.4, "warm": 0.2, "tense": -0.4, "light": -_LAST_RESORT},
    "tender": {"sad": 0.2, "warm": 0.3, "tense": -0.3, "light": -0.8},
    "tense": {"tense": 0.3, "light": -1.0},
    "light": {"light": 0.4, "warm": 0.2, "sad": -0.8, "tense": -0.3},
    "plain": {"light": -0.2},
}


class Merits:
    """Weighs the options of one turn."""

    def __init__(self, story: Story, memory: Memory, wish: Wish) -> None:
        self._story, self._memory, self._wish = story, memory, wish
        own = [*(scene.told.text for scene in memory.scenes if not scene.by_human), *story.refused]
        self._heard = "\n".join(own).lower()
        self._forms = Counter(one.form for one in library().every_answer if one.form and mark(one.opens) in self._heard)
        self._phrases = _phrases(self._heard)

    def of(self, option: Option) -> float:
        answer = option.answer
        text = answer.then if option.follows_on else answer.opens
        merit = tactics.merit_of_setting(self._story, option.setting) + self._wish.merit(option)
        merit -= 2 * _LAST_RESORT * self._heard.count(mark(text))
        if option.follows_on:
            return merit - _ITS_OWN_SCENE / 2
        merit += _RATING * (min(answer.rating, _GOOD_ENOUGH) - 1) - _FORM_AGAIN * self._forms[answer.form]
        whole = f"{answer.opens} {answer.goes_on} {answer.asks}"
        if threads := threads_for(option):
            whole += f" {answer.sentence_for(threads[0].kind)}"
            merit -= 3 * (not threads[0].exists_in(year_of(option.frame.when)))
            merit -= _THREAD_TWICE * _has_it_twice(option, threads[0])
        merit -= _PHRASE_HEARD * len(_phrases(whole) & self._phrases) + _PRONOUN_LACKING * pronouns_lacking(
            whole, option.cast
        )
        return merit + self._of_source(option)

    def _of_source(self, option: Option) -> float:
        answer, source = option.answer, option.source
        if source is None:
            return 0
        since = [scene for scene in self._memory.scenes[source.number + 1 :] if scene.by_human == source.by_human]
        merit = -_EACH_SCENE_SINCE * math.sqrt(len(since)) - _ANSWERED_BEFORE * bool(since)
        merit -= _ITS_OWN_SCENE * (not source.by_human)
        if not self._wish.wants_tone(answer.tone):
            merit += min(_TONES[mood].get(answer.tone, 0) for mood in (source.mood, self._memory.mood))
        if "unheard" in answer.needs:
            return merit - _UNHEARD
        for letter in answer.roles:
            one = option.cast[letter]
            if isinstance(one, Appearance) and not one.person.is_named:
                is_minor = not one.person.of and one.person.label.startswith("the ") and one is not source.people[0]
                merit -= _PASSER_BY if is_minor else _NAMELESS
            merit -= _NOT_THE_FIRST * (
                letter == "A" and not option.situation and one is not source.who_is("here", "left")[0]
            )
            merit -= 0.3 * (len(label(one).split()) > 3)
        if source.deed and "{doing}" in answer.opens:
            merit -= _DEED_AGAIN * self._heard.count(source.deed.lower())
        with suppress(Unavailable):
            merit += _CLOSENESS * closeness(source.text)[answer.opens] if source.text and source.by_human else 0
        if shown := option.situation:
            again = sum(mark(other.opens) in self._heard for other in shown.situation.answer)
            merit += (_SITUATION + _OTHER_END * ("B" in shown.cast)) * shown.chance - _SITUATION_AGAIN * again
        return merit


def _has_it_twice(option: Option, thread: Thread) -> bool:
    """Whether a scene that is built around its thread would have it again as the deed or the thing."""
    if not option.answer.around or not option.source:
        return False
    again = [option.source.deed * ("{doing}" in option.answer.opens), *(label(one) for one in option.cast.values())]
    return is_in(thread, " ".join(again))


def _phrases(text: str) -> set[tuple[str, ...]]:
    """Every run of four words."""
    words = re.findall(
        r"[\w']+",
        re.sub(r"\b(?:she|her|him|his)\b", "he", SLOT.sub(lambda slot: "he" if slot[2] else "_", text).lower()),
    )
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))
