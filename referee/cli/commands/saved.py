"""`referee games`, `show`, `review` and `export`: looking at saved games."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from referee.cli.commands.options import Json, SavedGame
from referee.errors import BadInput, RefereeError

log = logging.getLogger(__name__)

_LISTED = ("game", "over", "winner", "turn")


def games(as_json: Json = False) -> None:
    """List the saved games, latest first."""
    from referee.cli.screen import say, say_json, say_rows, say_whole
    from referee.export.public_state import public_state
    from referee.storage.game import load_game
    from referee.storage.saves import saved_games, saves_folder

    listed, rows = [], []
    for path in saved_games():
        try:
            game = load_game(path)
        except BadInput as error:
            log.warning("%s", error)
            continue
        state = public_state(game)
        players = [seat.name for seat in game.header.setup.seats]
        listed.append({"file": str(path), "players": players} | {key: state[key] for key in _LISTED})
        status = (
            f"{state['winner']} won" if state["winner"] else "over" if state["over"] else f"{state['turn']} to play"
        )
        rows.append((path.stem, f"{', '.join(players)}; {status}"))
    if as_json:
        say_json(listed)
    elif rows:
        say_rows(rows)
        say("Open one with `referee resume NAME` or `referee show NAME`. They are kept in:", "dim")
        say_whole(f"  {saves_folder()}", "dim")
    else:
        say("There is no saved game yet. Start one with `referee`.")


def show(file: SavedGame = None, as_json: Json = False) -> None:
    """Show a saved game, with no secret that is not yet out."""
    from referee.cli.nebula.board import show_board
    from referee.cli.screen import say, say_json
    from referee.cli.story.board import show_scenes, show_story
    from referee.export.nebula_wording import outcome
    from referee.export.public_state import public_state
    from referee.games.nebula.state import Nebula
    from referee.storage.game import load_game
    from referee.storage.saves import find_save

    game = load_game(find_save(file))
    if as_json:
        say_json(public_state(game))
    elif isinstance(game.state, Nebula):
        allowed = game.state.board.seconds
        show_board(game.state.board, allowed and allowed - game.clock)
        if game.state.over:
            say(outcome(game.state.board), "bold")
    else:
        show_scenes(game.state)
        show_story(game.state)
        if not game.state.over:
            say(f"It is {game.state.teller.name}'s turn.")


def review(file: SavedGame = None) -> None:
    """Go through a finished game of Nebula, beside the shortest route that the referee can find."""
    from referee.cli.nebula.review import show_review
    from referee.games.nebula.state import Nebula
    from referee.storage.game import load_game
    from referee.storage.saves import find_save

    game = load_game(find_save(file))
    if not isinstance(game.state, Nebula):
        raise BadInput("Only Nebula has moves to review. Read a story with `referee show` or `referee export`.")
    if not game.state.over:
        raise BadInput("A review would give the secrets away. Finish the game first, with `referee resume`.")
    show_review(game)


def export(
    file: SavedGame = None,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "--out",
            "-o",
            metavar="FILE",
            help="A new file. Default: one named after the game; piped, standard output.",
        ),
    ] = None,
    form: Annotated[
        str | None, Option("--format", metavar="F", help="svg for Nebula; md or html for a story. Default: by name.")
    ] = None,
) -> None:
    """Write out a game to keep: Nebula as a star chart, a story as Markdown or a web page."""
    import sys

    from referee.export.star_chart import star_chart
    from referee.export.story_pages import story_html, story_markdown
    from referee.games.nebula.state import Nebula
    from referee.storage.files import free_name
    from referee.storage.game import load_game
    from referee.storage.saves import find_save
    from referee.text import one_of

    game = load_game(save := find_save(file))
    named = (form or (output.suffix[1:] if output else "")).lower()
    named = {"markdown": "md", "txt": "md", "htm": "html"}.get(named, named)
    if isinstance(game.state, Nebula):
        form = one_of(named or "svg", ("svg",), "Nebula export in the format")
        page = star_chart([state.board for state in game.states])
    else:
        form = one_of(named or "md", ("md", "html"), "story export in the format")
        page = (story_html if form == "html" else story_markdown)(game.states)
    if output or sys.stdout.isatty():
        _write_new(output or free_name(Path(f"{save.stem}.{form}")), page)
    else:
        sys.stdout.buffer.write(page.encode())
        sys.stdout.buffer.flush()


def _write_new(path: Path, page: str) -> None:
    """Write a file whole, or leave none."""
    created = False
    try:
        with path.open("x", encoding="utf-8") as written:
            created = True
            written.write(page)
    except FileExistsError:
        raise BadInput(f"{path} already exists. Name a new file, or delete that one first.") from None
    except OSError as error:
        if created:
            path.unlink()
        raise RefereeError(
            f"Cannot write {path}: {error.strerror}. Free some space, or name another file with --output."
        ) from error
    log.warning("Wrote %s.", path.absolute())
