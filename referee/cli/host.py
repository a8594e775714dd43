"""Hosts an evening: seats the players, starts or resumes a game, and offers a rematch."""

import random
import secrets
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee.cli.hiring import hire_referee
from referee.cli.keyboard import Keyboard, until_valid, yes_or_no
from referee.cli.nebula.setup import NebulaDealer, NebulaFlags
from referee.cli.nebula.sitting import NebulaSitting
from referee.cli.screen import say, say_whole
from referee.cli.sitting import Room
from referee.cli.story.setup import StoryFlags, set_up_story
from referee.cli.story.sitting import StorySitting
from referee.games.nebula import rules as nebula_rules
from referee.games.nebula.state import NebulaSetup
from referee.games.seats import Level, Seat
from referee.games.story import rules as story_rules
from referee.games.story.moves import Check, Rule
from referee.games.story.state import TITLES, StoryGame, StorySetup
from referee.players.casting import ai_seats
from referee.table.casebook import Casebook
from referee.table.game import Game, new_game, resuming, saving
from referee.table.record import Entry
from referee.table.saves import check_can_save, new_save
from referee.table.settings import Polls, settings_or_defaults
from referee.text import phrase


@dataclass(frozen=True)
class Plan:
    """A game that is yet to be set up."""

    game: str
    seats: tuple[Seat, ...]
    nebula: NebulaFlags = field(default_factory=NebulaFlags)
    story: StoryFlags = field(default_factory=StoryFlags)
    checks_off: tuple[Rule, ...] = ()
    seed: int | None = None
    save: Path | None = None


def open_room(
    keyboard: Keyboard, llm: str | None, llm_url: str | None, strictness: str | None = None, polls: Polls | None = None
) -> Room:
    settings, casebook = settings_or_defaults(), Casebook()
    return Room(keyboard, hire_referee(settings, casebook, strictness, llm, llm_url), casebook, polls or settings.polls)


def seat_players(game: str, names: str, levels: list[Level]) -> tuple[Seat, ...]:
    """Raises BadInput if the game is not for such a table."""
    people = tuple(Seat(phrase(name, "name")) for name in names.split(",") if name.strip())
    seats = people + ai_seats(levels, people)
    if story_game := _story_game(game):
        story_rules.check_table(story_game, seats)
    else:
        nebula_rules.check_table(seats)
    return seats


def ask_names(keyboard: Keyboard) -> str:
    typed = keyboard.line("Who is playing? Names in seat order, with commas between: ")
    return typed if "," in typed else typed.replace(" and ", ",")


def ask_players(keyboard: Keyboard, game: str, levels: list[Level]) -> tuple[Seat, ...]:
    return until_valid(lambda: seat_players(game, ask_names(keyboard), levels))


def host(plan: Plan, room: Room) -> None:
    """Raises EOFError or KeyboardInterrupt if the players leave before a game is set up."""
    while True:
        path = plan.save or new_save(plan.game)
        check_can_save(path)
        seed = secrets.randbits(48) if plan.seed is None else plan.seed
        game = new_game(_set_up(plan, room, random.Random(seed)), seed)
        with saving(game, path):
            for rule in plan.checks_off if isinstance(game.header.setup, StorySetup) else ():
                game.play(Entry(Check(rule, on=False), stands=True))
            _sit(game, room, path)
        if not _wants_rematch(game, room):
            return
        plan = _rematch(game, plan)


def resume(path: Path, room: Room) -> None:
    with resuming(path) as game:
        _sit(game, room, path)
    if _wants_rematch(game, room):
        setup = game.header.setup
        plan = Plan(game.name, setup.seats)
        if isinstance(setup, NebulaSetup):
            paper = None in setup.secrets and not setup.goal
            plan = replace(plan, nebula=NebulaFlags(size=setup.size, cooperative=bool(setup.goal), paper=paper))
        host(_rematch(game, plan), room)


def _set_up(plan: Plan, room: Room, rng: random.Random) -> NebulaSetup | StorySetup:
    if story_game := _story_game(plan.game):
        return set_up_story(story_game, plan.seats, plan.story, room.keyboard, rng)
    return NebulaDealer(plan.seats, room.keyboard, room.referee, rng).set_up(plan.nebula)


def _sit(game: Game[Any], room: Room, path: Path) -> None:
    file = shlex.quote(str(path))
    try:
        (NebulaSitting if game.name == "nebula" else StorySitting)(game, room).run()
    except (EOFError, KeyboardInterrupt):
        game.pause()
        say("\nThe game is saved. Go on with:")
        say_whole(f"  referee resume {file}")
    else:
        say("Keep it, or go over it:" if game.name == "nebula" else "Keep it:")
        for command in ("export", "review") if game.name == "nebula" else ("export",):
            say_whole(f"  referee {command} {file}")
    if room.referee.adviser:
        say(room.referee.adviser.usage(), "dim")


def _wants_rematch(game: Game[Any], room: Room) -> bool:
    try:
        question = "A rematch?" if game.name == "nebula" else "Another story?"
        return bool(game.state.over) and yes_or_no(room.keyboard, question, default=False)
    except (EOFError, KeyboardInterrupt):
        return False


def _rematch(game: Game[Any], plan: Plan) -> Plan:
    """The same table and Space with a new deal, or the same table with a new story."""
    setup = game.header.setup
    nebula = plan.nebula.for_rematch(setup.space) if isinstance(setup, NebulaSetup) else plan.nebula
    return replace(
        plan, nebula=nebula, story=StoryFlags(), save=None, seed=None if plan.seed is None else plan.seed + 1
    )


def _story_game(game: str) -> StoryGame | None:
    return next((name for name in TITLES if name == game), None)
