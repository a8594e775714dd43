"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print JSON alone.")]
Space = Annotated[str | None, Option(metavar="TEXT", help="Nebula's theme: any text, or one of `referee spaces`.")]
Seed = Annotated[int | None, Option(metavar="N", min=0, max=2**63 - 1, help="Makes the deal and the AI repeatable.")]
Strict = Annotated[
    str | None, Option("--strictness", metavar="HOW", help="A strict, normal or lenient referee, just this once.")
]
Llm = Annotated[str | None, Option(metavar="MODEL", help="Turn on an LLM; `off` turns off the one in the settings.")]
LlmUrl = Annotated[str | None, Option(metavar="URL", help="Its server, such as http://localhost:11434/v1.")]
SavedGame = Annotated[Path | None, Argument(help="A saved game, or a name from `referee games`. Default: the latest.")]
PollRule = Annotated[str | None, Option("--polls", metavar="RULE", help="Polls are unanimous, or by majority.")]
