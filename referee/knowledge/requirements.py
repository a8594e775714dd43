"""What the referee needs beyond the package, for `referee setup` and `referee doctor`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from referee.errors import Unavailable
from referee.knowledge import embeddings, lexicon, vectors, wordnet
from referee.knowledge.cross_encoder import CROSS_ENCODER
from referee.knowledge.models import HubModel, WhisperSize
from referee.knowledge.sound import lack_of_hearing
from referee.knowledge.store import CachedFile
from referee.knowledge.torch_models import lack_of_torch
from referee.knowledge.whisper import Whisper

Health = Literal["ok", "missing", "damaged", "unusable"]


@dataclass(frozen=True)
class Requirement:
    """Something that set-up fetches, builds or mends.

    `health` reads all of its files, and never touches the network. `mend` shows its progress, and raises Unavailable.
    What is unusable on this machine cannot be mended. `megabytes` is the download of a model.
    """

    name: str
    purpose: str
    health: Callable[[], Health]
    mend: Callable[[], object]
    megabytes: int = 0


def _of_index(file: CachedFile) -> Health:
    return "ok" if file.ready() else "damaged" if file.path.exists() else "missing"


def _of_model(model: HubModel) -> Health:
    return "missing" if not model.on_disk() else "damaged" if model.is_damaged() else "ok"


def _of_vectors() -> Health:
    try:
        vectors.read_shipped()
    except Unavailable:
        return "damaged"
    return "ok"


REQUIREMENTS = (
    Requirement(
        "Lexicon index",
        "what words are made of and defined by",
        lambda: _of_index(lexicon.index_file()),
        lexicon.lexicon,
    ),
    Requirement(
        "WordNet",
        "definitions, parts, kinds and opposites",
        lambda: _of_index(wordnet.index_file()),
        wordnet.wordnet,
    ),
    Requirement("Word vectors", "what no entry lists, without waiting for a model", _of_vectors, vectors.read_shipped),
    Requirement(
        "Embedding model",
        "rare words, improvised Spaces and links between scenes",
        lambda: _of_model(embeddings.MODEL),
        embeddings.mend,
        embeddings.MODEL.megabytes,
    ),
    Requirement(
        "Scene model",
        "the continuity of stories",
        lambda: "unusable" if lack_of_torch() else _of_model(CROSS_ENCODER),
        CROSS_ENCODER.fetch,
        CROSS_ENCODER.megabytes,
    ),
)


def lacks() -> str:
    """Why some requirements are unusable on this machine."""
    return " ".join(filter(None, (lack_of_torch(), lack_of_hearing())))


def speech_requirement(size: WhisperSize) -> Requirement:
    """It is no part of the usual set-up."""
    whisper = Whisper(size)

    def health() -> Health:
        if whisper.lack():
            return "unusable"
        return "missing" if not whisper.is_ready() else "damaged" if whisper.is_damaged() else "ok"

    purpose = "scenes that are told aloud; fetched when first needed"
    megabytes = 0 if whisper.model.on_disk() else whisper.model.megabytes
    return Requirement("Speech model", purpose, health, whisper.mend, megabytes)
