"""Learns to tell the co-narrator's situations by meaning, from their examples and the scenes in data/mentions.

python -m tools.train_situations
"""

import zlib
from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from referee.knowledge.embeddings import Vectors, encode
from referee.knowledge.networks import Arrays
from referee.knowledge.progress import progress
from referee.players.narrator.answers import library
from referee.players.narrator.meaning import SITUATION_WEIGHTS, gist, scene_vectors, signs_of_situations
from tools.train_mentions import marked_scenes
from tools.training import save

_FOLDS = 5
_RIDGE = 3


def directions(vectors: Vectors, labels: Vectors) -> Arrays:
    """For each situation, the direction in which its scenes lie from the rest."""
    middle = vectors.mean(0)
    centred = vectors - middle
    solved = np.linalg.solve(centred.T @ centred + _RIDGE * np.eye(len(middle)), centred.T @ (labels - labels.mean(0)))
    return {
        "middle": middle,
        "directions": solved / np.linalg.norm(solved, axis=0),
        "commonness": np.log(labels.mean(0)),
    }


def train(read: Sequence[Vectors]) -> None:
    """The signs are weighed as they are for stories that the directions have not seen."""
    scenes, situations = list(marked_scenes()), library().situation
    examples = [(text, [one is situation for one in situations]) for situation in situations for text in situation.like]
    shown = np.array([[one.name in scene.situations for one in situations] for scene in scenes])
    vectors = np.vstack([*map(gist, read), encode([text for text, _ in examples])])
    labels = np.vstack([shown, *(label for _, label in examples)]).astype(np.float32)
    folds = np.array([zlib.crc32(scene.story.encode()) % _FOLDS for scene in scenes] + [-1] * len(examples))
    without = [directions(vectors[folds != fold], labels[folds != fold]) for fold in range(_FOLDS)]
    signs = np.stack(
        [
            signs_of_situations(scene.text, own, [*situations], without[fold])
            for scene, own, fold in zip(scenes, read, folds, strict=False)
        ]
    )
    model = LogisticRegression(C=1000, fit_intercept=False, tol=1e-8, max_iter=1000).fit(
        np.vstack(list(signs)), shown.ravel()
    )
    scores = signs @ model.coef_[0]
    is_likely = scores.max(1) > 0
    right = shown[np.arange(len(scenes)), scores.argmax(1)][is_likely].mean()
    print(f"A situation is more likely than not in {is_likely.mean():.0%} of scenes, and is then right in {right:.0%}.")
    names = np.array([situation.name for situation in situations])
    save(SITUATION_WEIGHTS, {**directions(vectors, labels), "names": names, "signs": model.coef_[0]})


def main() -> None:
    scenes = list(marked_scenes())
    train([scene_vectors(scene.text) for scene in progress(scenes, "Reading", len(scenes))])


if __name__ == "__main__":
    main()
