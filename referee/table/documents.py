"""Small JSON files of the user's. They are replaced whole or not at all, and a damaged one is never overwritten."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from referee.errors import BadInput, RefereeError

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    format: int


def check_format(document: str | bytes, newest: int) -> None:
    """Raises ValueError for a format that this release does not read."""
    found = msgspec.json.decode(document, type=_Versioned).format
    if not 1 <= found <= newest:
        raise ValueError(f"it has format {found}, and this release reads up to format {newest}; upgrade referee")


def read_document(path: Path, shape: type[T], newest: int) -> T | None:
    """None if there is no such file. Raises BadInput if it cannot be used."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        check_format(text, newest)
        return msgspec.json.decode(text, type=shape)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeDecodeError:
        cause = "it is not saved as UTF-8"
    except OSError as error:
        cause = str(error.strerror)
    except (ValueError, msgspec.DecodeError) as error:
        cause = str(error)
    raise BadInput(f"{path} cannot be read: {cause}. It is left as it is: mend it, or move it away to start afresh.")


def update_document(path: Path, updated: Callable[[], object]) -> None:
    """Store what `updated` returns. It is called under a lock, so that it can read the file and lose no change."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with lock_for(path):
            content = msgspec.json.format(msgspec.json.encode(updated()), indent=1) + b"\n"
            draft = path.with_name(f".{path.name}.new")
            with open(draft, "wb", opener=owner_only) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error


def lock_for(path: Path) -> "BaseFileLock":
    """A lock that ends with its process. It is kept apart from the file, to leave the user's folders tidy."""
    from filelock import FileLock

    digest = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
    return FileLock(Path(tempfile.gettempdir()) / f"referee-{digest}.lock")


def owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def cannot_write(path: Path, error: OSError) -> RefereeError:
    return RefereeError(
        f"Cannot write {path}: {error.strerror}. What was saved before is safe. Free some space or make the folder "
        "writable, or choose another with --save FILE or REFEREE_HOME."
    )
