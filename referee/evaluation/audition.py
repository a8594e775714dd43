"""Trying a model on short sets of our own: plain moves, moves that are close calls for the referee, and scenes."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import TypeVar

from referee import paths
from referee.evaluation.cases import case_lines, read_case
from referee.evaluation.scores import Label, read_label
from referee.judge.adviser import Chances, answers_on, faults_seen, heeding, in_doubt
from referee.judge.audition import QUESTIONS, Audition
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.ruling import Opinion
from referee.judge.scenes import SceneQuestion
from referee.judge.verdict import chance_that_all_hold
from referee.knowledge.llm.client import Llm
from referee.knowledge.llm.faults import LlmFault
from referee.knowledge.progress import progress

T = TypeVar("T")

_MOST_FAULTS_IN_A_ROW = 5
_WEIGHTS = [tenths / 10 for tenths in range(16)]
_BEYOND_LUCK = 0.7  # A coin gets this share of 40 plain moves right less than once in a hundred auditions.
_LEAST_GAIN = 3  # Close calls. Fewer could be luck.
_CAUTION = 4.0  # The set is short, so a weight must explain this much more, in log-likelihood, for its square.


@dataclass(frozen=True)
class _CloseCall:
    opinions: Sequence[Opinion]
    answers: Chances
    is_fair: bool

    def chance_of_being_right(self, weight: float) -> float:
        fair = chance_that_all_hold([one.probability for one in heeding(self.opinions, self.answers, weight)])
        return fair if self.is_fair else 1 - fair


def hold_audition(llm: Llm) -> Audition:
    """Score a model. A failed answer counts as a wrong one. Raises LlmFault if the server keeps failing."""
    moves, scenes, false_alarms = [], [], 0
    patience, referee = _Patience(), Referee()
    for question, label in _cases("audition.jsonl", f"Auditioning {llm.model}"):
        if isinstance(question, Question):
            answers = patience.attempt(partial(answers_on, llm, question.claims(), afresh=True))
            moves.append(answers is not None and (min(answers.values()) >= 0.5) == (label.label == "approve"))
        else:
            found = patience.attempt(partial(faults_seen, llm, question, afresh=True))
            scenes.append(found is not None and {flag.rule for flag in found} == set(label.flags or ()))
            false_alarms += bool(found and not label.flags)
    calls = []
    for question, label in _cases("close-calls.jsonl", "Asking about close calls"):
        assert isinstance(question, Question)
        opinions = referee.opinions(question)
        answers = patience.attempt(partial(answers_on, llm, in_doubt(question, opinions), afresh=True))
        calls.append(_CloseCall(opinions, answers or {}, label.label == "approve"))
    weight = _earned_weight(calls) if sum(moves) >= _BEYOND_LUCK * len(moves) else 0.0
    return Audition(
        llm.model,
        llm.server.url,
        date.today().isoformat(),
        moves=len(moves),
        moves_right=sum(moves),
        scenes=len(scenes),
        scenes_right=sum(scenes),
        false_alarms=false_alarms,
        questions=QUESTIONS,
        close_calls=len(calls),
        right_alone=_right(calls, 0),
        right_together=_right(calls, weight),
        weight=weight,
    )


def _earned_weight(calls: Sequence[_CloseCall]) -> float:
    """The weight that makes the right answers likeliest, if it also gets more of them right."""

    def merit(weight: float) -> float:
        return sum(math.log(call.chance_of_being_right(weight) + 1e-3) for call in calls) - _CAUTION * weight**2

    best = max(_WEIGHTS, key=merit)
    return best if _right(calls, best) >= _right(calls, 0) + _LEAST_GAIN else 0.0


def _right(calls: Sequence[_CloseCall], weight: float) -> int:
    return sum(call.chance_of_being_right(weight) > 0.5 for call in calls)


def _cases(file: str, doing: str) -> Iterable[tuple[Question | SceneQuestion, Label]]:
    cases = [read_case(line) for _, line in case_lines(str(paths.DATA / file))]
    return progress([(question, read_label(question, fields)) for question, fields in cases], doing, len(cases))


class _Patience:
    def __init__(self) -> None:
        self._faults = 0

    def attempt(self, call: Callable[[], T]) -> T | None:
        try:
            answer = call()
        except LlmFault as fault:
            self._faults += 1
            if self._faults >= _MOST_FAULTS_IN_A_ROW:
                raise LlmFault(f"The audition was stopped: {fault}.") from fault
            return None
        self._faults = 0
        return answer
