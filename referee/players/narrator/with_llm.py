"""A co-narrator whose prose comes from an LLM. The offline one still plays the game, and steps in on a fault."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from referee.games.story.frames import frame
from referee.games.story.moves import Scene, StoryMove
from referee.games.story.state import Audience, Frame, Story
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.knowledge.llm import prompts
from referee.knowledge.llm.client import Llm
from referee.players.narrator.co_narrator import CoNarrator
from referee.words.slurs import is_slur

_TRIES_A_SCENE = 3
_MOST_SENTENCES = 5
_SENTENCE_END = re.compile(r"[.!?][\"”’']?(?=\s+[\"“]?[A-Z])")


class LlmNarrator(CoNarrator):
    def __init__(self, check: Callable[[SceneQuestion], SceneRuling], seed: int, llm: Llm, audience: Audience) -> None:
        super().__init__(check, seed)
        self._llm = llm
        self._audience = audience
        self._tries: Counter[int] = Counter()

    def turn(self, story: Story, now: datetime) -> StoryMove:
        move = super().turn(story, now)
        if not isinstance(move, Scene) or self._tries[len(story.scenes)] >= _TRIES_A_SCENE:
            return move
        self._tries[len(story.scenes)] += 1
        framed = frame(story, move.setting)

        def hear(so_far: str) -> bool:
            own, goes_on = _own_part(so_far, story)
            if is_slur(own):
                return False
            # The last words wait, since they may turn out to start a tag, a slur or another player's turn.
            settled = re.sub(r"(\S+\s*){1,3}\Z", "", own[-200:]) if goes_on else own[-200:]
            self._audience(framed, own[:-200] + settled)
            return goes_on

        text, _ = _own_part(self._llm.stream(_prompt(story, framed), hear) or "", story)
        if not text.strip() or is_slur(text) or text.strip() in (*story.refused, *(told.text for told in story.scenes)):
            return move
        self._audience(framed, text)
        return Scene(text.strip(), move.setting)


def _own_part(text: str, story: Story) -> tuple[str, bool]:
    """The text up to where the model speaks for another player or runs too long, and whether it may go on."""
    names = "|".join(re.escape(seat.name) for seat in story.seats)
    text = re.sub(rf"\A\W*{re.escape(story.teller.name)}\W*:\W*?\s", "", text)
    speaker = re.search(rf"(?:^|(?<=[.!?]) )[^\w\n]*(?:{names})[*_ ]*:", text, re.M)
    ends = [match.end() for match in _SENTENCE_END.finditer(text)][_MOST_SENTENCES - 1 : _MOST_SENTENCES]
    stops = [*ends, *([speaker.start()] if speaker else [])]
    return (text[: min(stops)], False) if stops else (text, True)


def _prompt(story: Story, framed: Frame) -> prompts.Messages:
    duties = {
        "moment": "Show only five minutes at that time.",
        "place": "Stay in that place.",
        "thread": f"Mention {' or '.join(framed.threads[-3:])} in so many words.",
        "link": "Bring back a person, a thing or an image from an earlier scene.",
    }
    task = {
        "when": framed.when.describe() if framed.when else "your choice",
        "where": framed.where or "a real place of your choice",
        "it must": [duties[rule] for rule in framed.rules if rule in duties] + ["End the story."] * framed.epilogue,
    }
    setup = story.setup
    facts: dict[str, object] = {
        "game": story.rulebook.title,
        "set-up": {"moment": setup.moment.describe(), "place": setup.place, "thread": setup.thread},
        "scenes so far": [],
        "your scene": task,
    }
    told = [told.text for told in story.scenes if told.text]
    facts["scenes so far"] = prompts.latest_that_fit(told, prompts.room_left("narrate", facts))
    return prompts.messages("narrate", facts)
