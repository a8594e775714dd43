"""Setting up a story: its moment, place and thread. What no flag gives is asked for, with ideas."""

import random
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from referee.cli.keyboard import Keyboard, numbered, pick_or_type, until_valid
from referee.cli.screen import say, say_numbered
from referee.games.seats import Seat
from referee.games.story import rules
from referee.games.story.state import StoryGame, StorySetup
from referee.games.storytime import AmbiguousDate, StoryTime, read_time
from referee.text import harmless, phrase

_Need = Literal["moment", "place", "thread"]
_QUESTIONS: dict[_Need, str] = {
    "moment": "Choose the moment: about five minutes on an exact date.",
    "place": "Choose the place: a real one, or a part of one.",
    "thread": "Choose the thread: an object, an animal, a smell, a memory or a feeling.",
}


@dataclass(frozen=True)
class StoryFlags:
    moment: str | None = None
    place: str | None = None
    thread: str | None = None


def set_up_story(
    game: StoryGame, seats: tuple[Seat, ...], flags: StoryFlags, keyboard: Keyboard, rng: random.Random
) -> StorySetup:
    def ask(need: _Need) -> str:
        from referee.players.narrator import ideas

        choices = ["right now", *ideas(need, rng, 4)] if need == "moment" else ideas(need, rng, 5)
        say(f"\n{_QUESTIONS[need]}", "bold")
        return pick_or_type(keyboard, "A number, or your own (Enter for 1): ", choices)

    def settle(need: Literal["place", "thread"], given: str | None) -> str:
        return phrase(given, need) if given else until_valid(lambda: phrase(ask(need), need))

    rules.check_table(game, seats)
    place = None if game == "now" else settle("place", flags.place)
    if game == "here":
        return StorySetup(game, seats, real_time("the present"), place)
    if flags.moment:
        moment = ask_time(keyboard, flags.moment)
    else:
        moment = until_valid(lambda: ask_time(keyboard, ask("moment")))
    return StorySetup(game, seats, moment, place, settle("thread", flags.thread))


def real_time(label: str = "now") -> StoryTime:
    return read_time(label, datetime.now())


def ask_time(keyboard: Keyboard, text: str, after: StoryTime | None = None) -> StoryTime:
    """Read a moment, ask which is meant if it could be two, and say back what was understood."""
    try:
        time = read_time(harmless(" ".join(text.split())), datetime.now(), after)
    except AmbiguousDate as doubt:
        say(f'"{text}" could be two dates.')
        say_numbered(reading.describe() for reading in doubt.readings)
        while not (meant := numbered(keyboard.key("Which do you mean? 1 or 2: ", "12"), doubt.readings)):
            say("Answer 1 or 2.", "yellow")
        time = read_time(meant.describe(), datetime.now())
    say(f"Understood as {time.describe()}.", "dim")
    return time
