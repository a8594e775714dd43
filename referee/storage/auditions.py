"""The file that remembers how each model did in its audition."""

from pathlib import Path

from msgspec import Struct

from referee import paths
from referee.judge.audition import Audition
from referee.storage.documents import read_document, update_document

FORMAT = 2


class _StoredAuditions(Struct):
    format: int
    auditions: list[Audition]


def find_audition(model: str, url: str) -> Audition | None:
    """The latest audition of a model at an address. Raises BadInput if the file is damaged."""
    return next((held for held in _read() if (held.model, held.url) == (model, url)), None)


def keep_audition(audition: Audition) -> None:
    def updated() -> _StoredAuditions:
        others = [held for held in _read() if (held.model, held.url) != (audition.model, audition.url)]
        return _StoredAuditions(FORMAT, [*others, audition])

    update_document(_file(), updated)


def _file() -> Path:
    return paths.home() / "auditions.json"


def _read() -> list[Audition]:
    stored = read_document(_file(), _StoredAuditions, FORMAT)
    return stored.auditions if stored else []
