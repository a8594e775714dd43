"""The rules that a sentence can break: moment, place and realism."""

import math

from referee.games.storytime import StoryTime
from referee.judge.scenes import Flag, Rule, SceneQuestion
from referee.judge.story.anachronisms import find_anachronism
from referee.judge.story.magic import find_magic
from referee.judge.story.scene_time import setting, stated_hours, stated_jump, years_of
from referee.judge.story.suspicion import Suspicion
from referee.knowledge.cross_encoder import Reading
from referee.knowledge.sentences import Span

_USUAL_SENTENCES = 5
_LENGTH_PENALTY = 2.0
# Logits that exact knowledge adds to the cross-encoder's.
_CERTAIN = 8.0
_LIKELY = 1.5
_MAGIC_AS_FACT = 11.0
_FUTURE_LICENCE = -6.0
_FAR_FUTURE = 2200  # From here on, a scene need only be believable.


def suspect_sentence(rule: Rule, question: SceneQuestion, reading: Reading) -> Suspicion:
    """The sentence most suspected of breaking the rule."""
    logits = reading.faults[rule]
    time = setting(question.moment)
    suspects = [_suspect(rule, question, time, span, logit) for span, logit in logits.items()]
    worst = max(suspects, key=lambda suspect: suspect.score)
    # Every sentence is a chance for a false flag, so a long scene needs stronger evidence.
    chances = max(1, len(logits) / _USUAL_SENTENCES)
    return Suspicion(worst.score - _LENGTH_PENALTY * math.log(chances), worst.flag)


def _suspect(rule: Rule, question: SceneQuestion, time: StoryTime, span: Span, logit: float) -> Suspicion:
    sentence = question.text[slice(*span)]
    reason, support = _usual_reason(rule, question, time), 0.0
    if rule == "moment" and (jump := stated_jump(sentence, time)):
        reason, support = jump, _CERTAIN
    elif rule == "moment" and (hours := stated_hours(sentence, question.text[: span[0]])):
        reason, support = hours, _LIKELY
    elif rule == "realism" and (time.year or 0) >= _FAR_FUTURE:
        support = _FUTURE_LICENCE
    elif rule == "realism" and (magic := find_magic(sentence, question.text)):
        reason, support = magic, _MAGIC_AS_FACT
    elif rule == "realism" and (found := find_anachronism(sentence, time)):
        reason, support = found.reason, _CERTAIN if found.certain else _LIKELY
    return Suspicion(logit + support, Flag(rule, sentence, reason))


def _usual_reason(rule: Rule, question: SceneQuestion, time: StoryTime) -> str:
    if rule == "moment":
        return "The narration seems to go beyond the five minutes of the moment."
    if rule == "place":
        return f"The narration seems to leave the place, “{question.place}”."
    when = f" in {years}" if (years := years_of(time)) else ""
    return f"This is told as fact, but does not seem possible{when}."
