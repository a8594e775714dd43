"""The one judge that tables, commands and AI players all ask."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.games.rulebooks import Rulebook, StoryRulebook
from referee.judge import precedents as past
from referee.judge.questions import Operation, Question
from referee.judge.ruling import Finding, Opinion, Ruling, Strictness
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.verdict import decide
from referee.words.slurs import is_slur
from referee.words.spelling import word_key

if TYPE_CHECKING:
    from referee.judge.adviser import Adviser
    from referee.judge.nebula.judge import NebulaJudge
    from referee.judge.story.judge import StoryJudge
    from referee.knowledge.lexicon_entries import Entry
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
        opinions = self.opinions(question)
        ruling = decide(opinions, self._strictness)
        if not self._adviser or not (second_opinion or ruling.verdict == "unsure"):
            return ruling
        return self._adviser.on_move(question, opinions, self._strictness, in_full=second_opinion)

    def opinions(self, question: Question) -> tuple[Opinion, ...]:
        """What a ruling is made from: an opinion on each claim, with no LLM."""
        return self._precedents().follow(question, _repetition(question) or self._judges.nebula.hear(question))

    def likeliest(self, questions: Sequence[Question]) -> Question:
        """Of the ways to read one line, the one that is most likely to be fair."""

        def chance(question: Question) -> float:
            ruling = self.offline().rule(question)
            return ruling.confidence if ruling.lean == "approve" else 1 - ruling.confidence

        return max(questions, key=chance) if len(questions) > 1 else questions[0]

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
        return list(self._judges.nebula.words_of_space(space))

    def is_playable(self, word: str) -> bool:
        """Whether the word is a familiar, concrete noun that the program may deal."""
        return self._judges.nebula.is_playable(word)

    def spelling_suggestion(self, word: str) -> str | None:
        """What was probably meant, or None if the word is known or like no other."""
        return self._judges.nebula.spelling_suggestion(word)

    def better_terms(self, operation: Operation, word: str) -> list[str]:
        """Terms that would be fair. They help the mover, so they are only for a player who asks."""
        return self._judges.nebula.better_terms(operation, word)

    def is_rich(self, word: str, space: str) -> bool:
        """Whether a starting word offers several good moves in the Space."""
        return self._judges.nebula.is_rich(word, space)

    def is_listed(self, word: str) -> bool:
        """Whether a dictionary lists the word or the phrase."""
        return self._judges.nebula.is_listed(word)

    def entry_at_home(self, word: str, space: str) -> "Entry | None":
        """The sense in which a table would take the word in this Space, if the lexicon has the word."""
        return self._judges.nebula.entry_at_home(word, space)

    def chance_of_fitting(self, word: str, entry: "Entry | None", space: str) -> float:
        """That the word belongs in the Space, in the sense of this entry."""
        return self._judges.nebula.chance_of_fitting(word, entry, space)

    def is_out_of_place(self, entry: "Entry", space: str) -> bool:
        """Whether its age or its world alone rules it out. Far quicker than `chance_of_fitting`."""
        return self._judges.nebula.is_out_of_place(entry, space)

    def hallmarks(self, word: str, space: str) -> tuple[str, ...]:
        """The keys of the terms that are most telling of a word in its sense in the Space, if any are known."""
        return self._judges.nebula.hallmarks(word, space)

    def guesses_ahead(self, secret: str, terms: tuple[str, ...], space: str) -> int:
        """How many other things the terms bring to mind before the secret."""
        return self._judges.nebula.guesses_ahead(secret, terms, space)

    def likely_terms(self, word: str) -> list[str]:
        """The lexicon's names of terms that are worth asking about for a word, likeliest first."""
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
            first = (question.word, *question.terms)[keys.index(keys[position])]
            again = "is there twice" if first == term else f"is the same word as “{first}”"
            finding = Finding("rules", f"The words of a move must all differ, and “{term}” {again}.", "against")
            return (Opinion(question.together, 0.0, (finding,)),)
    return ()
