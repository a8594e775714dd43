"""Scoring the judge against labelled cases."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import msgspec
from msgspec import Struct

from referee.errors import BadInput
from referee.games.rulebooks import RULES, Rule
from referee.judge.asking import OPERATIONS
from referee.judge.precedents import say_question
from referee.judge.questions import Question
from referee.judge.ruling import Lean, Ruling
from referee.judge.scenes import SceneQuestion, SceneRuling

_BANDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.001)


class Label(Struct):
    """The truth about a case: a move's `label`, or a scene's `flags` and a `kind` such as "blatant" or "subtle".

    Where a scene has `judged`, the truth is known for those rules alone, and no other is scored.
    """

    label: Lean | None = None
    flags: list[Rule] | None = None
    kind: str = ""
    judged: list[Rule] | None = None


def read_label(question: Question | SceneQuestion, fields: Mapping[str, Any]) -> Label:
    try:
        label = msgspec.convert(fields, Label)
    except msgspec.ValidationError as error:
        raise BadInput(f"{error}. Mend the label.") from error
    if isinstance(question, Question) and not label.label:
        raise BadInput('To be scored, a move needs "label": "approve" or "deny".')
    if isinstance(question, SceneQuestion) and label.flags is None:
        raise BadInput('To be scored, a scene needs "flags": the rules that it breaks, or [].')
    return label


class Share(Struct):
    count: int
    of: int

    def __str__(self) -> str:
        return f"{self.count / self.of:.1%} ({self.count} of {self.of})" if self.of else "no cases"


def share(outcomes: Iterable[bool]) -> Share:
    listed = list(outcomes)
    return Share(sum(listed), len(listed))


@dataclass(frozen=True)
class JudgedMove:
    line: int
    question: Question
    label: Label
    ruling: Ruling

    @property
    def right(self) -> bool:
        return self.ruling.lean == self.label.label


@dataclass(frozen=True)
class JudgedScene:
    line: int
    question: SceneQuestion
    label: Label
    ruling: SceneRuling

    @property
    def scored(self) -> set[Rule]:
        return set(RULES if self.label.judged is None else self.label.judged)

    @property
    def flagged(self) -> set[Rule]:
        return {flag.rule for flag in self.ruling.flags} & self.scored

    @property
    def broken(self) -> set[Rule]:
        return set(self.label.flags or ()) & self.scored


class MoveScores(Struct):
    lean_right: Share
    sure: Share
    right_when_sure: Share
    by_operation: dict[str, Share]
    calibration: dict[str, Share]
    misses: list[str]


class SceneScores(Struct):
    """How the judge did on scenes. Each table has a row for every rule, and one for "all"."""

    clean_flagged: dict[str, Share]
    blatant_caught: dict[str, Share]
    subtle_caught: dict[str, Share]
    all_caught: dict[str, Share]
    quotes_verbatim: Share
    misses: list[str]


def score_moves(moves: Sequence[JudgedMove]) -> MoveScores:
    sure = [move for move in moves if move.ruling.verdict != "unsure"]
    by_operation = {name: [move for move in moves if move.question.operation == name] for name in OPERATIONS}
    by_band = {
        f"{low:.0%} to {high:.0%}": [move for move in moves if low <= move.ruling.confidence < high]
        for low, high in pairwise(_BANDS)
    }
    return MoveScores(
        lean_right=share(move.right for move in moves),
        sure=Share(len(sure), len(moves)),
        right_when_sure=share(move.right for move in sure),
        by_operation={name: share(move.right for move in group) for name, group in by_operation.items() if group},
        calibration={band: share(move.right for move in group) for band, group in by_band.items() if group},
        misses=[
            f"line {move.line}: {move.question.operation} {say_question(move.question)}: "
            f"labelled {move.label.label}, leaned {move.ruling.lean} at {move.ruling.confidence:.0%}"
            for move in moves
            if not move.right
        ],
    )


def score_scenes(scenes: Sequence[JudgedScene]) -> SceneScores:
    clean = [scene for scene in scenes if scene.scored and not scene.broken]
    false_alarms: dict[str, Share] = {
        rule: share(rule in scene.flagged for scene in clean if rule in scene.scored & set(scene.question.rules))
        for rule in RULES
    }
    return SceneScores(
        clean_flagged=false_alarms | {"all": share(bool(scene.flagged) for scene in clean)},
        blatant_caught=_caught(scenes, "blatant"),
        subtle_caught=_caught(scenes, "subtle"),
        all_caught=_caught(scenes, ""),
        quotes_verbatim=share(flag.quote in scene.question.text for scene in scenes for flag in scene.ruling.flags),
        misses=[
            f"line {scene.line}: breaks {_listed(scene.broken)}, flagged {_listed(scene.flagged)}"
            for scene in scenes
            if not scene.broken <= scene.flagged or (scene.flagged and not scene.broken)
        ],
    )


def _caught(scenes: Sequence[JudgedScene], kind: str) -> dict[str, Share]:
    faults = [
        (rule, rule in scene.flagged) for scene in scenes if scene.label.kind.startswith(kind) for rule in scene.broken
    ]
    by_rule: dict[str, Share] = {rule: share(caught for broken, caught in faults if broken == rule) for rule in RULES}
    return by_rule | {"all": share(caught for _, caught in faults)}


def _listed(rules: set[Rule]) -> str:
    return " and ".join(sorted(rules)) or "nothing"
