"""Secret words at a keyboard that everyone shares."""

from referee.cli.keyboard import Keyboard
from referee.cli.questions import leave_on_quit
from referee.cli.screen import say, waiting
from referee.games.seats import Seat, humans
from referee.judge.referee import Referee
from referee.text import MOST_CHARACTERS


def ask_scrap(keyboard: Keyboard, referee: Referee, name: str) -> str:
    """Read a word that is typed unseen, and so query its spelling. It is empty if the program is to pick one."""
    while True:
        typed = keyboard.unseen(f"{name}, type your word unseen (or Enter, and I will pick): ")
        leave_on_quit(typed, any_word=True)
        if not (typed and keyboard.is_terminal and len(typed) <= MOST_CHARACTERS["word"]):
            return typed
        with waiting("Looking it up"):
            likely = referee.spelling_suggestion(typed)
        if not likely:
            return typed
        cover = f"A question for {name} alone: everyone else, look away. Press Enter. "
        query = f'You typed "{typed}". Did you mean "{likely}"? y = yes, n = keep mine, r = retype: '
        meant = {"": likely, "y": likely, "yes": likely, "n": typed, "no": typed}
        if word := meant.get(keyboard.privately(cover, query).lower()):
            return word


def tell(keyboard: Keyboard, seats: tuple[Seat, ...], name: str, message: str) -> None:
    """Say something secret to one player. A lone human has nobody to hide it from, nor has a script."""
    if keyboard.is_terminal and len(humans(seats)) > 1:
        cover = f"For {name} alone: everyone else, look away. Press Enter to see it. "
        keyboard.privately(cover, f"{message}\nPress Enter to hide it. ")
    else:
        say(message, "bold")
