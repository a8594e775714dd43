"""Trying a model on a short set of our own, and remembering how it did."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from referee import paths
from referee.judge.adviser import Audition, MoveOpinion, SceneOpinion, grounded, move_prompt, scene_prompt
from referee.judge.questions import Question
from referee.knowledge.llm.client import Llm
from referee.knowledge.llm.faults import LlmFault
from referee.knowledge.progress import progress
from referee.table.cases import case_lines, read_case
from referee.table.documents import read_document, update_document
from referee.table.scores import read_label

T = TypeVar("T")

FORMAT = 1
_MOST_FAULTS_IN_A_ROW = 5


class _Stored(Struct):
    format: int
    auditions: list[Audition]


def find_audition(model: str, url: str) -> Audition | None:
    """Raises BadInput if the file is damaged."""
    return next((held for held in _read() if (held.model, held.url) == (model, url)), None)


def keep_audition(audition: Audition) -> None:
    def updated() -> _Stored:
        others = [held for held in _read() if (held.model, held.url) != (audition.model, audition.url)]
        return _Stored(FORMAT, [*others, audition])

    update_document(_file(), updated)


def hold_audition(llm: Llm) -> Audition:
    """A failed answer counts as a wrong one. Raises LlmFault if the server keeps failing."""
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


def _file() -> Path:
    return paths.home() / "auditions.json"


def _read() -> list[Audition]:
    stored = read_document(_file(), _Stored, FORMAT)
    return stored.auditions if stored else []
