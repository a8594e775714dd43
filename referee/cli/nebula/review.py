"""Going over a finished game of Nebula."""

from referee.cli.screen import heading, say, say_numbered
from referee.export.nebula_wording import outcome
from referee.games.nebula.state import Nebula
from referee.storage.game import Game
from referee.table.review import review


def show_review(game: Game[Nebula]) -> None:
    for route in review(game):
        heading(route.heading)
        say_numbered(route.moves)
        say(route.length)
        say(route.par, "bold" if route.par_moves else "")
        if route.par_moves:
            say_numbered(route.par_moves)
    say(f"\n{outcome(game.state.board)}", "bold")
