"""Stores the vectors of the co-narrator's answers, so that no game has to wait for them.

python -m tools.embed_answers
"""

import numpy as np

from referee.players.narrator.meaning import ANSWER_VECTORS, answer_vectors, checksum
from tools.training import save


def main() -> None:
    texts, vectors = answer_vectors()
    in_bytes = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    save(ANSWER_VECTORS, {"checksums": np.array([checksum(text) for text in texts], np.uint32), "vectors": in_bytes})


if __name__ == "__main__":
    main()
