"""Scenes that answer nothing, for a table with no humans: a beginning, a fresh start and the epilogue."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from random import Random

from referee.errors import IllegalMove
from referee.games.story.frames import frame
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Story
from referee.games.storytime import read_time
from referee.players.narrator.answers import library
from referee.players.narrator.options import Option
from referee.players.narrator.staging import year_of


def openings(story: Story, now: datetime, rng: Random) -> Iterator[Option]:
    """Each brings people of its own. If none suits the year, any will do."""
    for at, setting in _settings(story, now, rng):
        with suppress(IllegalMove):
            framed = frame(story, setting)
            answers = [answer for answer in library().answer if answer.at == at and "opening" in answer.needs]
            timely = [answer for answer in answers if answer.since <= year_of(framed.when)]
            yield from (Option(answer, {}, None, setting, framed) for answer in timely or answers)


def _settings(story: Story, now: datetime, rng: Random) -> list[tuple[str, SceneSetting]]:
    rulebook = story.rulebook
    if story.phase != "scenes":
        return [("epilogue", SceneSetting(when=read_time("now", now)))]
    if rulebook.pivot == "time":
        return [("elsewhere", SceneSetting())]
    years = [read_time(str(year), now) for year in rng.sample(range(1900, now.year), rulebook.papers + 1)]
    when = next(year for year in years if story.paper_with(year) is None)
    if rulebook.returns_to_moments:
        return [("next", SceneSetting(when=when if story.scenes else None))]
    return [("elsewhere", SceneSetting(pivot="time")), ("next", SceneSetting(when=when, pivot="place"))]
