"""The table's lasting choices."""

import logging
from pathlib import Path
from typing import Literal

import msgspec

from referee import paths
from referee.errors import BadInput
from referee.judge.ruling import Strictness
from referee.knowledge.models import WhisperSize
from referee.storage.documents import read_document, update_document

log = logging.getLogger(__name__)

FORMAT = 2

Polls = Literal["unanimous", "majority"]


class Settings(msgspec.Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    format: int = FORMAT
    strictness: Strictness = "normal"
    polls: Polls = "unanimous"
    llm: str | None = None
    llm_url: str | None = None
    speech_model: WhisperSize = "base"


def settings_file() -> Path:
    return paths.home() / "settings.json"


def read_settings() -> Settings:
    """The stored settings. Raises BadInput if the file is damaged."""
    return read_document(settings_file(), Settings, FORMAT) or Settings()


def settings_or_defaults() -> Settings:
    """The stored settings, or the usual ones if those are damaged, which is no reason to stop a game."""
    try:
        return read_settings()
    except BadInput as error:
        log.warning("%s Going on with the usual settings.", error)
        return Settings()


def change_settings(**changes: str | None) -> None:
    update_document(settings_file(), lambda: msgspec.structs.replace(read_settings(), format=FORMAT, **changes))
