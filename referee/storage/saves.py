"""Where games are saved when the players name no file."""

import os
import tempfile
from datetime import datetime
from pathlib import Path

from referee import paths
from referee.errors import BadInput
from referee.storage.files import already_there, cannot_write, free_name
from referee.storage.game import load_game
from referee.storage.record import read_record


def saves_folder() -> Path:
    return paths.home() / "games"


def new_save(game: str) -> Path:
    """A path for a new game. The process number keeps apart two games that start in the same minute."""
    return free_name(saves_folder() / f"{game}-{datetime.now():%Y%m%d-%H%M}-{os.getpid() % 1000:03}.jsonl")


def check_can_save(path: Path) -> None:
    """Raise now, before the players have typed their whole set-up, if a new game cannot be kept there."""
    if os.path.lexists(path):
        raise already_there(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise cannot_write(path, error) from error


def saved_games() -> list[Path]:
    """Every saved game, the one played last first."""
    files = (path for path in saves_folder().glob("*.jsonl") if path.is_file())
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def find_save(file: Path | None) -> Path:
    """A path, or a name that `referee games` lists. With neither, the game played last."""
    if file is None:
        if not (games := saved_games()):
            raise BadInput("There is no saved game yet. Start one with `referee`.")
        return games[0]
    candidates = (file, saves_folder() / file, saves_folder() / f"{file}.jsonl")
    return next((path for path in candidates if os.path.exists(path)), file)


def last_unfinished() -> Path | None:
    """The latest game that can go on. Damaged records are passed over here; `referee games` names them."""
    for path in saved_games():
        try:
            if read_record(path).cut_line or not load_game(path).state.over:
                return path
        except BadInput:
            continue
    return None
