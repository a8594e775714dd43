"""Sentence embeddings: texts as unit vectors, close together when they mean much the same."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from referee.errors import Unavailable
from referee.knowledge.models import LOADING, HubModel

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]

MODEL = HubModel(
    "sentence-transformers/all-mpnet-base-v2",
    megabytes=440,
    files=(
        *("config.json", "config_sentence_transformers.json", "modules.json", "sentence_bert_config.json"),
        *("1_Pooling/config.json", "special_tokens_map.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt"),
    ),
)
DIMENSIONS = 768

# Read when torch is imported. Its threads would otherwise spin as they wait for each other, which makes a word take
# ten times as long whenever another program is using a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


def encode(texts: Sequence[str]) -> Vectors:
    """One row per text. Only a text's first 384 tokens count. Raises Unavailable."""
    if not texts:
        return np.zeros((0, DIMENSIONS), np.float32)
    # The lock also covers the tokenizer, which two threads cannot use at once.
    with LOADING:
        vectors = _model().encode(list(texts), batch_size=128, normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, np.float32)


def shortest_first(texts: Sequence[str]) -> list[str]:
    """The texts by their number of tokens. Batches cut from this order need no padding. Raises Unavailable."""
    with LOADING:
        return sorted(texts, key=lambda text: len(_model().tokenizer.tokenize(text)))


@cache
def _model() -> "SentenceTransformer":
    folder = MODEL.folder()

    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
    try:
        model: SentenceTransformer = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    except Exception as error:  # Each damaged file fails in its own library's way.
        raise Unavailable(f"The model in {folder} cannot be read. Delete it and run `referee setup`.") from error
    return model
