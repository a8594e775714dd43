"""`referee play`, `resume` and `selfplay`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

from typer import Argument, Option

from referee.cli.choices import one_of
from referee.cli.commands.options import Json, Llm, LlmUrl, SavedGame, Seed, Space, Strict
from referee.errors import BadInput

if TYPE_CHECKING:
    from referee.games.seats import Level
    from referee.table.settings import Polls

GameName = Annotated[str, Argument(help="nebula, now, here or here-and-now.")]
PollRule = Annotated[str | None, Option("--polls", metavar="RULE", help="Polls are unanimous, or by majority.")]


def play(
    game: GameName,
    players: Annotated[str | None, Option(metavar="Ana,Bo", help="The humans, in seat order.")] = None,
    ai: Annotated[int, Option(metavar="N", min=0, max=6, help="AI players, seated after the humans.")] = 0,
    level: Annotated[str, Option("--level", "--levels", metavar="L", help="easy, medium or hard.")] = "medium",
    seed: Seed = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the game in this new file.")] = None,
    space: Space = None,
    secrets: Annotated[str | None, Option(metavar="a,b", help="Nebula: the secrets, dealt as given.")] = None,
    starts: Annotated[str | None, Option(metavar="c,d", help="Nebula: the starting words.")] = None,
    words: Annotated[int, Option(metavar="N", min=3, max=5, help="Nebula: words in a constellation.")] = 3,
    coop: Annotated[bool, Option("--coop", "--cooperative", help="Nebula: one goal for all, and a clock.")] = False,
    book: Annotated[Path | None, Option(metavar="FILE", help="Cooperative: draw words from this text.")] = None,
    goal: Annotated[str | None, Option(metavar="WORD", help="Cooperative: the goal, instead of a draw.")] = None,
    paper: Annotated[bool, Option("--paper", help="Nebula: keep the secrets on real paper.")] = False,
    extra_scraps: Annotated[bool, Option(help="Nebula for two: shuffle in two scraps of the program's.")] = True,
    moment: Annotated[str | None, Option(metavar="M", help="Stories: the moment.")] = None,
    place: Annotated[str | None, Option(metavar="P", help="Stories: the place.")] = None,
    thread: Annotated[str | None, Option(metavar="T", help="Stories: the first thread.")] = None,
    no_check: Annotated[list[str] | None, Option(metavar="RULE", help="Stories: switch off a check.")] = None,
    polls: PollRule = None,
    strictness: Strict = None,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Start a game. Whatever no flag gives is asked for."""
    from referee.cli.host import Plan, ask_players, host, open_room, seat_players
    from referee.cli.keyboard import open_keyboard
    from referee.cli.nebula.setup import NebulaFlags
    from referee.cli.rulebook import GAMES
    from referee.cli.screen import say
    from referee.cli.story.setup import StoryFlags
    from referee.games.story.moves import RULES

    game = one_of(game, GAMES, "game")
    levels = (_levels(level) * ai)[:ai]
    nebula = NebulaFlags(space, secrets, starts, words, coop, book, goal, paper, extra_scraps)
    checks_off = tuple(one_of(rule, RULES, "check") for rule in no_check or ())
    room = open_room(open_keyboard(), llm, llm_url, strictness, _polls(polls))
    try:
        seats = ask_players(room.keyboard, game, levels) if players is None else seat_players(game, players, levels)
        host(Plan(game, seats, nebula, StoryFlags(moment, place, thread), checks_off, seed, save), room)
    except (EOFError, KeyboardInterrupt):
        say("\nThe set-up was not finished, so there is no game to save.")


def resume(
    file: SavedGame = None, polls: PollRule = None, strictness: Strict = None, llm: Llm = None, llm_url: LlmUrl = None
) -> None:
    """Go on with a saved game: by default, the latest that is unfinished."""
    from referee.cli import host
    from referee.cli.keyboard import open_keyboard
    from referee.table.saves import find_save, last_unfinished

    path = find_save(file or last_unfinished())
    with suppress(EOFError, KeyboardInterrupt):
        host.resume(path, host.open_room(open_keyboard(), llm, llm_url, strictness, _polls(polls)))


def selfplay(
    game: GameName,
    games: Annotated[int, Option(metavar="N", min=1, help="How many games.")] = 10,
    seed: Seed = None,
    levels: Annotated[str, Option(metavar="A,B", help="The levels of the two seats.")] = "hard,hard",
    space: Space = None,
    save_dir: Annotated[Path | None, Option(metavar="DIR", help="Keep the records in this folder.")] = None,
    as_json: Json = False,
    llm: Llm = None,
    llm_url: LlmUrl = None,
) -> None:
    """Let two AI players play each other, with the referee's lean for a vote."""
    from referee.cli.hiring import hire_referee
    from referee.cli.rulebook import GAMES
    from referee.cli.screen import say_json, say_rows
    from referee.table.selfplay import Match
    from referee.table.settings import settings_or_defaults
    from referee.text import phrase

    seated = _levels(levels)
    if len(seated) > 2:
        raise BadInput("There are two seats, so give one or two levels, such as --levels easy,hard.")
    referee = hire_referee(settings_or_defaults(), None, None, llm, llm_url)
    match = Match(referee, one_of(game, GAMES, "game"), (seated * 2)[:2], space and phrase(space, "Space"), save_dir)
    tally = match.play(games, seed or 0)
    if as_json:
        say_json(tally)
    else:
        say_rows(tally.rows())


def _levels(typed: str) -> list["Level"]:
    from referee.games.seats import LEVELS

    return [one_of(level, LEVELS, "level") for level in typed.split(",")]


def _polls(typed: str | None) -> "Polls | None":
    from referee.table.settings import Polls

    return one_of(typed, get_args(Polls), "kind of poll") if typed else None
