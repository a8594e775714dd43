"""A co-narrator whose prose comes from an LLM. The offline one still plays the game, and steps in on a fault."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace
from rapidfuzz import fuzz, utils

from referee.games.story.frames import frame
from referee.games.story.moves import Scene, StoryMove
from referee.games.story.rules import apply
from referee.games.story.state import Audience, Story
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.knowledge.llm.client import Llm
from referee.knowledge.sentences import sentence_spans
from referee.players.narrator.brief import brief
from referee.players.narrator.co_narrator import CoNarrator
from referee.players.narrator.remembering import remember
from referee.players.narrator.staging import is_same_moment
from referee.words.slurs import is_slur

_TRIES_A_SCENE = 3
_MOST_SENTENCES = 5
_ALIKE = 80  # In a hundred letters.
_SHORT_SENTENCE = 6  # Words. One so short may well come twice.
_SENTENCE_END = re.compile(r"[.!?][\"”’']?(?=\s+[\"“]?[A-Z])")


class LlmNarrator(CoNarrator):
    def __init__(self, check: Callable[[SceneQuestion], SceneRuling], seed: int, llm: Llm, audience: Audience) -> None:
        super().__init__(check, seed)
        self._llm = llm
        self._audience = audience
        self._tries: Counter[int] = Counter()

    def turn(self, story: Story, now: datetime, wish: str = "") -> StoryMove:
        move = super().turn(story, now, wish)
        if not isinstance(move, Scene) or self._tries[len(story.scenes)] >= _TRIES_A_SCENE:
            return move
        self._tries[len(story.scenes)] += 1
        setting = move.setting if move.setting.paper is not None else replace(move.setting, where=None)
        framed = frame(story, setting)

        def hear(so_far: str) -> bool:
            own, goes_on = _own_part(so_far, story)
            if is_slur(own):
                return False
            # The last words wait, since they may turn out to start a tag, a slur or another player's turn.
            settled = re.sub(r"(\S+\s*){1,3}\Z", "", own[-200:]) if goes_on else own[-200:]
            self._audience(framed, own[:-200] + settled)
            return goes_on

        text, _ = _own_part(self._llm.stream(brief(story, remember(story), framed, wish), hear) or "", story)
        scene = Scene(text.strip(), setting)
        if not scene.text or is_slur(text) or _repeats(scene.text, story) or _moves_someone(scene, story):
            return move
        self._audience(framed, text)
        return scene


def _own_part(text: str, story: Story) -> tuple[str, bool]:
    """The text up to where the model speaks for another player or runs too long, and whether it may go on."""
    names = "|".join(re.escape(seat.name) for seat in story.seats)
    text = re.sub(rf"\A\W*{re.escape(story.teller.name)}\W*:\W*?\s", "", text)
    speaker = re.search(rf"(?:^|(?<=[.!?]) )[^\w\n]*(?:{names})[*_ ]*:", text, re.M)
    ends = [match.end() for match in _SENTENCE_END.finditer(text)][_MOST_SENTENCES - 1 : _MOST_SENTENCES]
    stops = [*ends, *([speaker.start()] if speaker else [])]
    return (text[: min(stops)], False) if stops else (text, True)


def _repeats(text: str, story: Story) -> bool:
    """Whether it is nearly an earlier scene, or half of it is nearly sentences that the table has heard."""

    def sentences(scene: str) -> list[str]:
        return [
            scene[start:end] for start, end in sentence_spans(scene) if len(scene[start:end].split()) > _SHORT_SENTENCE
        ]

    def is_among(one: str, others: list[str]) -> bool:
        return any(fuzz.token_sort_ratio(one, other, processor=utils.default_process) >= _ALIKE for other in others)

    scenes = [*story.refused, *(told.text for told in story.scenes)]
    heard, own = [sentence for scene in scenes for sentence in sentences(scene)], sentences(text)
    return is_among(text, scenes) or 2 * sum(is_among(sentence, heard) for sentence in own) >= max(len(own), 1)


def _moves_someone(scene: Scene, story: Story) -> bool:
    """Whether it shows someone by name who is somewhere else in the same five minutes, or dead."""
    memory = remember(apply(story, scene))
    *earlier, own = memory.scenes
    if own.told.frame.paper is not None or (story.rulebook.pivot or own.told.frame.pivot) != "time":
        return False
    same_moment = (other for other in earlier if is_same_moment(other, own.told.frame, memory))
    taken = {seen.person for other in same_moment for seen in other.who_is("here", "dead")}
    shown = (seen.person for seen in own.who_is("here") if seen.is_sure)
    return any(person in taken and not person.label.startswith("the ") for person in shown)
