"""Writes docs/commands.md from the program's own help. A test fails when that page is out of date.

python -m tools.list_commands
"""

import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from referee.cli.main import app
from referee.cli.nebula import help as nebula_help
from referee.cli.paper_table import HELP
from referee.cli.story.help import commands
from referee.games.rulebooks import RULEBOOKS, StoryRulebook

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"


def page() -> str:
    stories = [rulebook for rulebook in RULEBOOKS.values() if isinstance(rulebook, StoryRulebook)]
    shared = [row for row in commands(stories[0]) if all(row in commands(story) for story in stories)]
    parts = [
        "# Commands",
        "<!-- Written by `python -m tools.list_commands`. Edit the help texts in referee/cli, and run that. -->",
        "What you can type [in Nebula](#in-nebula), [in a story](#in-a-story), [at `referee judge`](#at-the-prompt-of-"
        "referee-judge) and [in the shell](#in-the-shell).",
        "## In Nebula",
        _table([*nebula_help.MOVES, *nebula_help.COMMANDS.items()]),
        "## In a story",
        "In all three games:",
        _table(shared),
    ]
    for story in stories:
        parts += [f"In {story.title}:", _table(row for row in commands(story) if row not in shared)]
    parts += ["## At the prompt of `referee judge`", _table(HELP), "## In the shell"]
    return "\n\n".join([*parts, *_sections("referee", get_command(app))]) + "\n"


def _sections(name: str, command: Any) -> Iterator[str]:
    summary, _, examples = inspect.cleandoc(command.help or command.callback.__doc__).partition("\b")
    yield f"### `{name}`"
    yield " ".join(summary.split())
    if examples:
        yield "\n".join(f"    {line}" for line in examples.strip().splitlines())
    if rows := [(_usage(parameter), _meaning(parameter)) for parameter in command.params if parameter.help]:
        yield _table(rows, "Takes")
    for own_name, own in getattr(command, "commands", {}).items():
        yield from _sections(f"{name} {own_name}", own)


def _usage(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper())
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar or parameter.name.upper()}"


def _meaning(parameter: Any) -> str:
    has_default = parameter.default is not None and not isinstance(parameter.default, bool)
    return f"{parameter.help} Default: {parameter.default}." if has_default else str(parameter.help)


def _table(rows: Iterable[tuple[str, str]], heading: str = "Type") -> str:
    lines = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in (f"`{typed}`", does)) + " |" for typed, does in rows
    ]
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *lines])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
