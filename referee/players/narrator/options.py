"""The answers that a story allows now: each with its cast and its setting, and none against what is remembered."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import islice

from referee.games.story.moves import SceneSetting
from referee.games.story.state import Frame, Story
from referee.players.narrator.answers import Answer, At, library, mark
from referee.players.narrator.casting import Cast, casts, fill
from referee.players.narrator.memory import Appearance, Memory, Remembered, Thing
from referee.players.narrator.situations import OpenSituation, situations_in
from referee.players.narrator.staging import is_same_moment, settings, year_of
from referee.players.narrator.threads import as_thread

_SCENES_ANSWERED = 8  # The latest ones that can be.
_FIRST_PEOPLE = -100_000
_NIGHT = (22, 23, 0, 1, 2, 3, 4, 5)


@dataclass(frozen=True)
class Option:
    """An answer to the `source` scene. One that `follows_on` tells what came after the answer, told earlier."""

    answer: Answer
    cast: Cast
    source: Remembered | None
    setting: SceneSetting
    frame: Frame
    situation: OpenSituation | None = None
    follows_on: bool = False


def options(story: Story, memory: Memory, now: datetime) -> Iterator[Option]:
    for scene in _sources(story, memory, now):
        yield from _answers_to(scene, story, memory, now)
    yield from _follow_ons(story, memory, now)


def is_night(framed: Frame) -> bool:
    return bool(framed.when and framed.when.hour in _NIGHT)


def _sources(story: Story, memory: Memory, now: datetime) -> Iterator[Remembered]:
    """The scenes that some setting can answer. An AI's counts only where no human has set anything up."""
    has_humans = any(scene.by_human for scene in memory.scenes)
    ways: tuple[tuple[At, str], ...] = (("elsewhere", ""), ("next", ""), ("later", "1 day"), ("later", "ages"))

    def can_be_answered(scene: Remembered) -> bool:
        if has_humans and not scene.by_human:
            on_its_paper = [other for other in memory.scenes if other.told.frame.paper == scene.told.frame.paper]
            if not story.rulebook.returns_to_moments or scene is not on_its_paper[0]:
                return False
        return any(settings(story, memory, scene, at, gap, now) for at, gap in ways)

    on_papers = story.rulebook.returns_to_moments
    return islice(filter(can_be_answered, reversed(memory.scenes)), None if on_papers else _SCENES_ANSWERED)


def _answers_to(scene: Remembered, story: Story, memory: Memory, now: datetime) -> Iterator[Option]:
    @cache
    def settings_for(at: At, gap: str) -> list[tuple[SceneSetting, Frame]]:
        found = settings(story, memory, scene, at, gap, now) if at != "epilogue" else []
        return [pair for pair in found if is_set_up_by_a_human or pair[0].paper is not None]

    is_set_up_by_a_human = scene.by_human or not any(other.by_human for other in memory.scenes)
    shown = situations_in(scene, memory) if scene.by_human else []
    offered = [(answer, one) for one in shown for answer in one.situation.answer]
    for answer, situation in [
        *offered,
        *((answer, None) for answer in library().answer if "opening" not in answer.needs),
    ]:
        given = situation.cast if situation else {}
        if not scene.text and "unheard" not in answer.needs:
            continue
        if "{doing}" in answer.opens:
            if not scene.deed:
                continue
            given = {"A": scene.people[0]}
        for setting, framed in settings_for(answer.at, answer.gap):
            for cast in casts(answer.roles, answer.needs, scene, given):
                option = Option(answer, cast, scene, setting, framed, situation)
                if _suits_its_time(option) and all(_may_appear(letter, option, memory) for letter in answer.roles):
                    yield option


