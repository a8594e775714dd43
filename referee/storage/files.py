"""Writing the user's files: whole or not at all, and by one process at a time."""

import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from referee.errors import BadInput, RefereeError
from referee.shell import quoted


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[None]:
    """Keep other processes from a file. Raises TimeoutError if one has it and `wait` is false.

    The lock lies beside the file, where every process finds it whatever its environment, and ends with its process.
    """
    from filelock import FileLock

    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    marker = real.with_name(f".{real.name}.lock")
    with FileLock(marker, blocking=wait):
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows the lock's release removes it.
                marker.unlink()


def replace_whole(path: Path, content: bytes) -> None:
    """Write a file that only its owner can read. A failure leaves the old one, and nothing else."""
    draft = path.with_name(f".{path.name}.new")
    try:
        with open(draft, "wb", opener=owner_only) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def free_name(path: Path) -> Path:
    """The path, with a number added if a file is there."""
    names = itertools.chain([path], (path.with_stem(f"{path.stem}-{copy}") for copy in itertools.count(2)))
    return next(name for name in names if not os.path.lexists(name))


def owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def cannot_write(path: Path, error: OSError) -> RefereeError:
    return RefereeError(
        f"Cannot write {path}: {error.strerror}. What was saved before is safe. Free some space or make the folder "
        "writable, or choose another with --save FILE or REFEREE_HOME."
    )


def already_there(path: Path) -> BadInput:
    command = f"referee resume {quoted(path)}"
    return BadInput(f"{path} already exists. Go on with it by `{command}`, or save under another name.")
