"""Sentence embeddings: texts as unit vectors, close together when they mean much the same."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from referee import paths
from referee.knowledge.models import HubModel
from referee.knowledge.torch_models import LOADING, loading

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]

MODEL = HubModel(
    "embedding model",
    "sentence-transformers/all-mpnet-base-v2",
    "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    megabytes=440,
    files=(
        *("config.json", "config_sentence_transformers.json", "modules.json", "sentence_bert_config.json"),
        *("1_Pooling/config.json", "special_tokens_map.json", "tokenizer.json", "tokenizer_config.json", "vocab.txt"),
    ),
    checksum="9a467e4b",
)
DIMENSIONS = 768


def encode(texts: Sequence[str]) -> Vectors:
    """One row per text. Only a text's first 384 tokens count. Raises Unavailable."""
    return encode_with(run_model, texts)


def encode_with(run: Callable[[Sequence[str]], Vectors], texts: Sequence[str]) -> Vectors:
    """One row per text. Only those that were never embedded go to `run`, and are then remembered in the cache."""
    known = {text: vector for text in texts if (vector := remembered(text)) is not None}
    if new := [text for text in dict.fromkeys(texts) if text not in known]:
        for text, vector in zip(new, run(new).astype(np.float16), strict=True):
            known[text] = vector.astype(np.float32)
            with suppress(OSError):
                _memory().mkdir(0o700, parents=True, exist_ok=True)
                _file(text).write_bytes(vector.tobytes())
    return np.array([known[text] for text in texts], np.float32).reshape(len(texts), DIMENSIONS)


def remembered(text: str) -> Vectors | None:
    """The text's vector, if it has been embedded before. One that is damaged has no length of 1."""
    with suppress(OSError, ValueError):
        vector = np.frombuffer(_file(text).read_bytes(), np.float16).astype(np.float32)
        if len(vector) == DIMENSIONS and abs(vector @ vector - 1) < 0.01:
            return vector
    return None


def mend() -> None:
    """Fetch the model if it is missing or damaged. What a damaged one has embedded is forgotten."""
    if MODEL.is_damaged():
        shutil.rmtree(_memory(), ignore_errors=True)
    MODEL.fetch()


def run_model(texts: Sequence[str]) -> Vectors:
    """Like `encode`, but remembers nothing."""
    with LOADING:  # It also covers the tokenizer, which two threads cannot use at once.
        vectors = _model().encode(list(texts), batch_size=128, normalize_embeddings=True, show_progress_bar=False)
    return np.asarray(vectors, np.float32)


def _memory() -> Path:
    return paths.cache() / f"embedded-{MODEL.revision[:8]}"


def _file(text: str) -> Path:
    return _memory() / hashlib.sha256(text.encode(errors="replace")).hexdigest()


@cache
def _model() -> "SentenceTransformer":
    with loading(MODEL) as folder:
        from sentence_transformers import SentenceTransformer

        logging.getLogger("sentence_transformers").setLevel(logging.ERROR)
        model: SentenceTransformer = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    return model
