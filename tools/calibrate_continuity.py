"""Fit the link weights and choose each rule's threshold on the held-out blocks of data/scenes.

    python -m tools.calibrate_continuity

Run it after training, and after any change to the evidence that the judge weighs.
"""

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from referee.judge.continuity import ContinuityJudge
from referee.judge.links import suspect_link
from referee.judge.scenes import RULES, Rule
from referee.judge.suspicion import CALIBRATION, Calibration, Suspicion
from tools.scene_corpus import Scene, read_corpus

# The share of the scenes that keep a rule which it may flag. A game has three rules, and should stay well under 8%.
FALSE_ALARMS: dict[Rule, float] = {"moment": 0.02, "place": 0.02, "thread": 0.02, "link": 0.03, "realism": 0.015}

Heard = list[tuple[Scene, dict[Rule, Suspicion]]]


def link_weights(heard: Heard) -> dict[str, float]:
    cases = [(found["link"].signs, scene.label != "link") for scene, found in heard if "link" in found]
    signs, linked = zip(*(case for case in cases if case[0]), strict=True)
    model = LogisticRegression(C=10, max_iter=1000).fit([list(each.values()) for each in signs], linked)
    return {name: round(float(weight), 3) for name, weight in zip(signs[0], model.coef_[0], strict=True)}


def threshold(rule: Rule, heard: Heard, weights: dict[str, float]) -> float:
    innocent = [found[rule] for scene, found in heard if rule in found and scene.label != rule]
    scores = [(suspect_link(each.signs, weights) if each.signs else each).score for each in innocent]
    return round(float(np.quantile(scores, 1 - FALSE_ALARMS[rule])), 2)


def main() -> None:
    judge = ContinuityJudge()
    scenes = [scene for scene in read_corpus() if scene.held_out]
    heard = [(scene, judge.suspicions(scene.question)) for scene in tqdm(scenes, unit="scene", disable=None)]
    weights = link_weights(heard)
    chosen = Calibration({rule: threshold(rule, heard, weights) for rule in RULES}, weights)
    CALIBRATION.write_bytes(msgspec.json.format(msgspec.json.encode(chosen)) + b"\n")
    print(CALIBRATION.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
