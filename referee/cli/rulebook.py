"""The rules of each game on one screen."""

from referee import paths
from referee.cli.screen import say_whole

GAMES = ("nebula", "now", "here", "here-and-now")


def show_rules(game: str) -> None:
    say_whole((paths.DATA / "rules" / f"{game}.txt").read_text(encoding="utf-8").rstrip())
