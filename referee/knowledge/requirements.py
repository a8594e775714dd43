"""What the referee needs beyond the package, for `referee setup` and `referee doctor`."""

from collections.abc import Callable
from dataclasses import dataclass

from referee.knowledge import embeddings, lexicon, vectors, wordnet
from referee.knowledge.cross_encoder import CROSS_ENCODER
from referee.knowledge.models import WhisperSize
from referee.knowledge.whisper import Whisper


@dataclass(frozen=True)
class Requirement:
    """Something that set-up fetches or builds.

    `ready` is quick and never touches the network. `fetch` shows its progress, and raises Unavailable.
    """

    name: str
    purpose: str
    megabytes: int
    ready: Callable[[], bool]
    fetch: Callable[[], object]


REQUIREMENTS = (
    Requirement(
        "Lexicon index",
        "what words are made of and defined by",
        0,
        lambda: lexicon.index_file().ready(),
        lexicon.lexicon,
    ),
    Requirement(
        "WordNet",
        "definitions, parts, kinds and opposites",
        11,
        lambda: wordnet.index_file().ready(),
        wordnet.wordnet,
    ),
    Requirement(
        "Embedding model",
        "rare words, improvised Spaces and links between scenes",
        embeddings.MODEL.megabytes,
        lambda: embeddings.MODEL.on_disk() is not None,
        embeddings.MODEL.folder,
    ),
    Requirement(
        "Word vectors",
        "what no entry lists, without waiting for the model",
        0,
        lambda: vectors.index_file().ready(),
        vectors.word_vectors,
    ),
    Requirement(
        "Scene model",
        "the continuity of stories",
        CROSS_ENCODER.megabytes,
        lambda: CROSS_ENCODER.on_disk() is not None,
        CROSS_ENCODER.folder,
    ),
)


def speech_requirement(size: WhisperSize) -> Requirement:
    """It is no part of the usual set-up."""
    whisper = Whisper(size)
    purpose = "scenes that are told aloud; fetched when first needed"
    megabytes = 0 if whisper.model.on_disk() else whisper.model.megabytes
    return Requirement("Speech model", purpose, megabytes, whisper.is_ready, whisper.load)
