"""The commands around the games: rules, Spaces, settings and precedents."""

from typing import Annotated, get_args

from typer import Argument, Context, Option, Typer

from referee.cli.commands.options import Json
from referee.errors import BadInput
from referee.text import one_of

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
