"""Puts passages on the page, with an ear for what the table has already heard."""

import math
import re
from collections.abc import Iterable
from random import Random

from referee.games.story.state import Story
from referee.knowledge.sentences import sentence_spans
from referee.players.narrator.circumstances import Circumstances
from referee.players.narrator.material import Passage, find_term, mark, passages

_PRONOUNS = {
    "woman": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "man": {"he": "he", "him": "him", "his": "his", "himself": "himself"},
}
_PREFERENCE = 6  # How much likelier each further condition makes a passage, since it suits the scene more closely.
_WIDE_TAGS = {
    "people", "settled", "lately", "someone", "topic", "abroad", "town", "awake", "public", "indoors", "outdoors",
}  # fmt: skip
_SUBJECT = re.compile(r"(^|^[^,]*, )\{(?:wo)?man\}(?= (?:is|has) )")
_LOOKS_BACK = re.compile(r"\b(?:this|here|now|also|too|as well|afterwards|will|the \w+ that)\b")


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def fill(beat: str, circumstances: Circumstances) -> str:
    text = beat.format_map(circumstances.slots)
    return re.sub(r"(^|(?<!\b[A-Z])[.] )(\w)", lambda found: found[1] + found[2].upper(), text)


def names(sex: str, circumstances: Circumstances | None = None) -> list[str]:
    """The names of the local people, or else names from anywhere. With no circumstances, all names."""
    lines = [line for line in passages("names") if line.label == sex]
    if circumstances:
        lines = [line for line in lines if line.fits(circumstances.facts, circumstances.year)]
        lines = [line for line in lines if line.tags] or lines
    return [name for line in lines for name in line.terms]


def has_motif(beat: str) -> bool:
    return bool(re.search(r"\{(?:thing|the|bare|subject)\}", beat))


def sex_in(beat: str) -> str | None:
    return next((sex for sex in _PRONOUNS if f"{{{sex}}}" in beat), None)


def person_in(text: str) -> tuple[str, str] | None:
    """The sex and the name of the first of our people in a scene."""
    sexes = {name: sex for sex in _PRONOUNS for name in names(sex)}
    return next(((sexes[word], word) for word in re.findall(r"\w+", text) if word in sexes), None)


def starring(circumstances: Circumstances, sex: str, name: str) -> Circumstances:
    return circumstances.having("someone", name=name, **{sex: name}, **_PRONOUNS[sex])


class Page:
    """One attempt at a scene. `drafts` are earlier attempts, which count as heard."""

    def __init__(self, story: Story, rng: Random, drafts: Iterable[str] = ()) -> None:
        self.story = story
        self.rng = rng
        texts = [*(told.text for told in story.scenes), *story.refused, *drafts]
        self._said: list[str] = []  # Lines of this scene, so that two strands do not share a turn of phrase.
        self.heard = "\n".join(texts).lower()

    def has_used(self, beat: str) -> bool:
        return mark(beat) in self.heard or any(mark(beat) in line.lower() for line in self._said)

    def ranked(self, name: str, circumstances: Circumstances) -> list[Passage]:
        """The passages that fit, in a random order that favours the closest fits and ends with the used ones."""
        fitting = [passage for passage in passages(name) if passage.fits(circumstances.facts, circumstances.year)]
        return sorted(fitting, key=lambda passage: (self.has_used(passage.text), self._lot(passage)))

    def opening(self, name: str, circumstances: Circumstances, strands: list[Circumstances]) -> Passage:
        """The vignette or arc for a new scene. It may be built around the first strand, if it is still unused."""
        ranked = self.ranked(name, circumstances | strands[0] if strands else circumstances)
        if len(strands) > 1:  # Two added sentences would outweigh the scene.
            ranked.sort(key=lambda passage: not has_motif(passage.text) or set(passage.tags) <= _WIDE_TAGS)
        return next(passage for passage in ranked if not has_motif(passage.text) or not self.has_used(passage.text))

    def line(self, name: str, circumstances: Circumstances) -> str:
        """A sentence that has not been heard, or nothing if there is none."""
        filled = (fill(passage.text, circumstances) for passage in self.ranked(name, circumstances))
        text = next((text for text in filled if text.lower() not in self.heard), "")
        self._said.append(text)
        return text

    def cast(self, beat: str, circumstances: Circumstances) -> Circumstances:
        """The circumstances with a new person for the beat, if it has one."""
        sex = sex_in(beat)
        if sex is None:
            return circumstances
        local = names(sex, circumstances)
        taken = " ".join([self.heard, *(seat.name for seat in self.story.seats)])
        unused = [name for name in local if not find_term(name, taken)]
        return starring(circumstances, sex, self.rng.choice(unused or local))

    def compose(self, beat: str, circumstances: Circumstances, lines: list[str], introduce: bool = False) -> str:
        """The beat and then the lines, less what has been heard. A line may `introduce` the person instead."""
        opening = next((line for line in lines if _introduces(line, circumstances)), "")
        if introduce and opening and _SUBJECT.search(beat) and (len(lines) > 1 or self.rng.random() < 0.7):
            beat = _SUBJECT.sub(r"\1{he}", beat, count=1)
        else:
            opening = ""
        unheard = [sentence for sentence in sentences(fill(beat, circumstances)) if sentence.lower() not in self.heard]
        parts = [part for part in (opening, *unheard) if part]
        for line in lines:
            if line and line != opening:
                smooth = _following(parts[-1] if parts else "", line, circumstances)
                parts.append(line if smooth.lower() in self.heard else smooth)
        return " ".join(parts)

    def _lot(self, passage: Passage) -> float:
        built_around_motif = has_motif(passage.text) and bool(passage.label)
        closeness = (
            len(set(passage.tags) - _WIDE_TAGS)
            + (passage.first_year > -math.inf)
            + (built_around_motif or any(tag.startswith("=") for tag in passage.tags))
        )
        return self.rng.expovariate(_PREFERENCE**closeness)


def _following(sentence: str, line: str, circumstances: Circumstances) -> str:
    """The line with a pronoun for the name, if the sentence before it leaves no doubt who is meant."""
    if "name" not in circumstances.slots:
        return line
    name, pronoun = circumstances.slots["name"], circumstances.slots["he"].capitalize()
    return re.sub(f"^{name} ", f"{pronoun} ", line) if sentence.startswith((f"{name} ", f"{pronoun} ")) else line


def _introduces(line: str, circumstances: Circumstances) -> bool:
    """Whether the line can be the first that the table hears of the person."""
    describes = re.match(rf"{circumstances.slots.get('name')} (?:has|is|carries|once|was) ", line)
    return bool(describes) and not _LOOKS_BACK.search(line)
