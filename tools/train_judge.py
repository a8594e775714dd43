"""Makes the weights in data/weights from the lexicon, WordNet, the Spaces and data/claims.

python -m tools.train_judge
"""

import random
from dataclasses import replace

from referee.judge.nebula.word_facts import Sources
from referee.judge.questions import Relation
from referee.knowledge.lexicon import lexicon
from referee.knowledge.networks import WEIGHTS, PairNetwork
from referee.knowledge.spaces import built_in_spaces
from referee.knowledge.vectors import word_vectors
from referee.knowledge.wordnet import wordnet
from tools import examples, train_clue_weights, train_pairs
from tools.examples import FAIR_BONDS, Example
from tools.training import SEED, is_held_out, save

RELATIONS: tuple[Relation, ...] = (*FAIR_BONDS, "fits")


def main() -> None:
    vectors = word_vectors()
    sources = Sources(lexicon(), wordnet(), vectors, None)
    vectors.learn(training_texts())
    unseen, final = train_pairs.train(sources, vectors.stored_keys)
    save(WEIGHTS / "pairs.npz", final)
    before, after = (replace(sources, network=PairNetwork(arrays)) for arrays in (unseen, final))
    for relation in RELATIONS:
        written = list(examples.written_examples(after, relation))
        save(WEIGHTS / f"{relation}.npz", train_clue_weights.train(relation, drawn_examples(before, relation), written))


def training_texts() -> list[str]:
    """The words that training needs beyond those stored, which are quicker to embed all at once."""
    lines = [line for relation in RELATIONS for line in examples.written_lines(relation)]
    written = [text for name, fields in lines for terms in fields.values() for text in (name, *terms)]
    return written + [word for space in built_in_spaces() for word in space.at_home + space.strangers]


def drawn_examples(sources: Sources, relation: Relation) -> list[Example]:
    chance = random.Random(SEED)
    if relation == "fits":
        return list(examples.drawn_borders(sources, chance))
    held_out = [key for key in word_vectors().headword_keys if is_held_out(key)]
    return list(examples.drawn_pairs(sources, relation, held_out, chance))


if __name__ == "__main__":
    main()
