"""Reading a moment at the keyboard, and saying back what was understood."""

import logging
from contextlib import suppress
from datetime import datetime

from referee.cli.keyboard import Keyboard, Typing
from referee.cli.questions import leave_on_quit
from referee.cli.screen import say, say_numbered
from referee.errors import BadInput
from referee.games.rulebooks import StoryRulebook
from referee.games.storytime import AmbiguousDate, StoryTime, read_time
from referee.text import harmless, numbered

log = logging.getLogger(__name__)


def ask_time(keyboard: Keyboard, text: str, after: StoryTime | None = None) -> StoryTime:
    """Read a moment, and ask which is meant if it could be two."""
    try:
        return read_time(harmless(" ".join(text.split())), datetime.now(), after)
    except AmbiguousDate as doubt:
        say(f'"{text}" could be two dates.')
        say_numbered(reading.describe() for reading in doubt.readings)
        while True:
            answer = leave_on_quit(keyboard.line("Which do you mean? 1 or 2: ", Typing(recalled=False)))
            if meant := numbered(answer, doubt.readings):
                return read_time(meant.describe(), datetime.now())
            say("Answer 1 or 2.", "yellow")


def say_understood(moment: StoryTime, rulebook: StoryRulebook | None = None) -> None:
    """Say a moment back. One with no date may well be a place; with its `rulebook`, say how to mend that in play."""
    if moment != StoryTime(moment.label):
        say(f"Understood as {moment.describe()}.", "dim")
        return
    way_out = ""
    if rulebook:
        way_out = " If you meant a place, " + ("/undo takes it back." if rulebook.pivot else "/switch the pivot.")
    log.warning(
        '"%s" names no date or time. It is taken as the name of a moment, not a place.%s', moment.label, way_out
    )


def warn_if_a_moment(place: str) -> None:
    with suppress(BadInput):
        time = read_time(place, datetime.now())
        if time.year is not None and (time.month or time.hour is not None or len(place.split()) == 1 or time.span > 1):
            log.warning('"%s" reads like a moment, but is taken as the place. /undo takes it back.', place)
