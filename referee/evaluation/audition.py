"""Trying a model on a short set of our own."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from referee import paths
from referee.evaluation.cases import case_lines, read_case
from referee.evaluation.scores import read_label
from referee.judge.adviser import Audition, MoveOpinion, SceneOpinion, grounded, move_prompt, scene_prompt
from referee.judge.questions import Question
from referee.knowledge.llm.client import Llm
from referee.knowledge.llm.faults import LlmFault
from referee.knowledge.progress import progress

T = TypeVar("T")

_MOST_FAULTS_IN_A_ROW = 5


def hold_audition(llm: Llm) -> Audition:
    """Score a model. A failed answer counts as a wrong one. Raises LlmFault if the server keeps failing."""
    cases = [read_case(line) for _, line in case_lines(str(paths.DATA / "audition.jsonl"))]
    moves, scenes, false_alarms = [], [], 0
    patience = _Patience()
    for question, fields in progress(cases, f"Auditioning {llm.model}", len(cases)):
        label = read_label(question, fields)
        if isinstance(question, Question):
            on_move = patience.attempt(llm.insist, move_prompt(question), MoveOpinion)
            moves.append(on_move is not None and on_move.fair == (label.label == "approve"))
        else:
            on_scene = patience.attempt(llm.insist, scene_prompt(question), SceneOpinion)
            flagged = {fault.rule for fault in grounded(question, on_scene)} if on_scene else None
            scenes.append(flagged == set(label.flags or ()))
            false_alarms += bool(flagged and not label.flags)
    today = date.today().isoformat()
    return Audition(llm.model, llm.server.url, today, len(moves), sum(moves), len(scenes), sum(scenes), false_alarms)


class _Patience:
    def __init__(self) -> None:
        self._faults = 0

    def attempt(self, call: Callable[..., T], *arguments: object) -> T | None:
        try:
            answer = call(*arguments)
        except LlmFault as fault:
            self._faults += 1
            if self._faults >= _MOST_FAULTS_IN_A_ROW:
                raise LlmFault(f"The audition was stopped: {fault}.") from fault
            return None
        self._faults = 0
        return answer