def _follow_ons(story: Story, memory: Memory, now: datetime) -> Iterator[Option]:
    """The sequel to each answer that opened a paper, if nobody has returned to it since."""
    for scene in memory.scenes:
        paper = scene.told.frame.paper
        if scene.by_human or paper is None or sum(other.told.frame.paper == paper for other in memory.scenes) > 1:
            continue
        for answer in (
            one for one in library().every_answer if one.then and mark(one.opens) in scene.told.text.lower()
        ):
            tried = (
                (cast, source)
                for source in memory.scenes[: scene.number]
                for cast in casts(answer.roles, answer.needs, source, {})
                if scene.told.text.startswith(fill(answer.opens, cast, doing=source.deed, teller=source.teller_name))
            )
            for cast, source in islice(tried, 1):
                for setting, framed in settings(story, memory, scene, "next", "", now):
                    yield Option(answer, cast, source, setting, framed, follows_on=True)


def _suits_its_time(option: Option) -> bool:
    answer, source = option.answer, option.source
    year = year_of(option.frame.when)
    known = option.frame.threads[: 1 if answer.at == "elsewhere" else None]
    if answer.around and not any(as_thread(thread).is_one_of(answer.around) for thread in known):
        return False
    if "unheard" in answer.needs:
        return True
    if "nobody" in answer.needs and answer.at in ("next", "before"):
        return year >= answer.since or answer.since == _FIRST_PEOPLE
    if source and not source.is_peopled and "nobody" not in answer.needs and answer.at in ("next", "before"):
        return False
    return year >= answer.since and not (answer.hours == "day" and is_night(option.frame))


def _may_appear(letter: str, option: Option, memory: Memory) -> bool:
    """Whether no other scene has them dead, gone or somewhere else, or has the thing at a later time."""
    one, source, answer = option.cast[letter], option.source, option.answer
    assert source
    if not source.by_human and any(scene.by_human for scene in memory.scenes) and letter != "T":
        assert isinstance(one, Appearance)
        if not any(scene.by_human for scene, _ in memory.appearances(one.person)):
            return False  # A bystander of the co-narrator's own knows nobody, and has no story.
    if isinstance(one, Thing):
        since = [scene for scene in memory.scenes if scene is not source and _is_later(scene, source)]
        moved_on = any(thing.head == one.head for scene in since if scene.by_human for thing in scene.things)
        return answer.at in ("elsewhere", "before", "earlier") or not moved_on
    if letter == "D":
        return all(
            seen.presence == "dead" or not _is_later(scene, source) for scene, seen in memory.appearances(one.person)
        )
    if any(seen.presence == "dead" and _is_dead_by(scene, option) for scene, seen in memory.appearances(one.person)):
        return False
    same_moment = [
        seen for scene, seen in memory.appearances(one.person) if is_same_moment(scene, option.frame, memory)
    ]
    if answer.at == "elsewhere":
        return letter != "B" or not _is_on_stage(answer) or _can_be_shown(answer, same_moment)
    if answer.at == "next":
        latest = same_moment[-1] if same_moment and option.setting.paper is not None else one
        return latest.presence == ("away" if letter == "B" else "here")
    return True


def _is_on_stage(answer: Answer) -> bool:
    return "{B}" in answer.opens


def _can_be_shown(answer: Answer, same_moment: list[Appearance]) -> bool:
    """Nobody is in two places at once."""
    is_placed = any(other.whereabouts for other in same_moment)
    return all(other.presence == "away" for other in same_moment) and not (answer.there and is_placed)


def _is_later(scene: Remembered, than: Remembered) -> bool:
    one, other = scene.told.frame.when, than.told.frame.when
    if one is None or other is None or one.sort_key() == other.sort_key():
        return scene.number > than.number
    return one.sort_key() > other.sort_key()


def _is_dead_by(scene: Remembered, option: Option) -> bool:
    """A scene that has someone dead does not say since when, so they are left in peace after the scene answered."""
    assert option.source
    return (
        option.answer.at == "later" or not _is_later(scene, option.source) or scene.told.frame.when == option.frame.when
    )
