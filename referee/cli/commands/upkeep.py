"""The commands around the games: rules, Spaces, settings, precedents, set-up and the doctor."""

import logging
from typing import Annotated, get_args

from typer import Argument, Context, Exit, Option, Typer

from referee.cli.commands.options import Json
from referee.errors import BadInput, Unavailable
from referee.text import one_of

log = logging.getLogger(__name__)

precedents = Typer(rich_markup_mode=None)


def rules(game: Annotated[str, Argument(help="nebula, now, here or here-and-now.")] = "nebula") -> None:
    """Show the rules of a game on one screen."""
    from referee.cli.rulebook import show_rules
    from referee.games.rulebooks import find_rulebook

    show_rules(find_rulebook(game))


def spaces(as_json: Json = False) -> None:
    """List the built-in Spaces. Any other text is a Space too."""
    from referee.cli.screen import say, say_json
    from referee.knowledge.spaces import built_in_spaces

    names = [space.name for space in built_in_spaces()]
    if as_json:
        say_json(names)
    else:
        say("; ".join(names))


def settings(
    name: Annotated[str | None, Argument(help="strictness, polls, speech-model, llm or llm-url.")] = None,
    value: Annotated[str | None, Argument(help="Its new value; `off` clears llm and llm-url.")] = None,
    as_json: Json = False,
) -> None:
    """Show the table's lasting settings, or change one."""
    import msgspec

    from referee.cli.screen import say_json, say_rows
    from referee.judge.ruling import Strictness
    from referee.knowledge.llm.server import check_url
    from referee.knowledge.models import WhisperSize
    from referee.storage.settings import Polls, change_settings, read_settings

    name = name and one_of(name, ("strictness", "polls", "speech-model", "llm", "llm-url"), "setting")
    if name and value:
        if choices := {"strictness": Strictness, "polls": Polls, "speech-model": WhisperSize}.get(name):
            value = one_of(value, get_args(choices), f"{name} setting")
        elif name == "llm-url" and value != "off":
            value = check_url(value)
        change_settings(**{name.replace("-", "_"): None if value == "off" else value})
    shown = {key: now for key, now in msgspec.to_builtins(read_settings()).items() if key != "format"}
    if as_json:
        say_json(shown)
    else:
        say_rows([(key, now or "off") for key, now in shown.items()])


@precedents.callback(invoke_without_command=True)
def _precedents(context: Context, as_json: Json = False) -> None:
    """List what this table has decided, or forget some of it."""
    if context.invoked_subcommand is None:
        list_precedents(as_json)


@precedents.command("list")
def list_precedents(as_json: Json = False) -> None:
    """List the precedents, oldest first."""
    from referee.cli.screen import say, say_json, say_numbered
    from referee.storage.precedents import PrecedentFile

    kept = PrecedentFile().read()
    if as_json:
        say_json(kept)
    elif kept:
        say_numbered(f"{precedent.date}: {precedent.describe()}" for precedent in kept)
        say("Forget one with `referee precedents forget NUMBER`.", "dim")
    else:
        say("There are no precedents yet. Overruling the referee, or settling a close call, sets one.")


@precedents.command()
def forget(
    numbers: Annotated[list[int] | None, Argument(help="As `referee precedents` lists them.")] = None,
    everything: Annotated[bool, Option("--all", help="Forget every precedent.")] = False,
) -> None:
    """Forget precedents."""
    from referee.cli.screen import say
    from referee.storage.precedents import PrecedentFile

    precedent_file = PrecedentFile()
    kept = precedent_file.read()
    if not everything and not (numbers and all(1 <= number <= len(kept) for number in numbers)):
        raise BadInput(f"Give --all, or numbers that `referee precedents` lists; it has {len(kept)}.")
    chosen = kept if everything else [kept[number - 1] for number in numbers or ()]
    precedent_file.forget({precedent.id for precedent in chosen})
    for precedent in chosen:
        say(f"Forgotten: that this table {precedent.describe()}.")


def setup(speech: Annotated[bool, Option("--speech", help="Also the model that hears scenes.")] = False) -> None:
    """Fetch WordNet and the models, and build the indexes, ahead of play."""
    from referee.cli.screen import say
    from referee.knowledge.requirements import REQUIREMENTS, speech_requirement
    from referee.storage.settings import settings_or_defaults

    wanted = [*REQUIREMENTS, *([speech_requirement(settings_or_defaults().speech_model)] if speech else [])]
    lacking = [requirement for requirement in wanted if not requirement.ready()]
    if megabytes := sum(requirement.megabytes for requirement in lacking):
        log.warning("About %d MB will be downloaded, once.", megabytes)
    failed = False
    for number, requirement in enumerate(lacking, 1):
        log.warning("[%d/%d] %s: %s", number, len(lacking), requirement.name, requirement.purpose)
        try:
            requirement.fetch()
        except Unavailable as error:
            log.warning("%s", error)
            failed = True
    say("Something is missing, but the games play without it." if failed else "Everything is in place.")
    raise Exit(int(failed))


def doctor(as_json: Json = False) -> None:
    """Show what is in place, and where files are kept."""
    from referee import paths
    from referee.cli.screen import say, say_json, say_rows, say_whole
    from referee.knowledge.requirements import REQUIREMENTS, speech_requirement
    from referee.storage.precedents import PrecedentFile
    from referee.storage.settings import Settings, read_settings

    ready = {requirement.name: requirement.ready() for requirement in REQUIREMENTS}
    faults, chosen = [], Settings()
    for read in (read_settings, PrecedentFile().read):
        try:
            chosen = found if isinstance(found := read(), Settings) else chosen
        except BadInput as error:
            faults.append(str(error))
    speech = speech_requirement(chosen.speech_model)
    if as_json:
        say_json(
            {
                "ready": ready,
                "speech": speech.ready(),
                "llm": chosen.llm,
                "home": str(paths.home()),
                "cache": str(paths.cache()),
                "faults": faults,
            }
        )
        return
    rows = [
        ("ok" if ready[requirement.name] else "MISSING", f"{requirement.name}: {requirement.purpose}")
        for requirement in REQUIREMENTS
    ]
    llm = ("on", f"LLM: {chosen.llm}") if chosen.llm else ("off", "LLM: optional; `referee llm setup` turns one on")
    rows.append(("ok" if speech.ready() else "later", f"{speech.name}: {speech.purpose}"))
    say_rows([*rows, llm, *(("DAMAGED", fault) for fault in faults)])
    say_whole(f"Your games and settings: {paths.home()}\nIndexes, safe to delete: {paths.cache()}")
    if not all(ready.values()):
        say("Run `referee setup` to fetch what is missing. The games play without it, with a weaker referee.", "bold")
