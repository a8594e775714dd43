"""Puts passages on the page, with an ear for what the table has already heard."""

import re
from collections.abc import Iterable
from random import Random

from referee.games.story.state import Story
from referee.knowledge.sentences import sentence_spans
from referee.players.narrator.material import SEAM, Passage, find_term, mark, passages
from referee.players.narrator.stage import Stage

MOST_SENTENCES = 4
_PRONOUNS = {
    "woman": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "man": {"he": "he", "him": "him", "his": "his", "himself": "himself"},
}
_PREFERENCE = 2.5  # How much likelier each further condition makes a passage, since it suits the scene more closely.


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def fill(beat: str, stage: Stage) -> str:
    text = beat.format_map(stage.slots)
    return re.sub(r"(^|(?<!\b[A-Z])[.] (?:/ )?)(\w)", lambda found: found[1] + found[2].upper(), text)


def names(sex: str, stage: Stage | None = None) -> list[str]:
    """The names of the stage's own people, or else names from anywhere. With no stage, all names."""
    lines = [line for line in passages("names") if line.label == sex]
    if stage:
        lines = [line for line in lines if line.fits(stage.facts, stage.year)]
        lines = [line for line in lines if line.tags] or lines
    return [name for line in lines for name in line.terms]


def sex_in(beat: str) -> str | None:
    return next((sex for sex in _PRONOUNS if f"{{{sex}}}" in beat), None)


def person_in(text: str) -> tuple[str, str] | None:
    """The sex and the name of the first of our people in a scene."""
    sexes = {name: sex for sex in _PRONOUNS for name in names(sex)}
    return next(((sexes[word], word) for word in re.findall(r"\w+", text) if word in sexes), None)


def starring(stage: Stage, sex: str, name: str) -> Stage:
    return stage.having("someone", name=name, **{sex: name}, **_PRONOUNS[sex])


class Page:
    """One attempt at a scene. `drafts` are earlier attempts, which count as heard."""

    def __init__(self, story: Story, rng: Random, drafts: Iterable[str] = ()) -> None:
        self.story = story
        self.rng = rng
        texts = [*(told.text for told in story.scenes), *story.refused, *drafts]
        self.heard = "\n".join(texts).lower()

    def has_used(self, beat: str) -> bool:
        return mark(beat) in self.heard

    def ranked(self, name: str, stage: Stage) -> list[Passage]:
        """The passages that fit, in a random order that favours the closest fits and ends with the used ones."""
        fitting = [passage for passage in passages(name) if passage.fits(stage.facts, stage.year)]
        return sorted(fitting, key=lambda passage: (self.has_used(passage.text), self._lot(passage)))

    def opening(self, name: str, stage: Stage, strands: list[Stage]) -> Passage:
        """The vignette or arc for a new scene. It may be built around the first strand, if it is still unused."""
        ranked = self.ranked(name, stage | strands[0] if strands else stage)
        return next(passage for passage in ranked if "{thing}" not in passage.text or not self.has_used(passage.text))

    def line(self, name: str, stage: Stage) -> str:
        """A sentence that has not been heard, or nothing if there is none."""
        filled = (fill(passage.text, stage) for passage in self.ranked(name, stage))
        text = next((text for text in filled if text.lower() not in self.heard), "")
        self.heard += f"\n{text.lower()}"
        return text

    def cast(self, beat: str, stage: Stage) -> Stage:
        """The stage with a new person for the beat, if it has one."""
        sex = sex_in(beat)
        if sex is None:
            return stage
        local = names(sex, stage)
        taken = " ".join([self.heard, *(seat.name for seat in self.story.seats)])
        unused = [name for name in local if not find_term(name, taken)]
        return starring(stage, sex, self.rng.choice(unused or local))

    def compose(self, beat: str, stage: Stage, lines: list[str]) -> str:
        """The beat with the first of the lines at its seam and the others after it, less what has been heard."""
        lines = [line for line in lines if line]
        opening, _, close = fill(beat, stage).partition(SEAM)
        parts = [self._unheard(opening), lines[:1], self._unheard(close), lines[1:]]
        return " ".join([sentence for part in parts for sentence in part if sentence][:MOST_SENTENCES])

    def _unheard(self, text: str) -> list[str]:
        return [sentence for sentence in sentences(text) if sentence.lower() not in self.heard]

    def _lot(self, passage: Passage) -> float:
        bespoke = "{thing}" in passage.text and passage.label or any(tag[0] == "=" for tag in passage.tags)
        closeness = len(passage.tags) + bool(bespoke)
        return self.rng.expovariate(_PREFERENCE**closeness)
