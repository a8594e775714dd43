"""Choose each continuity rule's threshold, on labelled cases and on the held-out blocks of data/scenes.

    python -m tools.calibrate_continuity --people FILE... --polished FILE...

The files are as `referee eval` reads them. Run it after training, and after any change to the signs.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from tqdm import tqdm

from referee.evaluation.cases import case_lines, read_case
from referee.evaluation.scores import read_label
from referee.games.rulebooks import RULES, Rule
from referee.judge.scenes import SceneQuestion
from referee.judge.story.judge import StoryJudge
from referee.judge.story.suspicion import THRESHOLDS
from tools.scene_corpus import read_corpus

# Thresholds chosen on model-written scenes alone misjudge people's, so those count most.
SHARES = {"people": 0.5, "polished": 0.25, "held out": 0.25}
# The share of faults that a rule must catch in return for flagging 1% more of the scenes that keep it, in percent.
COST_OF_A_FALSE_ALARM: dict[Rule, float] = {"moment": 5, "place": 5, "thread": 5, "link": 8, "realism": 10}
BLUR = 0.6  # In logits. There are few cases, so each counts as a spread of scores, and none settles a threshold.

Case = tuple[SceneQuestion, set[Rule], set[Rule]]  # A scene, the rules that it breaks, and those whose truth is known.
Scores = dict[tuple[Rule, bool], list[float]]  # By rule, and by whether it is broken.


def cases_in(files: Iterable[str]) -> Iterator[Case]:
    for question, fields in (read_case(line) for file in files for _, line in case_lines(file)):
        if isinstance(question, SceneQuestion):
            label = read_label(question, fields)
            yield question, set(label.flags or ()), set(label.judged or RULES)


def scores_of(judge: StoryJudge, cases: list[Case]) -> Scores:
    scores: Scores = defaultdict(list)
    for question, broken, judged in tqdm(cases, unit="scene", disable=None):
        for rule, suspicion in judge.suspicions(question).items():
            if rule in judged:
                scores[rule, rule in broken].append(suspicion.score)
    return scores


def best_threshold(rule: Rule, groups: dict[str, Scores]) -> float:
    candidates = np.arange(-60, 61) / 10

    def flagged(scores: list[float]) -> np.ndarray:
        return np.asarray((1 + np.tanh((np.array(scores)[:, None] - candidates) / BLUR / 2)).mean(axis=0) / 2)

    worth = sum(
        SHARES[name] * (flagged(scores[rule, True]) - COST_OF_A_FALSE_ALARM[rule] * flagged(scores[rule, False]))
        for name, scores in groups.items()
        if scores[rule, True] and scores[rule, False]
    )
    return float(candidates[np.argmax(worth)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--people", nargs="+", required=True, help="scenes that people wrote or spoke")
    parser.add_argument("--polished", nargs="+", default=[], help="scenes that a model wrote, and was not taught")
    options = parser.parse_args()
    held_out: list[Case] = [
        (scene.question, {rule for rule in RULES if rule == scene.label}, set(RULES))
        for scene in read_corpus()
        if scene.held_out
    ]
    cases = {
        "people": list(cases_in(options.people)),
        "polished": list(cases_in(options.polished)),
        "held out": held_out,
    }
    judge = StoryJudge()
    groups = {name: scores_of(judge, own) for name, own in cases.items()}
    chosen = {rule: best_threshold(rule, groups) for rule in RULES}
    THRESHOLDS.write_text(json.dumps(chosen, indent=2) + "\n", encoding="utf-8")
    print(chosen)


if __name__ == "__main__":
    main()
