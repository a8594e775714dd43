"""A bare `referee`: guides a newcomer into a game."""

from collections.abc import Mapping
from contextlib import suppress

from referee.cli.keyboard import Keyboard
from referee.cli.paper_table import PaperTable
from referee.cli.playing import play, resume
from referee.cli.questions import leave_on_quit, open_keyboard, until_valid, yes_or_no
from referee.cli.referee_choice import chosen_refereeing
from referee.cli.rulebook import show_rules
from referee.cli.screen import heading, say, say_numbered
from referee.cli.setting_up import ask_names, seats_for
from referee.errors import BadInput
from referee.games.rulebooks import NEBULA, RULEBOOKS, Rulebook, StoryRulebook
from referee.games.seats import LEVELS, Level, Seat, humans
from referee.storage.precedents import PrecedentFile
from referee.storage.saves import last_unfinished
from referee.table.plans import NebulaPlan, StoryPlan
from referee.text import numbered

_MENU = {name: f"{rulebook.title}: {rulebook.pitch}" for name, rulebook in RULEBOOKS.items()} | {
    "judge": "Settle a dispute, at a table that plays Nebula on paper",
}
_PHONES = {"phones": "Play from your phones: host a table on your Wi-Fi"}  # Last, since scripts choose by number.
_VARIANTS = {
    "classic": "The classic race: three words make up your secret",
    "four": "Harder: four words",
    "five": "Hardest: five words",
    "cooperative": "Cooperative: one goal for all, against the clock",
    "paper": "Classic, with the secrets kept on real paper",
}


def guide(llm: str | None, llm_url: str | None) -> None:
    refereeing = chosen_refereeing(llm, llm_url)
    with open_keyboard() as keyboard, suppress(EOFError, KeyboardInterrupt):
        heading("referee")
        say("I keep the books and give advice. You always have the final vote.\n")
        unfinished = last_unfinished()
        resuming = {"resume": f"Go on with {unfinished.stem}"} if unfinished else {}
        choice = _choose(keyboard, _MENU | resuming | _PHONES)
        if rulebook := RULEBOOKS.get(choice):
            if yes_or_no(keyboard, "Would you like the rules, on one screen?"):
                show_rules(rulebook)
            seats = until_valid(lambda: _seat(keyboard, rulebook))
            plan = StoryPlan(rulebook, seats) if isinstance(rulebook, StoryRulebook) else _variant(keyboard, seats)
            play(plan, keyboard, refereeing)
        elif choice == "resume" and unfinished:
            resume(unfinished, keyboard, refereeing)
        elif choice == "phones":
            from referee.cli.hosting import host

            host(refereeing)
        else:
            PaperTable(refereeing.referee, PrecedentFile(), space=None, as_json=False).stay_open(keyboard)


def _choose(keyboard: Keyboard, choices: Mapping[str, str]) -> str:
    """Read a choice, by its number or its name."""
    say_numbered(choices.values())
    while True:
        answer = leave_on_quit(keyboard.line("Choose a number (Enter for 1): ")).lower().replace("&", "and")
        if (choice := numbered(answer or "1", list(choices)) or "-".join(answer.split())) in choices:
            return choice
        say(f"Type a number from 1 to {len(choices)}, or quit.", "yellow")


def _seat(keyboard: Keyboard, rulebook: Rulebook) -> tuple[Seat, ...]:
    names = ask_names(keyboard)
    people = len([name for name in names.split(",") if name.strip()])
    if not people:
        raise BadInput("Type at least one name: yours.")
    room_for = rulebook.most_players - people
    usual = str(int(people == 1))
    count = keyboard.line(f"How many AI players? 0 to {room_for} (Enter for {usual}): ") if room_for > 0 else "0"
    if (count or usual) not in map(str, range(max(room_for, 0) + 1)):
        raise BadInput(f"That is not a number from 0 to {room_for}. Let us seat the table again.")
    levels: list[Level] = ["medium"] * int(count or usual)
    if levels and rulebook is NEBULA:
        say("How well should the AI play?", "bold")
        chosen = _choose(keyboard, {level: level for level in LEVELS})
        levels = [level for level in LEVELS if level == chosen] * len(levels)
    return seats_for(rulebook, names, levels)


def _variant(keyboard: Keyboard, seats: tuple[Seat, ...]) -> NebulaPlan:
    say("\nHow would you like to play?", "bold")
    offered = {name: text for name, text in _VARIANTS.items() if name != "paper" or len(humans(seats)) > 1}
    chosen = _choose(keyboard, offered)
    size = {"four": 4, "five": 5}.get(chosen, 3)
    return NebulaPlan(seats, size=size, cooperative=chosen == "cooperative", paper=chosen == "paper")
