"""Writing a game's record, so that one process plays it at a time and no move is lost."""

import logging
import os
from contextlib import ExitStack
from pathlib import Path

import msgspec

from referee.errors import BadInput
from referee.storage.files import already_there, cannot_write, free_name, locked, owner_only, replace_whole
from referee.storage.record import Header, Line, Record, read_record

log = logging.getLogger(__name__)


class Recorder:
    """Adds lines to a record. Each is on disk before `append` returns.

    The file is looked at afresh for every line, since a sync tool or an editor may have replaced it.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._seen = b""  # What the file should hold, unless something else has written to it.
        self._kept = b""  # What the next line follows.
        self._lock = ExitStack()
        try:
            self._lock.enter_context(locked(path, wait=False))
        except TimeoutError:
            raise BadInput(f"{path} is being played in another window. Close that game first.") from None
        except OSError as error:
            raise cannot_write(path, error) from error

    def begin(self, header: Header) -> None:
        """Start a new record."""
        if os.path.lexists(self._path):
            raise already_there(self._path)
        self.append(header)

    def reopen(self) -> Record:
        """Read the record, to add to it."""
        record = read_record(self._path)
        self._seen, self._kept = record.content, record.to_continue
        return record

    def append(self, line: Header | Line) -> None:
        self._store(self._kept + msgspec.json.encode(line) + b"\n")

    def close(self) -> None:
        """Put back any move that the file has lost, and let others play it."""
        with self._lock:
            if self._seen and self._seen == self._kept and not self._read().startswith(self._kept):
                self._store(self._kept)

    def _store(self, content: bytes) -> None:
        before = self._seen, self._kept
        try:
            found = self._found()
            # Set before the write, so that whatever part of it Ctrl-C leaves is known as our own.
            self._seen = self._kept = content
            if found and content.startswith(found):
                self._extend(content[len(found) :])
            else:
                replace_whole(self._path, content)
        except OSError as error:
            self._seen, self._kept = before
            raise cannot_write(self._path, error) from error

    def _found(self) -> bytes:
        """What the file holds. Anything that is not of this game's making is first kept in a copy."""
        found = self._read()
        if self._seen.startswith(found):
            return found
        copy = free_name(self._path.with_stem(f"{self._path.stem}-other"))
        replace_whole(copy, found)
        log.warning("Something else changed %s. This game goes on in it, and that version is now %s.", self._path, copy)
        return b""

    def _read(self) -> bytes:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            return b""

    def _extend(self, rest: bytes) -> None:
        if not rest:
            return
        with open(self._path, "ab", 0, opener=owner_only) as file:
            end = file.tell()
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(end)
                raise
