"""The rules that a few words can break: moment, place and realism."""

import math
import re
from collections.abc import Iterator

import numpy as np

from referee.games.storytime import StoryTime
from referee.judge.scenes import Flag, Rule, SceneQuestion
from referee.judge.story.anachronisms import anachronisms
from referee.judge.story.leeway import leeway
from referee.judge.story.magic import magic_signs
from referee.judge.story.place_signs import place_signs
from referee.judge.story.scene_time import setting, years_of
from referee.judge.story.signs import Sign
from referee.judge.story.suspicion import Suspicion
from referee.judge.story.time_signs import time_signs
from referee.knowledge.cross_encoder import Numbers, Reading
from referee.knowledge.sentences import Span, sentence_spans

_USUAL_TOKENS = 120
_DEEP_PAST = -100_000  # Before this, the cross-encoder takes the strange life of the time for fantasy.
_DEEP_PAST_LEEWAY = 7.0
_NEAR_A_SIGN = 20  # Characters on either side, whose tokens speak for it.
_SURE_OF_THE_WAY = 0.85
_FEWEST_QUOTED, _MOST_QUOTED = 3, 14  # Words.


def suspect_words(rule: Rule, question: SceneQuestion, reading: Reading) -> Suspicion:
    """The words most suspected of breaking the rule: by the cross-encoder alone, or with a sign."""
    logits, time = reading.faults[rule], setting(question.moment)
    peak = int(logits.argmax())
    score, at = _soft_maximum(logits), reading.spans[peak]
    reason = _usual_reason(rule, question, time, reading, peak)
    if rule == "realism" and (time.year or 0) < _DEEP_PAST:
        score -= _DEEP_PAST_LEEWAY * float(1 - reading.unreal["talking"][peak] - reading.unreal["anachronism"][peak])
    for sign in _signs(rule, question, time):
        near = reading.tokens_in((sign.span[0] - _NEAR_A_SIGN, sign.span[1] + _NEAR_A_SIGN))
        if (supported := _soft_maximum(logits[near]) + sign.weight) > score:
            score, at, reason = supported, sign.span, sign.reason
    sentence = next((span for span in sentence_spans(question.text) if at[1] <= span[1]), (0, len(question.text)))
    score -= leeway(rule, question.text, time, question.text[: at[0]], question.text[slice(*sentence)])
    # Every word is a chance for a false flag, so a long scene needs stronger evidence.
    score -= math.log(max(1, len(logits) / _USUAL_TOKENS))
    return Suspicion(score, Flag(rule, _quote(question.text, sentence, at, reading, rule), reason))


def _soft_maximum(logits: Numbers) -> float:
    return float(np.logaddexp.reduce(logits))


def _signs(rule: Rule, question: SceneQuestion, time: StoryTime) -> Iterator[Sign]:
    text = question.text
    if rule == "moment":
        yield from time_signs(text, time)
    elif rule == "place":
        yield from place_signs(text, question.place or "")
    else:
        yield from magic_signs(text)
        yield from anachronisms(text, time)


def _usual_reason(rule: Rule, question: SceneQuestion, time: StoryTime, reading: Reading, peak: int) -> str:
    if rule == "moment":
        return "This does not seem to fit in the same five minutes."
    if rule == "place":
        return f"This seems to happen somewhere other than “{question.place}”."
    when = f" in {years}" if (years := years_of(time)) else ""
    reasons = {
        "anachronism": f"This does not seem to belong{when or ' in its time'}.",
        "talking": "Something seems to talk here that cannot.",
        "fiction": "This seems to come from fiction, but is told as fact.",
        "magic": "This sounds like magic, but is told as fact.",
    }
    likely = (reasons[way] for way in reasons if reading.unreal[way][peak] > _SURE_OF_THE_WAY)
    return next(likely, f"This is told as fact, but does not seem possible{when}.")


def _quote(text: str, sentence: Span, at: Span, reading: Reading, rule: Rule) -> str:
    """The words at fault: those at `at`, and as many of their sentence as the cross-encoder would mark with them."""
    start, end = sentence
    words = [found.span() for found in re.compile(r"\S+").finditer(text, min(start, at[0]), end)]
    own = [number for number, (begins, ends) in enumerate(words) if begins < at[1] and ends > at[0]] or [0]
    first, last = own[0], own[-1]

    def marked(number: int) -> float:
        if not 0 <= number < len(words):
            return -math.inf
        return float(reading.quoted[rule][reading.tokens_in(words[number])].max(initial=-math.inf))

    while last - first + 1 < min(_MOST_QUOTED, len(words)):
        before, after = marked(first - 1), marked(last + 1)
        if max(before, after) < 0 and last - first + 1 >= _FEWEST_QUOTED:
            break
        first, last = (first - 1, last) if before > after or last + 1 == len(words) else (first, last + 1)
    if first < own[0] and last - first >= _FEWEST_QUOTED and text[slice(*words[first])] in ("and", "but", "so"):
        first += 1
    return text[words[first][0] : words[last][1]].rstrip(",;:")
