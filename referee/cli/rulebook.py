"""The rules of each game on one screen."""

from referee import paths
from referee.cli.screen import say_whole
from referee.games.rulebooks import Rulebook


def show_rules(rulebook: Rulebook) -> None:
    say_whole((paths.DATA / "rules" / f"{rulebook.name}.txt").read_text(encoding="utf-8").rstrip())
