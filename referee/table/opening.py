"""Opening a table, for a new game or a saved one."""

from pathlib import Path

from referee.games.nebula.state import Nebula
from referee.storage.game import resume_game
from referee.storage.saves import check_can_save
from referee.table.nebula import NebulaTable
from referee.table.plans import NebulaPlan, Plan
from referee.table.story import StoryTable
from referee.table.table import Refereeing


def open_table(plan: Plan, refereeing: Refereeing, seed: int, path: Path | None = None) -> NebulaTable | StoryTable:
    """A table for a new game. With a path, every move is saved there."""
    if path:
        check_can_save(path)
    if isinstance(plan, NebulaPlan):
        return NebulaTable.deal(plan, refereeing, seed, path)
    return StoryTable.begin(plan, refereeing, seed, path)


def reopen_table(path: Path, refereeing: Refereeing) -> NebulaTable | StoryTable:
    """A table that goes on with a saved game."""
    game = resume_game(path)
    return NebulaTable.resume(game, refereeing) if isinstance(game.state, Nebula) else StoryTable(game, refereeing)
