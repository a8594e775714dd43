"""The one judge that tables, commands and AI players all ask."""

import copy
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.judge import precedents as past
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion, Ruling, Strictness
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.verdict import decide
from referee.knowledge.slurs import is_slur
from referee.knowledge.spelling import word_key

if TYPE_CHECKING:
    from referee.judge.adviser import Adviser
    from referee.judge.continuity import ContinuityJudge
    from referee.judge.nebula import NebulaJudge


class Referee:
    """`precedents` is called for each ruling, since another game may have added one meanwhile."""

    def __init__(
        self,
        precedents: Callable[[], past.Precedents] = past.Precedents,
        strictness: Strictness = "normal",
        adviser: "Adviser | None" = None,
    ) -> None:
        self.adviser = adviser
        self._precedents = precedents
        self._strictness = strictness

    @cached_property
    def nebula(self) -> "NebulaJudge":
        from referee.judge.nebula import NebulaJudge

        return NebulaJudge()

    @cached_property
    def continuity(self) -> "ContinuityJudge":
        from referee.judge.continuity import ContinuityJudge

        return ContinuityJudge()

    def offline(self) -> "Referee":
        """The same referee without its LLM, for a player that weighs many moves."""
        twin = copy.copy(self)
        twin.nebula, twin.adviser = self.nebula, None
        return twin

    def rule(self, question: Question, second_opinion: bool = False) -> Ruling:
        """The LLM is asked about a close call, or for a second opinion, but never overturns a precedent."""
        opinions = _repetition(question) or self.nebula.hear(question)
        ruling = decide(self._precedents().follow(question, opinions), self._strictness)
        if not self.adviser or not (second_opinion or ruling.verdict == "unsure"):
            return ruling
        advised = self.adviser.on_move(question, ruling)
        settled = ruling.verdict != "unsure" and any(finding.source == past.SOURCE for finding in ruling.findings)
        return replace(ruling, findings=advised.findings) if settled else advised

    def check(self, question: SceneQuestion) -> SceneRuling:
        ruling = self.continuity.check(question)
        if self.adviser and question.text.strip():
            ruling = self.adviser.on_scene(question, ruling)
        return replace(
            ruling, flags=tuple(replace(flag, quote="") if is_slur(flag.quote) else flag for flag in ruling.flags)
        )


def _repetition(question: Question) -> tuple[Opinion, ...]:
    """A game refuses this before the judge is asked, but a table that plays on paper may still ask."""
    keys = [word_key(word) for word in (question.word, *question.terms)]
    for position, term in enumerate(question.terms, 1):
        if keys[position] in keys[:position]:
            finding = Finding("rules", f'The words of a move must all differ, and "{term}" is there twice.', "against")
            return (Opinion(Claim("together", question.word, ", ".join(question.terms)), 0.0, (finding,)),)
    return ()
