"""The LLM as one more source. It is always heard; how much it counts follows from its audition."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.games.rulebooks import Rule
from referee.judge import llm_questions
from referee.judge.audition import Audition
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion, Ruling, Strictness
from referee.judge.scenes import Flag, SceneQuestion, SceneRuling
from referee.judge.verdict import decide, tilt
from referee.words.slurs import is_slur

if TYPE_CHECKING:
    from referee.knowledge.llm.client import Llm

Chances = Mapping[Claim, float]

_UNTRIED_WEIGHT = 0.07  # Enough to tip a claim that is between 45% and 55%, and no other.
_SUREST = 0.95  # A model that says 99.9% is right no more often.
_SETTLED = 0.9  # On a close call, it is not asked about a claim with evidence that is as sure as this.
_SURE_OF_A_FAULT = 0.8
_CLAIMS = {
    "holds": "“{other}” {is_} a part, a material or a defining feature of “{word}”",
    "opposite": "“{other}” {is_} the opposite of “{word}”",
    "scale": "“{other}” {is_} a larger or smaller version of “{word}”",
    "fits": "“{word}” {is_} at home in the Space",
}
_FAULTS: dict[Rule, str] = {
    "moment": "The scene seems to go beyond its five minutes.",
    "place": "The scene seems to leave the place.",
    "realism": "Something seems to happen that could not.",
    "thread": "No thread seems to be mentioned.",
    "link": "Nothing of an earlier scene seems to return.",
}


class Adviser:
    def __init__(self, llm: "Llm", audition: Audition | None = None) -> None:
        self.llm = llm
        self._audition = None if audition and audition.is_outdated else audition

    def on_move(self, question: Question, opinions: Sequence[Opinion], strictness: Strictness, in_full: bool) -> Ruling:
        """The ruling once the model has been heard: on the claims in doubt or, `in_full`, on them all."""
        alone = decide(opinions, strictness)
        claims = question.claims() if in_full else in_doubt(question, opinions)
        chances = self.llm.or_none(lambda: answers_on(self.llm, claims))
        if not chances:
            return alone
        weight = self._audition.weight if self._audition else _UNTRIED_WEIGHT
        is_weighed = question.operation != "constellation"  # The audition's close calls hold no declaration.
        ruling = decide(heeding(opinions, chances, weight), strictness) if is_weighed else alone
        if not self._audition and ruling.verdict != alone.verdict:
            ruling = alone
        said = (self._finding(claim, chance) for claim, chance in chances.items())
        return replace(ruling, findings=(*ruling.findings, *(one for one in said if not is_slur(one.text))))

    def on_scene(self, question: SceneQuestion, ruling: SceneRuling) -> SceneRuling:
        """A model that has not earned the right to flag a scene still has its say, in the notes."""
        found = self.llm.or_none(lambda: faults_seen(self.llm, question))
        if found is None:
            return ruling
        flagged = {flag.rule for flag in ruling.flags}
        counts = bool(self._audition and self._audition.may_flag)
        raised = [flag for flag in found if counts and flag.rule not in flagged]
        notes = [_remark(flag, flag.rule in flagged) for flag in found if flag not in raised]
        if flagged and not found:
            notes.append(f"{self.llm.model} sees no fault.")
        asked = llm_questions.askable_rules(question)
        unchecked = tuple(rule for rule in ruling.unchecked if not (counts and rule in asked))
        return SceneRuling((*ruling.flags, *raised), unchecked, (*ruling.notes, *notes))

    def _finding(self, claim: Claim, chance: float) -> Finding:
        holds = chance >= 0.5
        text = _CLAIMS[claim.relation].format(word=claim.word, other=claim.other, is_="is" if holds else "is not")
        return Finding(self.llm.model, f"The LLM thinks that {text}.", "for" if holds else "against")


def in_doubt(question: Question, opinions: Sequence[Opinion]) -> list[Claim]:
    """The claims of a close call that are worth a question."""
    doubted = {one.claim for one in opinions if one.is_guess or 1 - _SETTLED < one.probability < _SETTLED}
    return [claim for claim in question.claims() if claim in doubted]


def heeding(opinions: Sequence[Opinion], chances: Chances, weight: float) -> list[Opinion]:
    """The opinions, each moved by the model's answer. A precedent is beyond doubt, and stays so."""

    def moved(opinion: Opinion) -> Opinion:
        chance = min(max(chances.get(opinion.claim, 0.5), 1 - _SUREST), _SUREST)
        return replace(opinion, probability=tilt(opinion.probability, math.pow(chance / (1 - chance), weight)))

    return [moved(opinion) for opinion in opinions]


def answers_on(llm: "Llm", claims: Sequence[Claim], afresh: bool = False) -> Chances:
    """The model's chance that each claim holds. Raises LlmFault."""
    return {claim: llm.answer(llm_questions.about_claim(claim), afresh) for claim in claims}


def faults_seen(llm: "Llm", scene: SceneQuestion, afresh: bool = False) -> list[Flag]:
    """Unless the fault is an absence, the model must quote words that are really in the scene. Raises LlmFault."""
    found = []
    for rule in llm_questions.askable_rules(scene):
        yes = llm.answer(llm_questions.about_rule(scene, rule), afresh)
        if llm_questions.asks_for_a_presence(rule):
            if 1 - yes >= _SURE_OF_A_FAULT:
                found.append(Flag(rule, "", _FAULTS[rule], llm.model))
        elif yes >= _SURE_OF_A_FAULT:
            quote = llm.copy(llm_questions.for_a_quote(scene, rule)).strip().partition("\n")[0].strip(' "“”*.')
            if quote and quote in scene.text:
                found.append(Flag(rule, quote, _FAULTS[rule], llm.model))
    return found


def _remark(doubt: Flag, agrees: bool) -> str:
    opening = f"{doubt.source} {'agrees on' if agrees else 'wonders about'} the {doubt.rule} rule."
    quote = "" if is_slur(doubt.quote) else doubt.quote and f'"{doubt.quote}"'
    return " ".join(part for part in (opening, "" if agrees else doubt.reason, quote) if part)
