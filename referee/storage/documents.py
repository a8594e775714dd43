"""Small JSON files of the user's. They are replaced whole or not at all, and a damaged one is never overwritten."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from referee.errors import BadInput
from referee.storage.files import cannot_write, locked, replace_whole

T = TypeVar("T")

# What decoding a damaged file raises. Faults of JSON, of shape and of encoding are all ValueErrors.
DAMAGE = (ValueError, msgspec.DecodeError, RecursionError)


class _Versioned(msgspec.Struct):
    format: int


def check_format(document: str | bytes, newest: int) -> None:
    """Raise ValueError for a format that this release does not read."""
    found = msgspec.json.decode(document, type=_Versioned).format
    if not 1 <= found <= newest:
        raise ValueError(f"it has format {found}, and this release reads up to format {newest}; upgrade referee")


def say_damage(cause: object) -> str:
    plainer = {UnicodeDecodeError: "it is not saved as UTF-8", RecursionError: "its JSON is nested too deeply"}
    return next((words for kind, words in plainer.items() if isinstance(cause, kind)), str(cause).rstrip("."))


def read_document(path: Path, shape: type[T], newest: int) -> T | None:
    """Read a file, if there is one. Raises BadInput if it cannot be used."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        check_format(text, newest)
        return msgspec.json.decode(text, type=shape)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        cause = str(error.strerror)
    except DAMAGE as error:
        cause = say_damage(error)
    raise BadInput(f"{path} cannot be read: {cause}. It is left as it is: mend it, or move it away to start afresh.")


def update_document(path: Path, updated: Callable[[], object]) -> None:
    """Store what `updated` returns. It is called under a lock, so that it can read the file and lose no change."""
    try:
        with locked(path):
            replace_whole(path, msgspec.json.format(msgspec.json.encode(updated()), indent=1) + b"\n")
    except OSError as error:
        raise cannot_write(path, error) from error
