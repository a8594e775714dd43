"""Score and time the continuity referee.

    python -m tools.bench_continuity [CASES.jsonl ...]

Case files are in the shape that `referee batch` reads. With none, the held-out blocks of data/scenes are scored.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np

from referee.judge.continuity import ContinuityJudge
from referee.judge.scenes import RULES, SceneQuestion, SceneRuling
from tools.scene_corpus import RULES_OF, Scene, read_corpus

Results = list[tuple[Scene, SceneRuling]]


def read_cases(file: Path) -> list[Scene]:
    scenes = []
    for case in map(json.loads, filter(str.strip, file.read_text(encoding="utf-8").splitlines())):
        moment, threads = case.get("moment") or case.get("when"), tuple(case.get("threads", ()))
        earlier = tuple(case.get("earlier", ()))
        question = SceneQuestion(case["text"], RULES_OF[case["game"]], moment, case.get("place"), threads, earlier)
        scenes.append(Scene(question, (case["flags"] or ["clean"])[0], case["kind"]))
    return scenes


def share(hits: list[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} ({sum(hits) / len(hits):.0%})" if hits else "-"


def print_scores(results: Results) -> None:
    print(f"{'':10}{'clean, flagged':18}{'blatant, caught':18}subtle, caught")
    for name, rules in [*((rule, {rule}) for rule in RULES), ("all", set(RULES))]:
        raised = [(scene, rules & {flag.rule for flag in ruling.flags}) for scene, ruling in results]
        clean = [bool(flags) for scene, flags in raised if scene.label == "clean" and rules & set(scene.question.rules)]
        blatant, subtle = (
            [scene.label in flags for scene, flags in raised if scene.label in rules and scene.kind.startswith(kind)]
            for kind in ("blatant", "subtle")
        )
        print(f"{name:10}{share(clean):18}{share(blatant):18}{share(subtle)}")


def print_quotes(results: Results) -> None:
    quoted = [(scene, flag) for scene, ruling in results for flag in ruling.flags if flag.quote]
    print("Quotes that are verbatim:", share([flag.quote in scene.question.text for scene, flag in quoted]))
    marked = [(scene, flag.quote) for scene, flag in quoted if scene.faulty and flag.rule == scene.label]
    print("Quotes that are the marked sentence:", share([_is_marked(scene, quote) for scene, quote in marked]))


def _is_marked(scene: Scene, quote: str) -> bool:
    start = scene.question.text.find(quote)
    return any(start < end and begin < start + len(quote) for begin, end in scene.faulty)


def run(judge: ContinuityJudge, scenes: list[Scene]) -> None:
    results, seconds = [], []
    for scene in scenes:
        start = time.perf_counter()
        results.append((scene, judge.check(scene.question)))
        seconds.append(time.perf_counter() - start)
    print_scores(results)
    print_quotes(results)
    median, slow = np.quantile(seconds, [0.5, 0.95])
    print(f"Seconds a scene: median {median:.2f}, 95th percentile {slow:.2f}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    judge = ContinuityJudge()
    judge.check(SceneQuestion("The kettle sings.", RULES, place="a kitchen", earlier=("A door shuts.",)))  # Loads all.
    for file in files:
        print(file.name)
        run(judge, read_cases(file))
    if not files:
        run(judge, [scene for scene in read_corpus() if scene.held_out])


if __name__ == "__main__":
    main()
