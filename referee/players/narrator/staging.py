"""Where and when the rules let an answer to a scene be set."""

from contextlib import suppress
from datetime import datetime
from random import Random

from msgspec.structs import replace

from referee.errors import BadInput
from referee.games.story.frames import frame
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Frame, Story
from referee.games.storytime import StoryTime, read_time
from referee.players.narrator.answers import At
from referee.players.narrator.material import has_term, passages
from referee.players.narrator.memory import Memory, Remembered

_UNDATED = 1980  # A moment that is a mere label, such as "the night Grandma left", is within living memory.
_LONG_AGO = 1500  # What is older can be found "ages" later.
_DEEP_TIME = 100_000
_SHORT_GAPS = {"next": "10 minutes", "before": "1 hour"}


def year_of(when: StoryTime | None) -> int:
    if when is None:
        return _UNDATED
    if when.year is not None:
        return when.year + when.span // 2
    named = (age for age in passages("ages") if any(has_term(term, when.label) for term in age.terms))
    return next((int(age.label) for age in named), _UNDATED)


def is_same_moment(scene: Remembered, framed: Frame, memory: Memory) -> bool:
    """A moment that was left unsaid is the same as far back as the pivot of time holds it."""
    if framed.when or scene.told.frame.when:
        return scene.told.frame.when == framed.when
    return all(later.told.frame.pivot != "place" for later in memory.scenes[scene.number + 1 :])


def is_same_place(scene: Remembered, framed: Frame, memory: Memory) -> bool:
    if framed.where or scene.told.frame.where:
        return scene.told.frame.where == framed.where
    later = (other.told.frame.pivot for other in memory.scenes[scene.number + 1 :])
    return scene.told.frame.paper is None and "time" not in later


def settings(
    story: Story, memory: Memory, scene: Remembered, at: At, gap: str, now: datetime
) -> list[tuple[SceneSetting, Frame]]:
    """The legal settings for an answer of that kind. One that is `elsewhere` has yet to be given its place."""
    rulebook, source = story.rulebook, scene.told.frame
    wanted = []
    if at == "elsewhere" and rulebook.pivot != "place":
        wanted.append(SceneSetting(pivot=None if rulebook.pivot else "time"))
    elif at != "elsewhere" and rulebook.pivot != "time":
        paper = story.paper_with(source.when) if source.when else None
        if at in _SHORT_GAPS and paper is not None:
            wanted.append(SceneSetting(paper=paper, where=source.where if rulebook.has_periods else None))
        if when := _moment(story, scene, at, gap, now) if paper is None or gap or rulebook.has_periods else None:
            wanted.append(SceneSetting(when=when, pivot=None if rulebook.pivot else "place"))
    legal = []
    for setting in wanted:
        with suppress(BadInput):
            framed = frame(story, setting)
            is_held = is_same_moment if at == "elsewhere" else is_same_place
            if setting.paper is not None or is_held(scene, framed, memory):
                legal.append((setting, framed))
    return legal


def _moment(story: Story, scene: Remembered, at: At, gap: str, now: datetime) -> StoryTime | None:
    """The moment that lies a gap from a scene's. It goes by its date, since other scenes may have come between."""
    when = scene.told.frame.when
    if gap == "ages":
        year = Random(f"{scene.told.text} {len(story.papers)}").randint(1880, 1990)
        return read_time(str(year), now) if year_of(when) < _LONG_AGO else None
    if abs(year_of(when)) > _DEEP_TIME and gap:
        return None
    length = (gap or _SHORT_GAPS[at]).replace("1 hour", "an hour").replace("1 ", "a ")
    step = f"{length} {'later' if at in ('next', 'later') else 'earlier'}"
    is_latest = scene.number == len(story.scenes) - 1
    if when is None or when.year is None:
        if when is None:
            return StoryTime(step) if is_latest else None
        return StoryTime(f"{when.label}, {step}") if len(when.label) < 100 else None
    moved = read_time(step, now, when)
    if moved.describe() == when.describe():
        return None
    return replace(moved, label=step if is_latest and not story.rulebook.returns_to_moments else moved.describe())
