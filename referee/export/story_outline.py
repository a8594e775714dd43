"""What a story's page holds, whatever its format."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from referee.export.captions import say_time
from referee.games.story.state import Story, Told
from referee.text import joined

# "In a kitchen in Leeds, ..." and "Lisbon. ...": how tellers open a scene whose place they have not set.
_OPENS_WITH_A_PLACE = re.compile(
    r"(?i:(?:in|at|on|outside|aboard|under|near) (?!that |the same |this |last|first|least|fact|\d))([^,.:;!?]{3,50}),"
    r"|([A-ZÀ-Þ][\w'’-]+(?:,? [A-ZÀ-Þ][\w'’-]+){0,2})[.:] "
)


@dataclass(frozen=True)
class Block:
    """A line of the page. An `aside` is in small print, and a `thread` tells of one that comes or goes."""

    kind: Literal["title", "part", "heading", "aside", "thread", "text"]
    text: str


def outline(stories: Sequence[Story]) -> list[Block]:
    """`stories` are the story after each move."""
    story, changes = stories[-1], _thread_changes(stories)
    blocks = [Block("title", story.title or story.rulebook.title), Block("aside", _subtitle(story))]
    for number, told in enumerate(story.scenes):
        blocks += [*changes[number], *_scene(story, told, _heading(story, number))]
    blocks += changes[len(story.scenes)]
    if story.rulebook.returns_to_moments and story.papers:
        blocks += [Block("part", "In the order of time"), *_in_order_of_time(story)]
    return blocks


def _subtitle(story: Story) -> str:
    setup = story.setup
    given = [setup.place, say_time(setup.moment) if "moment" in story.rulebook.needs else None]
    tellers = joined([seat.name + " (AI)" * seat.is_ai for seat in story.seats])
    told = f"A story of {story.rulebook.title}, {'told' if story.over else 'being told'} by {tellers}."
    thread = f" Its first thread is “{setup.thread}”." if setup.thread else ""
    return f"{_capitalised(' · '.join(filter(None, given)))}. {told}{thread}"


def _scene(story: Story, told: Told, heading: str | None) -> Iterator[Block]:
    teller = story.seats[told.seat].name
    if not told.text:
        where = f"{heading}: " if heading else ""
        yield Block("aside", f"{where}{teller} told this scene aloud. {told.note}".strip())
        return
    if heading:
        yield Block("heading", heading)
    yield from (Block("text", " ".join(part.split())) for part in re.split(r"\n\s*\n", told.text) if part.strip())
    yield Block("aside", f"— {teller}")


def _heading(story: Story, number: int) -> str:
    """What has changed since the scene before: the place, the time, or both."""
    told = story.scenes[number]
    frame, setup = told.frame, story.setup
    if frame.epilogue:
        return "Epilogue"
    when = _moment(story, told)
    if story.rulebook.returns_to_moments:
        return when + ", again" * any(other.frame.when == frame.when for other in story.scenes[:number])
    opening = _OPENS_WITH_A_PLACE.match(told.text)
    where = _capitalised(
        frame.where or (opening and (opening[1] or opening[2])) or ("Elsewhere" if number else "Somewhere")
    )
    if frame.paper is not None:
        before = story.scenes[number - 1].frame.where if number else setup.place
        return f"{when}: {where}" if frame.where and frame.where != before else when
    return when if frame.pivot == "place" else where


def _moment(story: Story, told: Told) -> str:
    if story.rulebook.returns_to_moments and told.frame.paper is None:
        return "The present"
    return _capitalised(say_time(told.frame.when)) if told.frame.when else "Another time"


def _in_order_of_time(story: Story) -> Iterator[Block]:
    last = None
    for told in sorted(story.scenes, key=lambda told: told.frame.when.sort_key() if told.frame.when else (True, 0, 0)):
        moment = "Epilogue" if told.frame.epilogue else _moment(story, told)
        blocks = list(_scene(story, told, moment if moment != last else None))
        yield from blocks[:-1] if told.text else blocks
        last = moment if told.text else last


def _thread_changes(stories: Sequence[Story]) -> dict[int, list[Block]]:
    """By the number of scenes told before them."""
    changes: dict[int, list[Block]] = defaultdict(list)
    for before, after in pairwise(stories):
        new = [f"“{thread}”" for thread in after.threads if thread not in before.threads]
        old = [f"“{thread}”" for thread in before.threads if thread not in after.threads]
        if new or old:
            text = (
                f"A new thread: {new[0]}{f', in place of {old[0]}' if old else ''}."
                if new
                else f"The thread {old[0]} is let go."
            )
            changes[len(after.scenes)].append(Block("thread", text))
    return changes


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
