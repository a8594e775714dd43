"""The teller's choices about the coming scene: when, where, which paper and which pivot."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import replace

from referee.errors import BadInput, IllegalMove
from referee.games.story.frames import frame
from referee.games.story.moves import SceneSetting
from referee.games.story.state import Story
from referee.games.storytime import StoryTime, read_time
from referee.table.actions import SetScene
from referee.table.views import ToChoose
from referee.text import phrase

_DATELINE = re.compile(r"(.{2,60}?):\s")


@dataclass(frozen=True)
class SceneChoices:
    """What a teller has chosen so far. Nothing is saved or spent until the scene is told."""

    setting: SceneSetting = SceneSetting()  # noqa: RUF009 (it is frozen)
    left_unsaid: bool = False


def free_to_choose(story: Story, setting: SceneSetting) -> ToChoose:
    """Which one of when and where is the teller's to say."""
    if story.rulebook.returns_to_moments:
        return "moment or paper"
    pivot = story.rulebook.pivot or setting.pivot or story.pivot
    if setting.paper is not None or pivot == "time":
        return "where"
    return "when" if pivot else "pivot"


def still_to_choose(story: Story, choices: SceneChoices) -> ToChoose | None:
    """What the teller should be asked before the scene is told."""
    setting, free = choices.setting, free_to_choose(story, choices.setting)
    if story.phase != "scenes" or setting.paper is not None or setting.when or setting.where:
        return None
    if free == "moment or paper":
        return free if story.scenes else None
    return None if story.rulebook.pivot or choices.left_unsaid else free


def with_choice(story: Story, choices: SceneChoices, choice: SetScene) -> SceneChoices:
    """The choices after one more. A paper or a pivot starts them afresh. Raises BadInput."""
    rulebook, setting = story.rulebook, choices.setting
    if story.phase != "scenes":
        raise BadInput("The epilogue is set at the real time.")
    if choice == SetScene():
        return with_defaults(story, choices, "")
    if choice.pivot and rulebook.pivot:
        raise IllegalMove("Only Here & Now has a pivot.")
    if choice.paper is not None and not (rulebook.returns_to_moments or rulebook.has_periods):
        raise IllegalMove(f"In {rulebook.title}, no moment is written on a paper.")
    if choice.paper is not None or choice.pivot or rulebook.returns_to_moments:
        setting = SceneSetting(paper=choice.paper, pivot=choice.pivot)
    free = free_to_choose(story, setting)
    if (choice.when and (free == "where" or choice.paper is not None)) or (
        choice.where and free in ("when", "moment or paper")
    ):
        raise IllegalMove(f"This scene keeps the {'moment' if choice.when else 'place'} that it follows on from.")
    when = read_time(choice.when, datetime.now(), story.moment) if isinstance(choice.when, str) else choice.when
    where = phrase(choice.where, "place") if choice.where else None
    setting = replace(setting, when=when or setting.when, where=where or setting.where)
    frame(story, setting)
    return SceneChoices(setting)


def with_defaults(story: Story, choices: SceneChoices, scene: str) -> SceneChoices:
    """The choices for a scene that comes without them: by a date that heads it ("1932: ..."), if one does."""
    if still_to_choose(story, choices) == "pivot":
        choices = with_choice(story, choices, SetScene(pivot="place"))
    if (dated := _DATELINE.match(scene)) and still_to_choose(story, choices) in ("when", "moment or paper"):
        with suppress(BadInput):
            when = read_time(" ".join(dated[1].split()), datetime.now(), story.moment)
            paper = story.paper_with(when) if story.rulebook.returns_to_moments else None
            if when.year is not None:
                choices = with_choice(story, choices, SetScene(when) if paper is None else SetScene(paper=paper))
    if still_to_choose(story, choices) == "moment or paper":
        still_open = [number for number, paper in enumerate(story.papers) if paper.tokens]
        unnamed = StoryTime(f"unnamed moment {len(story.papers) + 1}")
        choices = with_choice(story, choices, SetScene(paper=still_open[-1]) if still_open else SetScene(unnamed))
    return SceneChoices(choices.setting, left_unsaid=True)
