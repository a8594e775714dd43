"""Reading what players type about threads."""

import re

from referee.cli.keyboard import numbered
from referee.errors import BadInput
from referee.games.story.moves import NewThread
from referee.games.story.state import Story
from referee.knowledge.spelling import word_key
from referee.text import phrase


def read_new_thread(story: Story, text: str, replacing: bool) -> NewThread:
    """`[NAME:] THREAD`, or `[NAME:] [OLD with] NEW`. With no name it is the player whose turn it is."""
    if not text:
        raise BadInput("Name the thread, like this: /thread the red umbrella, or /replace 1 with the red umbrella.")
    seat = story.turn
    for number, player in enumerate(story.seats):
        if named := re.fullmatch(rf"{re.escape(player.name)}[:,\s]\s*(.+)", text, re.I):
            seat, text = number, named[1]
            break
    if not replacing or not story.threads:
        return NewThread(seat, phrase(text, "thread"))
    for split in re.finditer(r"\s+(?:with|by)\s+|\s*(?:->|→)\s*", text):
        if old := _in_play(story, text[: split.start()]):
            return NewThread(seat, phrase(text[split.end() :], "thread"), old)
    if len(story.threads) > 1:
        raise BadInput("Several threads are in play, so name the one to replace: /replace 1 with the red umbrella.")
    return NewThread(seat, phrase(text, "thread"), story.threads[0])


def read_thread(story: Story, text: str) -> str:
    """A thread in play, by its number or its words. Anything else is left for the rules to refuse."""
    return _in_play(story, text) or phrase(text, "thread")


def _in_play(story: Story, text: str) -> str | None:
    same = (thread for thread in story.threads if word_key(thread) == word_key(text))
    return numbered(text, story.threads) or next(same, None)
