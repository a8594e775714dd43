"""A bare `referee`: guides a newcomer into a game."""

from collections.abc import Mapping
from contextlib import suppress

from referee.cli.host import Plan, ask_names, host, open_room, resume, seat_players
from referee.cli.keyboard import Keyboard, numbered, open_keyboard, until_valid, yes_or_no
from referee.cli.nebula.setup import NebulaFlags
from referee.cli.paper_table import PaperTable
from referee.cli.rulebook import GAMES, show_rules
from referee.cli.screen import heading, say, say_numbered
from referee.errors import BadInput
from referee.games.seats import LEVELS, Level, Seat, humans
from referee.table.saves import last_unfinished

_MENU = {
    "nebula": "Nebula: turn words into other words, and race to your secret one",
    "now": "Now: tell one moment, in many places",
    "here": "Here: tell one place, at many moments",
    "here-and-now": "Here & Now: a story that pivots between the two",
    "judge": "Settle a dispute, at a table that plays Nebula on paper",
}
_VARIANTS = {
    "classic": ("The classic race: three words make up your secret", NebulaFlags()),
    "four": ("Harder: four words", NebulaFlags(size=4)),
    "five": ("Hardest: five words", NebulaFlags(size=5)),
    "cooperative": ("Cooperative: one goal for all, against the clock", NebulaFlags(cooperative=True)),
    "paper": ("Classic, with the secrets kept on real paper", NebulaFlags(paper=True)),
}


def guide(llm: str | None, llm_url: str | None) -> None:
    keyboard = open_keyboard()
    room = open_room(keyboard, llm, llm_url)
    with suppress(EOFError, KeyboardInterrupt):
        heading("referee")
        say("I keep the books and give advice. You always have the final vote.\n")
        unfinished = last_unfinished()
        choice = _choose(keyboard, _MENU | ({"resume": f"Go on with {unfinished.stem}"} if unfinished else {}))
        if choice in GAMES:
            if yes_or_no(keyboard, "Would you like the rules, on one screen?", default=False):
                show_rules(choice)
            seats = until_valid(lambda: _seat(keyboard, choice))
            host(Plan(choice, seats, _variant(keyboard, seats) if choice == "nebula" else NebulaFlags()), room)
        elif choice == "resume" and unfinished:
            resume(unfinished, room)
        else:
            PaperTable(room.referee, room.casebook, space=None, as_json=False).stay_open()


def _choose(keyboard: Keyboard, choices: Mapping[str, str]) -> str:
    """By number, or by name."""
    say_numbered(choices.values())
    while True:
        answer = keyboard.line("Choose a number (Enter for 1): ").lower().replace("&", "and")
        if answer in ("q", "quit", "exit"):
            raise EOFError
        if (choice := numbered(answer or "1", list(choices)) or "-".join(answer.split())) in choices:
            return choice
        say(f"Type a number from 1 to {len(choices)}, or quit.", "yellow")


def _seat(keyboard: Keyboard, game: str) -> tuple[Seat, ...]:
    names = ask_names(keyboard)
    people = len([name for name in names.split(",") if name.strip()])
    if not people:
        raise BadInput("Type at least one name: yours.")
    room_for = (4 if game == "nebula" else 6) - people
    usual = str(int(people == 1))
    count = keyboard.line(f"How many AI players? 0 to {room_for} (Enter for {usual}): ") if room_for > 0 else "0"
    if (count or usual) not in map(str, range(max(room_for, 0) + 1)):
        raise BadInput(f"That is not a number from 0 to {room_for}. Let us seat the table again.")
    levels: list[Level] = ["medium"] * int(count or usual)
    if levels and game == "nebula":
        say("How well should the AI play?", "bold")
        chosen = _choose(keyboard, {level: level for level in LEVELS})
        levels = [level for level in LEVELS if level == chosen] * len(levels)
    return seat_players(game, names, levels)


def _variant(keyboard: Keyboard, seats: tuple[Seat, ...]) -> NebulaFlags:
    say("\nHow would you like to play?", "bold")
    offered = {name: text for name, (text, _) in _VARIANTS.items() if name != "paper" or len(humans(seats)) > 1}
    return _VARIANTS[_choose(keyboard, offered)][1]
