"""Choose each continuity rule's threshold on the held-out blocks of data/scenes.

    python -m tools.calibrate_continuity

Run it after training, and after any change to the evidence that the judge weighs.
"""

import json

import numpy as np
from tqdm import tqdm

from referee.judge.scenes import RULES, Rule
from referee.judge.story.judge import StoryJudge
from referee.judge.story.suspicion import THRESHOLDS
from tools.scene_corpus import read_corpus

# The share of the scenes that keep a rule which it may flag. A game has three rules, and should stay well under 8%.
FALSE_ALARMS: dict[Rule, float] = {"moment": 0.015, "place": 0.01, "thread": 0.02, "link": 0.01, "realism": 0.01}
# Held-out scenes are too like the training scenes to justify flagging what the model itself thinks unlikely.
LOWEST = -1.0


def main() -> None:
    judge = StoryJudge()
    innocent: dict[Rule, list[float]] = {rule: [] for rule in RULES}
    for scene in tqdm([scene for scene in read_corpus() if scene.held_out], unit="scene", disable=None):
        for rule, suspicion in judge.suspicions(scene.question).items():
            if rule != scene.label:
                innocent[rule].append(suspicion.score)
    found = {rule: float(np.quantile(innocent[rule], 1 - FALSE_ALARMS[rule])) for rule in RULES}
    chosen = {rule: round(max(threshold, LOWEST), 2) for rule, threshold in found.items()}
    THRESHOLDS.write_text(json.dumps(chosen, indent=2) + "\n", encoding="utf-8")
    print(chosen)


if __name__ == "__main__":
    main()
