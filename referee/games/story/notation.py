"""Reading what storytellers type about threads, papers and pivots."""

import difflib
import re
from contextlib import suppress
from datetime import datetime

from referee.errors import BadInput
from referee.games.rulebooks import Pivot
from referee.games.story.moves import NewThread
from referee.games.story.state import Story
from referee.games.storytime import read_time
from referee.text import numbered, phrase
from referee.words.spelling import word_key

_PIVOTS: dict[str, Pivot] = {"place": "place", "p": "place", "time": "time", "t": "time", "moment": "time"}


def read_new_thread(story: Story, text: str, replacing: bool, seat: int) -> NewThread:
    """Read `[NAME:] THREAD`, or `[NAME:] [OLD with] NEW`. With no name and colon, `seat` makes the thread."""
    if not text:
        raise BadInput("Name the thread, like this: /thread the red umbrella, or /replace 1 with the red umbrella.")
    for number, player in enumerate(story.seats):
        if named := re.fullmatch(rf"{re.escape(player.name)}\s*:\s*(.*)", text, re.I):
            seat, text = number, named[1]
            break
    else:
        label, colon, _ = text.partition(":")
        names = {player.name.casefold(): player.name for player in story.seats}
        if colon and (likely := difflib.get_close_matches(label.casefold(), names, n=1, cutoff=0.75)):
            raise BadInput(f'Nobody is called "{label}". Did you mean {names[likely[0]]}? No token is spent.')
    if not replacing or not story.threads:
        return NewThread(seat, phrase(text, "thread"))
    splits = list(re.finditer(r"\s+(?:with|by)\s+|\s*(?:->|→)\s*", text))
    # A thread may itself hold a "with", so one that is named in full comes before one that a word picks out.
    for find in (_named_in_full, _picked_out):
        for split in splits:
            if old := find(story, text[: split.start()]):
                return NewThread(seat, phrase(text[split.end() :], "thread"), old)
    if len(story.threads) > 1:
        raise BadInput("Several threads are in play, so name the one to replace: /replace 1 with the red umbrella.")
    return NewThread(seat, phrase(text, "thread"), story.threads[0])


def read_thread(story: Story, text: str) -> str:
    """Find a thread in play by its number, or by words that no other has. The rules will refuse anything else."""
    return _named_in_full(story, text) or _picked_out(story, text) or phrase(text, "thread")


def read_paper(story: Story, text: str) -> int | None:
    """Find the paper that a digit names, or that has this moment on it. "The next day" is always a new one."""
    if number := re.fullmatch(r"(?:paper )?(\d)\.?", text.lower()):
        return int(number[1]) - 1
    with suppress(BadInput):
        return story.paper_with(read_time(text, datetime.now(), story.moment))
    return None


def read_pivot(text: str) -> Pivot:
    if not (pivot := _PIVOTS.get(text.lower().rpartition(" ")[2])):
        raise BadInput("The pivot is of place or of time. Type one of those two words.")
    return pivot


def _named_in_full(story: Story, text: str) -> str | None:
    same = (thread for thread in story.threads if word_key(thread) == word_key(text))
    return numbered(text, story.threads) or next(same, None)


def _picked_out(story: Story, text: str) -> str | None:
    wanted = set(word_key(text).split())
    found = [thread for thread in story.threads if wanted and wanted <= set(word_key(thread).split())]
    if len(found) > 1:
        choices = "; ".join(f"{story.threads.index(thread) + 1}. {thread}" for thread in found)
        raise BadInput(f'"{text}" is in several threads. Give the number of one: {choices}.')
    return found[0] if found else None
