"""The one judge that tables, commands and AI players all ask."""

import copy
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.games.rulebooks import Rulebook, StoryRulebook
from referee.judge import precedents as past
from referee.judge.questions import Claim, Operation, Question
from referee.judge.ruling import Finding, Opinion, Ruling, Strictness
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.verdict import decide
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

if TYPE_CHECKING:
    from referee.judge.adviser import Adviser
    from referee.judge.nebula.judge import NebulaJudge
    from referee.judge.story.judge import StoryJudge
    from referee.knowledge.llm.client import Llm


class _Judges:
    """The two judges, each imported when it is first asked."""

    @cached_property
    def nebula(self) -> "NebulaJudge":
        from referee.judge.nebula.judge import NebulaJudge

        return NebulaJudge()

    @cached_property
    def story(self) -> "StoryJudge":
        from referee.judge.story.judge import StoryJudge

        return StoryJudge()


class Referee:
    """Advises on moves and scenes, and knows which words can be played. Nothing is loaded until it is needed.

    `precedents` is called for each ruling, since another game may have added one meanwhile.
    """

    def __init__(
        self,
        precedents: Callable[[], past.Precedents] = past.Precedents,
        strictness: Strictness = "normal",
        adviser: "Adviser | None" = None,
    ) -> None:
        self._adviser = adviser
        self._precedents = precedents
        self._strictness = strictness
        self._judges = _Judges()

    @property
    def llm(self) -> "Llm | None":
        """The LLM that is turned on, which the AI players use too."""
        return self._adviser.llm if self._adviser else None

    def offline(self) -> "Referee":
        """The same referee without its LLM, for a player that weighs many moves."""
        twin = copy.copy(self)
        twin._adviser = None
        return twin

    def prepare(self, rulebook: Rulebook) -> None:
        """Fetch and index what a game needs, showing progress. What cannot be had is warned of."""
        self._judge_of(rulebook).prepare()

    def warm(self, rulebook: Rulebook) -> None:
        """Load a game's models from the disk, in silence. Any thread may do so."""
        self._judge_of(rulebook).warm()

    def rule(self, question: Question, second_opinion: bool = False) -> Ruling:
        """Advise on a move. The LLM is asked on a close call or for a second opinion, but overturns no precedent."""
        opinions = _repetition(question) or self._judges.nebula.hear(question)
        ruling = decide(self._precedents().follow(question, opinions), self._strictness)
        if not self._adviser or not (second_opinion or ruling.verdict == "unsure"):
            return ruling
        advised = self._adviser.on_move(question, ruling)
        settled = ruling.verdict != "unsure" and any(finding.source == past.SOURCE for finding in ruling.findings)
        return replace(ruling, findings=advised.findings) if settled else advised

    def check(self, question: SceneQuestion) -> SceneRuling:
        """Flag the rules that a scene seems to break."""
        ruling = self._judges.story.check(question)
        if self._adviser and question.text.strip():
            ruling = self._adviser.on_scene(question, ruling)
        return replace(
            ruling, flags=tuple(replace(flag, quote="") if is_slur(flag.quote) else flag for flag in ruling.flags)
        )

    def words_of_space(self, space: str) -> list[str]:
        """At least 40 words to deal in any Space, the best first."""
        return self._judges.nebula.words_of_space(space)

    def is_playable(self, word: str) -> bool:
        """Whether the word is a familiar, concrete noun that the program may deal."""
        return self._judges.nebula.is_playable(word)

    def spelling_suggestion(self, word: str) -> str | None:
        """What was probably meant, or None if the word is known or like no other."""
        return self._judges.nebula.spelling_suggestion(word)

    def better_terms(self, operation: Operation, word: str) -> list[str]:
        """Terms that would be fair. They help the mover, so they are only for a player who asks."""
        return self._judges.nebula.better_terms(operation, word)

    def likely_terms(self, word: str) -> list[str]:
        """The keys of terms that are worth asking about for a word, likeliest first."""
        return self._judges.nebula.likely_terms(word)

    def broader_kinds(self, word: str) -> set[str]:
        """The keys of a word's broader kinds, of which a move may use one."""
        return self._judges.nebula.broader_kinds(word)

    def _judge_of(self, rulebook: Rulebook) -> "NebulaJudge | StoryJudge":
        return self._judges.story if isinstance(rulebook, StoryRulebook) else self._judges.nebula


def _repetition(question: Question) -> tuple[Opinion, ...]:
    """Refuse a word that is used twice. A game does so before the judge is asked, but a table on paper does not."""
    keys = [word_key(word) for word in (question.word, *question.terms)]
    for position, term in enumerate(question.terms, 1):
        if keys[position] in keys[:position]:
            finding = Finding("rules", f'The words of a move must all differ, and "{term}" is there twice.', "against")
            return (Opinion(Claim("together", question.word, ", ".join(question.terms)), 0.0, (finding,)),)
    return ()
