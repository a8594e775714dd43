"""The LLM as one more source. It is always heard; how much it counts follows from its audition."""

import math
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from referee.games.rulebooks import Rule
from referee.judge.questions import Question
from referee.judge.ruling import Finding, Lean, Ruling
from referee.judge.scenes import Flag, SceneQuestion, SceneRuling
from referee.judge.verdict import SURE
from referee.knowledge.llm import prompts
from referee.text import harmless
from referee.words.slurs import is_slur

if TYPE_CHECKING:
    from referee.knowledge.llm.client import Llm

_UNTRIED_WEIGHT = 0.2  # In log-odds: enough to tip a call that is between 45% and 55%, and no other.
_WORTH_HEARING = 0.75  # A model must be right more often than this to count at all.
_TRUSTED_ON_SCENES = 0.85
_ABSENCES: tuple[Rule, ...] = ("thread", "link")
_LONGEST_REASON = 300


class MoveOpinion(Struct):
    reason: str
    fair: bool


class Fault(Struct):
    rule: Rule
    quote: str
    reason: str


class SceneOpinion(Struct):
    faults: list[Fault]


class Audition(Struct, frozen=True):
    """How one model at one address did on the project's own short set."""

    model: str
    url: str
    date: str
    moves: int
    moves_right: int
    scenes: int
    scenes_right: int
    false_alarms: int

    @property
    def weight(self) -> float:
        """What its opinion adds to the log-odds of a move. The score is shrunk, since the set is short."""
        return max(0.0, 1.5 * (_log_odds((self.moves_right + 1) / (self.moves + 2)) - _log_odds(_WORTH_HEARING)))

    @property
    def may_flag(self) -> bool:
        return self.scenes_right >= _TRUSTED_ON_SCENES * self.scenes and self.false_alarms <= 1


class Adviser:
    def __init__(self, llm: "Llm", audition: Audition | None = None) -> None:
        self.llm = llm
        self._audition = audition

    def on_move(self, question: Question, ruling: Ruling) -> Ruling:
        opinion = self.llm.ask(move_prompt(question), MoveOpinion)
        if not opinion:
            return ruling
        text = f"{'Fair' if opinion.fair else 'Not fair'}, says the LLM. {_quotable(opinion.reason)}".strip()
        heard = replace(
            ruling, findings=(*ruling.findings, Finding(self._name, text, "for" if opinion.fair else "against"))
        )
        if ruling.confidence == 1 or (not self._audition and ruling.verdict != "unsure"):
            return heard
        weight = self._audition.weight if self._audition else _UNTRIED_WEIGHT
        odds = _log_odds(ruling.confidence) * (1 if ruling.lean == "approve" else -1) + (
            weight if opinion.fair else -weight
        )
        lean: Lean = ruling.lean if odds == 0 else "approve" if odds > 0 else "deny"
        confidence = round(1 / (1 + math.exp(-abs(odds))), 3)
        sure = confidence >= SURE and self._audition is not None
        return replace(heard, verdict=lean if sure else "unsure", lean=lean, confidence=confidence)

    def on_scene(self, question: SceneQuestion, ruling: SceneRuling) -> SceneRuling:
        """A model that has not earned the right to flag a scene still has its say, in the notes."""
        opinion = self.llm.ask(scene_prompt(question), SceneOpinion)
        if not opinion:
            return ruling
        flagged = {flag.rule for flag in ruling.flags}
        found = [
            Flag(fault.rule, fault.quote, _quotable(fault.reason), self._name) for fault in grounded(question, opinion)
        ]
        counts = bool(self._audition and self._audition.may_flag)
        raised = [flag for flag in found if counts and flag.rule not in flagged]
        notes = [_remark(flag, flag.rule in flagged) for flag in found if flag not in raised]
        if flagged and not found:
            notes.append(f"{self._name} sees no fault.")
        unchecked = tuple(rule for rule in ruling.unchecked if not (counts and rule in _askable(question)))
        return SceneRuling((*ruling.flags, *raised), unchecked, (*ruling.notes, *notes))

    @property
    def _name(self) -> str:
        return self.llm.model


def move_prompt(question: Question) -> prompts.Messages:
    terms = " and ".join(f'"{term}"' for term in question.terms)
    claim = {
        "invert": f'{terms} is the opposite of "{question.word}"',
        "transmute": f'{terms} is the same sort of thing as "{question.word}", only larger or smaller',
        "fit": f'"{question.word}" could turn up in the Space',
    }.get(question.operation, f'{terms} are each a constituent or a defining term of "{question.word}"')
    space = {"space": question.space, "new words": question.new_words} if question.space else {}
    return prompts.messages("judge-move", {"claim": claim, **space})


def scene_prompt(question: SceneQuestion) -> prompts.Messages:
    given = {"set at": question.moment, "place": question.place, "threads": question.threads}
    facts: dict[str, object] = {"rules to check": _askable(question)} | {
        key: fact for key, fact in given.items() if fact
    }
    scene = prompts.shortened(question.text, _room_for_scene())
    if "link" in question.rules:
        room = prompts.room_left("judge-scene", facts | {"earlier scenes": [], "scene": scene})
        facts["earlier scenes"] = prompts.latest_that_fit(question.earlier, room)
    return prompts.messages("judge-scene", facts | {"scene": scene})


def grounded(question: SceneQuestion, opinion: SceneOpinion) -> list[Fault]:
    """One fault for each rule that was asked about, and only if its quote is really in the scene."""
    faults = [
        fault
        for fault in opinion.faults
        if fault.rule in _askable(question)
        and fault.quote in question.text
        and (fault.quote.strip() or fault.rule in _ABSENCES)
    ]
    return list({fault.rule: fault for fault in faults}.values())


def _remark(doubt: Flag, agrees: bool) -> str:
    opening = f"{doubt.source} {'agrees on' if agrees else 'wonders about'} the {doubt.rule} rule."
    quote = "" if is_slur(doubt.quote) else doubt.quote and f'"{doubt.quote}"'
    return " ".join(part for part in (opening, doubt.reason, quote) if part)


def _askable(question: SceneQuestion) -> list[Rule]:
    """An absence cannot be told from a scene that had to be shortened."""
    whole = prompts.shortened(question.text, _room_for_scene()) == question.text
    lacking = {
        "place": not question.place,
        "thread": not (question.threads and whole),
        "link": not (question.earlier and whole),
    }
    return [rule for rule in question.rules if not lacking.get(rule)]


def _room_for_scene() -> int:
    return prompts.room_left("judge-scene", {}) - 1200  # The rest is for the set-up and the latest earlier scene.


def _quotable(reason: str) -> str:
    line = " ".join(harmless(reason).split())
    return "" if is_slur(line) else line[:_LONGEST_REASON]


def _log_odds(probability: float) -> float:
    return math.log(probability / (1 - probability))
