"""A referee and co-narrator for Nebula, Now, Here and Here & Now.

The names here are the public API, which docs/python.md describes. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_MODULES = {
    "api": "rule_on check_scene new_table resume_table",
    "errors": "RefereeError BadInput IllegalMove NotAllowed OutOfDate",
    "games.story.moves": "NewThread ThreadRemoval Period EarlyEnd Note Title",
    "table.table": "Table",
    "table.actions": "WriteScrap GiveStart Propose CastVote DecideForTable Agree Undo SetScene KeepDraft GoOn Object "
    "Retell AnswerQuestion",
    "table.waiting": "Scraps StartWord Turn Listening Vote Consent Working Over",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if TYPE_CHECKING:
    from referee.api import *  # noqa: F403
    from referee.errors import *  # noqa: F403
    from referee.games.story.moves import *  # noqa: F403
    from referee.table.actions import *  # noqa: F403
    from referee.table.table import Table as Table
    from referee.table.waiting import *  # noqa: F403
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'referee' has no attribute {name!r}")
        return getattr(import_module(f"referee.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
