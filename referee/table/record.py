"""The record of a game: a header, then one JSON line for each thing that happened. Lines are only ever added."""

import codecs
import os
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from referee.errors import BadInput
from referee.games.nebula.moves import NebulaMove
from referee.games.nebula.state import NebulaSetup
from referee.games.story.moves import StoryMove
from referee.games.story.state import StorySetup
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.table.documents import cannot_write, check_format, lock_for, owner_only

FORMAT = 1


class Header(Struct, frozen=True):
    """`seed` drives the AI players' choices."""

    format: int
    started: str
    seed: int
    setup: NebulaSetup | StorySetup


class _Line(Struct, frozen=True, tag=str.lower, omit_defaults=True, kw_only=True):
    clock: float = 0  # The seconds that a cooperative team has used so far. An undo gives none back.


class Entry(_Line, frozen=True):
    """A move, the referee's advice, the table's vote, and the id of the precedent that the vote set."""

    move: NebulaMove | StoryMove
    stands: bool
    ruling: Ruling | None = None
    continuity: SceneRuling | None = None
    precedent: str | None = None


class Undo(_Line, frozen=True):
    """Takes back the last `count` entries that are still in force."""

    count: Annotated[int, Meta(ge=1)]


class Pause(_Line, frozen=True):
    """Stops the clock when the game is closed."""


Line = Entry | Undo | Pause


@dataclass(frozen=True)
class Record:
    """`lines` go by their number in the file. `size` is the bytes that hold them: less than all if one is cut short."""

    header: Header
    lines: dict[int, Line]
    size: int
    cut_line: int | None


def read_record(path: Path) -> Record:
    """Raises BadInput, naming the line at fault."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. `referee games` lists the saved games.") from error
    rows = [(number, row) for number, row in enumerate(content.splitlines(keepends=True), 1) if row.strip()]
    if not rows:
        raise damaged(path, 1, "the file is empty")

    header = _read_header(path, *rows[0])
    decoder = msgspec.json.Decoder(Line)
    lines: dict[int, Line] = {}
    for number, row in rows[1:]:
        try:
            lines[number] = decoder.decode(row.strip())
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            if number == rows[-1][0] and _cut_short(row, error):
                return Record(header, lines, content.rindex(row), number)
            raise damaged(path, number, error) from error
    return Record(header, lines, len(content), None)


def damaged(path: Path, line: int, cause: object) -> BadInput:
    if isinstance(cause, UnicodeDecodeError):
        cause = "it is not saved as UTF-8"
    return BadInput(
        f"{path}, line {line}: {str(cause).rstrip('.')}. "
        "The game cannot be opened until that is mended; the file is left as it is."
    )


def _read_header(path: Path, number: int, row: bytes) -> Header:
    try:
        text = row.removeprefix(codecs.BOM_UTF8).decode()
        check_format(text, FORMAT)
        return msgspec.json.decode(text, type=Header)
    except (ValueError, msgspec.DecodeError) as error:
        raise damaged(path, number, error) from error


def _cut_short(row: bytes, error: Exception) -> bool:
    unfinished = not row.endswith(b"\n") and not row.rstrip().endswith(b"}")
    return unfinished or "truncated" in str(error)


class Recorder:
    """Adds lines to a record, which no other process can play meanwhile. Each is on disk before `append` returns."""

    def __init__(self, path: Path, header: Header | None = None) -> None:
        """With a header, starts a new record; without, opens one that exists."""
        self.path = path
        with ExitStack() as held:
            try:
                held.enter_context(lock_for(path).acquire(blocking=False))
                if header and not path.parent.exists():
                    path.parent.mkdir(parents=True)
                self._file = held.enter_context(open(path, "x+b" if header else "r+b", 0, opener=owner_only))
            except TimeoutError:
                raise BadInput(f"{path} is being played in another window. Close that game first.") from None
            except FileExistsError:
                raise already_there(path) from None
            except OSError as error:
                raise cannot_write(path, error) from error
            self._held = held.pop_all()
        if header:
            self._begin(header)

    def keep(self, size: int) -> None:
        """Drop what follows the last whole line, and end that line."""
        if size < self._file.seek(0, os.SEEK_END):
            self._file.truncate(size)
        self._file.seek(size - 1)
        if self._file.read(1) != b"\n":
            self._write(b"\n")

    def append(self, line: Line) -> None:
        self._write(msgspec.json.encode(line) + b"\n")

    def close(self) -> None:
        self._held.close()

    def _begin(self, header: Header) -> None:
        try:
            self._write(msgspec.json.encode(header) + b"\n")
        except BaseException:
            self.close()
            self.path.unlink()
            raise

    def _write(self, content: bytes) -> None:
        end = self._file.seek(0, os.SEEK_END)
        try:
            while content:
                content = content[self._file.write(content) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            self._file.truncate(end)
            raise cannot_write(self.path, error) from error


def already_there(path: Path) -> BadInput:
    return BadInput(f"{path} already exists. Go on with it by `referee resume {path}`, or save under another name.")
