"""Help for a human teller, from the story's own people and things: sparks, and answers to yes-or-no questions."""

import re
from collections.abc import Collection, Iterator
from random import Random

from referee.games.story.rules import start, tokens_left
from referee.games.story.state import Frame, Story
from referee.players.narrator.answers import roles_in
from referee.players.narrator.casting import casts, fill, pronouns_lacking
from referee.players.narrator.material import passages
from referee.players.narrator.memory import Appearance, Memory
from referee.players.narrator.situations import situations_in
from referee.players.narrator.staging import is_same_moment
from referee.players.narrator.threads import as_thread
from referee.words.slurs import is_slur

_ODDS = {
    r"(?:very unlikely|impossible|no way)": 0.1,
    r"(?:unlikely|doubtful|probably not)": 0.25,
    r"(?:very likely|almost certain(?:ly)?|certain(?:ly)?|surely)": 0.9,
    r"(?:likely|probably)": 0.75,
    r"(?:even|50[/-]50)": 0.5,
}
_ODDS_SAID = {0.1: "very unlikely", 0.25: "unlikely", 0.5: "even odds", 0.75: "likely", 0.9: "very likely"}
_TWISTS = 1 / 5
_SCENES_BACK = 4


def spark(story: Story, memory: Memory, frame: Frame, given: Collection[str], rng: Random) -> str:
    """An idea that has not been `given`. It opens things while there are many tokens, and closes them when few."""
    share = tokens_left(story) / tokens_left(start(story.setup))
    stage = "opening" if share > 0.7 else "middle" if share > 0.35 else "closing"
    returns = frame.paper is not None and any(told.frame.when == frame.when for told in story.scenes)
    way = "return" if returns else "elsewhere" if (story.rulebook.pivot or frame.pivot) == "time" else "same-place"
    facts = {"epilogue"} if frame.epilogue else {stage, way, "scene"}
    ideas = _lines("sparks", facts, memory, frame, rng)
    return max(ideas, key=lambda idea: (idea[1] not in given, idea[0]))[1]


def oracle(question: str, memory: Memory, rng: Random) -> str:
    """Yes or no, by the odds that the question gives at its start or its end ("likely: is he alive?")."""
    named = (odds for words, odds in _ODDS.items() if re.search(rf"^\W*{words}\b|[?,(] ?{words}\W*$", question, re.I))
    chance = next(named, 0.5)
    word = "Yes" if rng.random() < chance else "No"
    if rng.random() >= _TWISTS:
        return f"{word}. ({_ODDS_SAID[chance].capitalize()}.)"
    _, twist = max(_lines("twists", {word.lower()}, memory, None, rng))
    return f"{word}, {twist} ({_ODDS_SAID[chance].capitalize()}.)"


def _lines(name: str, facts: set[str], memory: Memory, frame: Frame | None, rng: Random) -> Iterator[tuple[float, str]]:
    """Each line that fits, filled from one of the latest scenes, and its lot. Those that name someone draw better."""
    scenes = [scene for scene in memory.scenes if scene.by_human and scene.text][-_SCENES_BACK:]
    if frame and "return" in facts:
        scenes = [scene for scene in memory.scenes if scene.told.frame.when == frame.when]
    threads = [as_thread(thread).phrase for thread in (frame.threads if frame else ()) if not is_slur(thread)]
    on_stage = {
        seen.person
        for scene in memory.scenes
        if frame and "elsewhere" in facts and is_same_moment(scene, frame, memory)
        for seen in scene.who_is("here", "left", "dead")
    }
    for line in (line for line in passages(name) if line.fits(facts)):
        roles, slots = roles_in(line.text), {"thread": rng.choice(threads)} if threads else {}
        if "{thread}" in line.text and not threads:
            continue
        if not roles and "{fact}" not in line.text:
            yield rng.random(), fill(line.text, {}, **slots)
            continue
        for recency, scene in enumerate(scenes):
            shown = [one.fact for one in situations_in(scene, memory)[:1]] if "{fact}" in line.text else [""]
            for cast in (
                casts(roles, ("any age", "T thing", "T mark", "T fixture", "T animal", "T food"), scene, {})
                if shown
                else ()
            ):
                away = cast.get("B")
                if not (isinstance(away, Appearance) and away.person in on_stage) and not pronouns_lacking(
                    line.text, cast
                ):
                    yield 1 + rng.random() + recency / 8, fill(line.text, cast, fact=shown[0], **slots)
