"""Stores the vectors of the lexicon's words in data/weights, so that a set-up need only embed those added since.

python -m tools.embed_words
"""

import shutil

from referee.knowledge import vectors

if __name__ == "__main__":
    vectors.word_vectors()
    shutil.copyfile(vectors.index_file().path, vectors.SHIPPED)
