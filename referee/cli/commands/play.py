"""`referee play`, `resume` and `selfplay`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from referee.cli.commands.ignored import warn_of_ignored
from referee.cli.commands.options import Json, Llm, LlmUrl, PollRule, SavedGame, Seed, Space, Strict
from referee.errors import BadInput
from referee.text import one_of, phrase

if TYPE_CHECKING:
    from referee.games.nebula.moves import Word
    from referee.games.rulebooks import Rule, Rulebook
    from referee.games.seats import Level

log = logging.getLogger(__name__)

GameName = Annotated[str, Argument(help="nebula, now, here or here-and-now.")]


def play(
    context: Context,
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
    book: Annotated[Path | None, Option(metavar="FILE", help="Cooperative: draw from a text, PDF or EPUB.")] = None,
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
    from referee.cli import playing
    from referee.cli.questions import open_keyboard
    from referee.cli.referee_choice import chosen_refereeing
    from referee.cli.setting_up import ask_players, seats_for
    from referee.games.nebula.typed_words import read_word
    from referee.games.rulebooks import RULES, StoryRulebook, find_rulebook
    from referee.games.seats import Seat
    from referee.table.plans import NebulaPlan, Plan, StoryPlan

    def plan_for(seats: tuple[Seat, ...]) -> Plan:
        if isinstance(rulebook, StoryRulebook):
            where, what = place and phrase(place, "place"), thread and phrase(thread, "thread")
            return StoryPlan(rulebook, seats, None, where, what, checks_off)
        theme, aim = space and phrase(space, "Space"), read_word(goal) if goal else None
        return NebulaPlan(seats, theme, _words(secrets), _words(starts), words, coop, book, aim, paper, extra_scraps)

    rulebook = find_rulebook(game)
    levels = (_levels(level) * ai)[:ai]
    checks_off = tuple(one_of(rule, RULES, "check") for rule in no_check or ())
    _warn_of_flags(context, rulebook, ai, checks_off)
    refereeing = chosen_refereeing(llm, llm_url, strictness, polls)
    with open_keyboard() as keyboard, playing.leaving_a_set_up():
        seats = ask_players(keyboard, rulebook, levels) if players is None else seats_for(rulebook, players, levels)
        playing.play(plan_for(seats), keyboard, refereeing, seed, save, moment)


def resume(
    file: SavedGame = None, polls: PollRule = None, strictness: Strict = None, llm: Llm = None, llm_url: LlmUrl = None
) -> None:
    """Go on with a saved game: by default, the latest that is unfinished."""
    from referee.cli import playing
    from referee.cli.questions import open_keyboard
    from referee.cli.referee_choice import chosen_refereeing
    from referee.storage.saves import find_save, last_unfinished

    path = find_save(file or last_unfinished())
    refereeing = chosen_refereeing(llm, llm_url, strictness, polls)
    with open_keyboard() as keyboard, playing.leaving_a_set_up():
        playing.resume(path, keyboard, refereeing)


def selfplay(
    context: Context,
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
    """Let two AI players play each other, with the referee deciding every vote."""
    from referee.cli.referee_choice import chosen_referee
    from referee.cli.screen import say_json, say_rows
    from referee.evaluation.selfplay import Match
    from referee.games.rulebooks import NEBULA, find_rulebook
    from referee.storage.settings import settings_or_defaults

    rulebook, seated = find_rulebook(game), _levels(levels)
    if rulebook is not NEBULA:
        warn_of_ignored(context, "it is for Nebula", "space")
    if len(seated) > 2:
        raise BadInput("There are two seats, so give one or two levels, such as --levels easy,hard.")
    referee = chosen_referee(settings_or_defaults(), None, None, llm, llm_url)
    match = Match(referee, rulebook, (seated * 2)[:2], space and phrase(space, "Space"), save_dir)
    tally = match.play(games, seed or 0)
    if as_json:
        say_json(tally)
    else:
        say_rows(tally.rows())


def _levels(typed: str) -> list["Level"]:
    from referee.games.seats import LEVELS

    return [one_of(level, LEVELS, "level") for level in typed.split(",")]


def _words(typed: str | None) -> tuple["Word", ...]:
    from referee.games.nebula.typed_words import read_word

    return () if typed is None else tuple(map(read_word, typed.split(",")))


def _warn_of_flags(context: Context, rulebook: "Rulebook", ai: int, checks_off: tuple["Rule", ...]) -> None:
    from referee.games.rulebooks import StoryRulebook

    unused = f"{rulebook.title} has no use for it"
    if not isinstance(rulebook, StoryRulebook):
        warn_of_ignored(context, unused, "moment", "place", "thread", "no_check")
        if not ai:
            warn_of_ignored(context, "no AI player is seated; add --ai 1", "level")
        return
    of_nebula = ("space", "secrets", "starts", "words", "coop", "book", "goal", "paper", "extra_scraps", "strictness")
    warn_of_ignored(context, unused, *of_nebula, "level", *{"moment", "place", "thread"} - set(rulebook.needs))
    checks = {*rulebook.rules("time", opening=False), *rulebook.rules("place", opening=False)}
    for rule in checks_off:
        if rule not in checks:
            log.warning("--no-check %s is ignored: %s has no such check.", rule, rulebook.title)
