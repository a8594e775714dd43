"""The file in which precedents are kept from game to game."""

import logging
import secrets
from collections.abc import Callable, Collection
from datetime import date

from msgspec import Struct

from referee import paths
from referee.errors import BadInput
from referee.judge.precedents import Precedent, Precedents
from referee.judge.questions import Question
from referee.storage.documents import read_document, update_document

log = logging.getLogger(__name__)

FORMAT = 1


class _StoredPrecedents(Struct):
    format: int
    precedents: list[Precedent]


def new_precedent(question: Question, stands: bool, word: str | None = None) -> Precedent:
    return Precedent(secrets.token_hex(8), date.today().isoformat(), question, stands, word)


class PrecedentFile:
    """Reads and changes the user's precedents, which several games may do at once."""

    def __init__(self) -> None:
        self.path = paths.home() / "precedents.json"
        self._index = Precedents()
        self._indexed: tuple[int, int, int] | None = None

    def read(self) -> list[Precedent]:
        """Every precedent, oldest first. Raises BadInput if the file is damaged."""
        stored = read_document(self.path, _StoredPrecedents, FORMAT)
        return stored.precedents if stored else []

    def index(self) -> Precedents:
        """The precedents as they stand on disk. A damaged file is named once, and rulings go on without it."""
        version = self._version()
        if version != self._indexed:
            self._indexed = version
            try:
                self._index = Precedents(self.read())
            except BadInput as error:
                self._index = Precedents()
                log.warning("%s Going on without precedents.", error)
        return self._index

    def add(self, precedent: Precedent) -> None:
        self._change(lambda precedents: [*precedents, precedent])

    def forget(self, ids: Collection[str]) -> None:
        self._change(lambda precedents: [precedent for precedent in precedents if precedent.id not in ids])

    def _change(self, change: Callable[[list[Precedent]], list[Precedent]]) -> None:
        update_document(self.path, lambda: _StoredPrecedents(FORMAT, change(self.read())))

    def _version(self) -> tuple[int, int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return (status.st_ino, status.st_mtime_ns, status.st_size)
