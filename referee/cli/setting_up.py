"""Asking for whatever a game needs and no flag gives: the players, a Space, a moment, a place, a thread."""

import random
from dataclasses import replace

from referee.cli.keyboard import Keyboard
from referee.cli.questions import leave_on_quit, pick_or_type, until_valid
from referee.cli.screen import say
from referee.cli.story.moments import ask_time, say_understood
from referee.games.rulebooks import Need, Rulebook
from referee.games.seats import Level, Seat
from referee.games.storytime import StoryTime
from referee.knowledge.spaces import built_in_spaces
from referee.players.ai_seats import seat_players
from referee.table.plans import NebulaPlan, Plan, StoryPlan
from referee.text import phrase

_FAVOURITES = ("Sword and sorcery stories", "In the kitchen", "Pirates")
_QUESTIONS: dict[Need, str] = {
    "moment": "Choose the moment: about five minutes on an exact date.",
    "place": "Choose the place: a real one, or a part of one.",
    "thread": "Choose the thread: an object, an animal, a smell, a memory or a feeling.",
}


def seats_for(rulebook: Rulebook, names: str, levels: list[Level]) -> tuple[Seat, ...]:
    """Seat the players, whose names have commas between. Raises BadInput if the game is not for such a table."""
    seats = seat_players([name for name in names.split(",") if name.strip()], levels)
    rulebook.check_seats(seats)
    return seats


def ask_names(keyboard: Keyboard) -> str:
    typed = keyboard.line("Who is playing? Names in seat order, with commas between: ")
    return typed if "," in typed or len(typed) < 2 else leave_on_quit(typed).replace(" and ", ",")


def ask_players(keyboard: Keyboard, rulebook: Rulebook, levels: list[Level]) -> tuple[Seat, ...]:
    return until_valid(lambda: seats_for(rulebook, ask_names(keyboard), levels))


def understood_time(keyboard: Keyboard, text: str) -> StoryTime:
    moment = ask_time(keyboard, text)
    say_understood(moment)
    return moment


def completed(plan: Plan, keyboard: Keyboard, seed: int, moment: str | None = None) -> Plan:
    """The plan with nothing missing. A `moment` is still text, since reading it may take a question."""
    if isinstance(plan, NebulaPlan):
        return plan if plan.space else replace(plan, space=until_valid(lambda: _ask_space(keyboard)))
    return _completed_story(plan, keyboard, random.Random(seed), moment)


def _ask_space(keyboard: Keyboard) -> str:
    names = [space.name for space in built_in_spaces()]
    others = random.sample([name for name in names if name not in _FAVOURITES], 5)
    say("\nChoose a Space: the loose theme that every word must belong to.", "bold")
    prompt = "A number, or any theme of your own (Enter for 1): "
    return phrase(pick_or_type(keyboard, prompt, [*_FAVOURITES, *others], names), "Space")


def _completed_story(plan: StoryPlan, keyboard: Keyboard, rng: random.Random, moment: str | None) -> StoryPlan:
    def ask(need: Need) -> str:
        from referee.players.narrator import ideas

        choices = ["right now", *ideas(need, rng, 4)] if need == "moment" else ideas(need, rng, 5)
        say(f"\n{_QUESTIONS[need]}", "bold")
        return pick_or_type(keyboard, "A number, or your own (Enter for 1): ", choices)

    needs = plan.rulebook.needs
    if "place" in needs and not plan.place:
        plan = replace(plan, place=until_valid(lambda: phrase(ask("place"), "place")))
    if "moment" in needs and moment:
        plan = replace(plan, moment=understood_time(keyboard, moment))
    elif "moment" in needs:
        plan = replace(plan, moment=until_valid(lambda: understood_time(keyboard, ask("moment"))))
    if "thread" in needs and not plan.thread:
        plan = replace(plan, thread=until_valid(lambda: phrase(ask("thread"), "thread")))
    return plan
