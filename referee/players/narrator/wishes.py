"""What a player would like of another scene: "sadder", "about Peter", "ask me something"."""

import re
from contextlib import suppress
from dataclasses import dataclass

from referee.errors import Unavailable
from referee.players.narrator.answers import At, Tone
from referee.players.narrator.casting import label
from referee.players.narrator.meaning import closeness
from referee.players.narrator.memory import Thing
from referee.players.narrator.options import Option

_TONES: dict[Tone, str] = {
    "sad": "sad|sadder|sadness|melancholy|bleak|bleaker|sombre|somber|grave|graver|serious|tragic|heavier",
    "warm": "warm|warmer|kind|kinder|gentle|gentler|tender|sweet|sweeter|happy|happier|hopeful|nice|nicer|softer",
    "tense": "tense|tenser|tension|dark|darker|scary|scarier|ominous|sinister|drama|dramatic|angry|angrier|suspense",
    "light": "light|lighter|funny|funnier|silly|sillier|comic|comedy|playful|cheerful|jokes?|fun",
    "plain": "plain|plainer|simple|simpler|quiet|quieter|calm|calmer|ordinary",
}
_TIMES: dict[At, str] = {
    "later": "later|after|afterwards|future",
    "earlier": "earlier|past",
    "before": "before|led",
    "next": "next",
}
_DENIED = r"\b(?:less|not|no|without|too|don'?t|stop)\b(?: \w+){0,2} "
_GRANTED = 16.0  # More than any other merit.


@dataclass(frozen=True)
class Wish:
    text: str = ""

    @property
    def asks(self) -> bool | None:
        """Whether the scene should end on a question, if the wish says."""
        return self._wants("questions?|ask|asking") > 0 if self._wants("questions?|ask|asking") else None

    def wants_tone(self, tone: Tone) -> bool:
        return self._wants(_TONES[tone]) > 0

    def merit(self, option: Option) -> float:
        if not self.text:
            return 0
        answer = option.answer
        merit = _GRANTED * (self._wants(_TONES[answer.tone]) + self._wants(_TIMES.get(answer.at, "elsewhere")))
        for letter, one in option.cast.items():
            names = [one.head] if isinstance(one, Thing) else [*one.person.label.split()[-1:], one.person.role]
            if letter in answer.roles and (
                wanted := self._wants("|".join(map(re.escape, filter(None, [label(one), *names]))))
            ):
                is_subject = re.search(r"\{([A-DT])\}", answer.opens)
                merit += _GRANTED * wanted * (2 if is_subject and is_subject[1] == letter else 1.5)
        with suppress(Unavailable):
            merit += _GRANTED * closeness(self.text)[answer.opens]
        return merit

    def _wants(self, words: str) -> int:
        """1 if the wish asks for one of the words, and -1 if it asks for less of it."""
        if re.search(rf"{_DENIED}(?:{words})s?\b", self.text, re.IGNORECASE):
            return -1
        return int(bool(re.search(rf"\b(?:{words})s?\b", self.text, re.IGNORECASE)))
