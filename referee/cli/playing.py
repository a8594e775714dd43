"""From one game to the next at one keyboard: starting or resuming, leaving, and the rematch."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.cli.keyboard import Keyboard
from referee.cli.nebula.loop import NebulaLoop
from referee.cli.questions import yes_or_no
from referee.cli.screen import say, say_whole
from referee.cli.setting_up import completed
from referee.cli.signals import uninterrupted
from referee.cli.story.loop import StoryLoop
from referee.shell import quoted
from referee.storage.saves import check_can_save, new_save
from referee.table.nebula import NebulaTable
from referee.table.opening import open_table, reopen_table
from referee.table.plans import Plan
from referee.table.story import StoryTable
from referee.table.table import Refereeing


def play(
    plan: Plan | None,
    keyboard: Keyboard,
    refereeing: Refereeing,
    seed: int | None = None,
    save: Path | None = None,
    moment: str | None = None,
) -> None:
    """Play a game and its rematches. Raises EOFError or KeyboardInterrupt if the players leave during a set-up."""
    while plan:
        path = save or new_save(plan.rulebook.name)
        check_can_save(path)
        this_seed = secrets.randbits(48) if seed is None else seed
        table = open_table(completed(plan, keyboard, this_seed, moment), refereeing, this_seed, path)
        plan = _play_at(table, path, keyboard, refereeing)
        seed, save, moment = None if seed is None else seed + 1, None, None


def resume(path: Path, keyboard: Keyboard, refereeing: Refereeing) -> None:
    play(_play_at(reopen_table(path, refereeing), path, keyboard, refereeing), keyboard, refereeing)


@contextmanager
def leaving_a_set_up() -> Iterator[None]:
    """Let the players leave before a game has begun."""
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        say("\nThe set-up was not finished, so there is no game to save.")


def _play_at(table: NebulaTable | StoryTable, path: Path, keyboard: Keyboard, refereeing: Refereeing) -> Plan | None:
    """Play until the game ends or the players leave, and return the plan of the rematch if they want one."""
    is_nebula, file, is_over = isinstance(table, NebulaTable), quoted(path), False
    try:
        if isinstance(table, NebulaTable):
            NebulaLoop(table, keyboard, refereeing).run()
        else:
            StoryLoop(table, keyboard, refereeing).run()
        is_over = True
    except (EOFError, KeyboardInterrupt):
        if not table.is_set_up:
            raise
    finally:
        with uninterrupted():
            table.close()

    say("Keep it" + ", or go over it" * is_nebula + ":" if is_over else "\nThe game is saved. Go on with:")
    for command in ("export", *["review"] * is_nebula) if is_over else ("resume",):
        say_whole(f"  referee {command} {file}")
    if llm := refereeing.referee.llm:
        say(f"LLM tokens used by {llm.model}: {llm.tokens_in:,} in, {llm.tokens_out:,} out.", "dim")
    try:
        again = is_over and yes_or_no(keyboard, "A rematch?" if is_nebula else "Another story?")
    except (EOFError, KeyboardInterrupt):
        return None
    return table.rematch() if again else None
