"""Stores the vectors of the lexicon's words in data/weights, so that a ruling needs no model for them.

python -m tools.embed_words
"""

from collections import Counter

import msgspec
import numpy as np

from referee.knowledge import embeddings
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, FIELDS
from referee.knowledge.progress import progress
from referee.knowledge.spaces import built_in_spaces
from referee.knowledge.vectors import SHIPPED, Shipped, read_shipped
from referee.words.spelling import word_key

_MOST_WORDS = 16_000  # Any other word is embedded when it is first met.
_BATCH = 256
_DIRECTIONS = 128


def vocabulary() -> list[str]:
    """Headwords, the names of Spaces, and then the terms that entries use most, a fair use counting double."""
    uses = Counter(word_key(term) for entry in lexicon() for term in entry.terms(*FAIR_FIELDS, *FIELDS))
    names = [*lexicon().headwords(), *(name for space in built_in_spaces() for name in (space.name, *space.also))]
    needed = dict.fromkeys(map(word_key, names))
    keys = needed | dict.fromkeys(key for key, count in uses.most_common() if count > 1)
    return list(keys)[: max(_MOST_WORDS, len(needed))]


def main() -> None:
    """Only words that are new are embedded. Delete the file first to embed them all."""
    last = read_shipped() if SHIPPED.exists() else Shipped([], b"", b"")
    known, keys = dict(zip(last.keys, last.packed(), strict=True)), vocabulary()
    new = sorted((key for key in keys if key not in known), key=len)
    batches = [new[start : start + _BATCH] for start in range(0, len(new), _BATCH)]
    for batch in progress(batches, "Embedding words", len(batches)):
        vectors = embeddings.run_model(batch)
        packed = np.round(vectors * 127 / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
        known.update(zip(batch, packed, strict=True))
    rows = np.stack([known[key] for key in keys])
    _, directions = np.linalg.eigh(np.cov((rows / np.linalg.norm(rows, axis=1, keepdims=True)).T))
    main_ones = directions.T[-_DIRECTIONS:].astype(np.float16)
    SHIPPED.write_bytes(msgspec.msgpack.encode(Shipped(keys, rows.tobytes(), main_ones.tobytes())))


if __name__ == "__main__":
    main()
