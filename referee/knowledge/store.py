"""Indexes in the cache: tables of keyed values that open in a millisecond.

A file's name holds a digest of its inputs, so a changed input makes a new index. It gets that name only when it is
whole, so an interrupted build leaves nothing that could be mistaken for one.
"""

import gc
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from referee import paths
from referee.errors import RefereeError
from referee.words import plurals, spelling

T = TypeVar("T")
Rows = Iterable[tuple[str, object]]

# Builds of other versions of the program, or of the data, that are kept beside the newest.
_OLDER_BUILDS_KEPT = 3


def digest(inputs: Iterable[bytes]) -> str:
    total = 0
    for data in inputs:
        total = zlib.crc32(data, total)
    return f"{total:08x}"


def sources(*modules: str) -> list[bytes]:
    """The code that shapes an index is one of its inputs, and so is the list of words kept out of it."""
    code = [
        Path(spelling.__file__),
        Path(plurals.__file__),
        *(Path(__file__).parent / f"{name}.py" for name in modules),
    ]
    return [path.read_bytes() for path in (*code, paths.DATA / "slurs.txt")]


class CachedFile:
    """A built file, whose checksum is kept beside it so that damage is seen before it is read."""

    def __init__(self, name: str, version: str) -> None:
        self.name = name
        self.path = paths.cache() / f"{name}-{version}.index"

    def ready(self) -> bool:
        return _is_whole(self.path)

    def builds(self) -> list[Path]:
        """Every whole build of this file, whatever its inputs, newest first."""
        found = sorted(self.path.parent.glob(f"{self.name}-*.index"), key=lambda path: -path.stat().st_mtime)
        return [path for path in found if _is_whole(path)]

    def ensure(self, write: Callable[[Path], None]) -> Path:
        """The file, which `write` makes first if it is missing or damaged."""
        if not self.ready():
            with self._building():
                if not self.ready():
                    self._build(write)
        return self.path

    def _build(self, write: Callable[[Path], None]) -> None:
        draft = self.path.with_name(f"{self.name}.draft")
        draft.unlink(missing_ok=True)
        write(draft)
        self.path.with_suffix(".sum").write_text(checksum(draft))
        draft.replace(self.path)
        for old in self.builds()[1 + _OLDER_BUILDS_KEPT :]:
            old.unlink()
            old.with_suffix(".sum").unlink()

    @contextmanager
    def _building(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_name(f"{self.name}.lock")):
                yield
        except (OSError, sqlite3.OperationalError) as error:
            raise RefereeError(
                f"An index cannot be written in {self.path.parent} ({error}). "
                "Make room there, or set REFEREE_CACHE to another folder."
            ) from error


def _is_whole(path: Path) -> bool:
    try:
        return path.with_suffix(".sum").read_bytes() == checksum(path).encode()
    except OSError:
        return False


def checksum(*files: Path) -> str:
    def blocks() -> Iterator[bytes]:
        for path in files:
            with path.open("rb") as file:
                while block := file.read(1 << 18):
                    yield block

    return digest(blocks())


class Store:
    """A read-only table from text to values, which any thread may use."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True, check_same_thread=False)
        self._lock = threading.Lock()

    def get(self, key: str, shape: type[T]) -> T | None:
        with self._lock:
            row = self._database.execute("SELECT value FROM store WHERE key = ?", (_stored(key),)).fetchone()
        return msgspec.msgpack.decode(row[0], type=shape) if row else None

    @staticmethod
    def write(path: Path, rows: Rows) -> None:
        gc.disable()  # Nothing in the rows is garbage, and looking for some would take a third of the time.
        try:
            encoded = sorted((_stored(key), msgspec.msgpack.encode(value)) for key, value in rows)
        finally:
            gc.enable()
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("CREATE TABLE store (key BLOB PRIMARY KEY, value BLOB)")
            database.executemany("INSERT INTO store VALUES (?, ?)", encoded)


def _stored(key: str) -> bytes:
    return key.encode(errors="replace")
