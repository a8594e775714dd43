"""Try a real LLM server: a ruling, the cases with the model off and on, the audition, and a whole story."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def referee(*arguments: str) -> str:
    return subprocess.check_output([sys.executable, "-m", "referee", *arguments], text=True)


def score(title: str, cases: list[str], llm: list[str]) -> None:
    print(f"\n{title}")
    right = 0
    for file, scores in json.loads(referee("eval", *cases, "--json", *llm) if cases else "{}").items():
        moves, scenes = scores["nebula"], scores["story"]
        shares = {name: moves[name] for name in ("lean_right", "sure", "right_when_sure")} if moves else {}
        shares |= {name: scenes[name]["all"] for name in ("clean_flagged", "all_caught")} if scenes else {}
        right += moves["lean_right"]["count"] if moves else 0
        print(
            f"  {Path(file).name}:",
            ", ".join(f"{name} {share['count']}/{share['of']}" for name, share in shares.items()),
        )
    print(f"  In all, the lean is right on {right} moves.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llm", required=True)
    parser.add_argument("--llm-url", required=True)
    parser.add_argument("cases", nargs="*", help="files of labelled cases")
    given = parser.parse_args()
    llm = ["--llm", given.llm, "--llm-url", given.llm_url]
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        print(referee("judge", "sunder", "cottage", "hearth", "family", "--second-opinion", *llm))
        score("Offline", given.cases, [])
        score("With the model, before its audition", given.cases, llm)
        print(f"\n{referee('llm', 'audition', *llm)}")
        score("With the model, after its audition", given.cases, llm)
        print(referee("selfplay", "now", "--games", "1", "--save-dir", home, *llm))
        print(referee("show", str(next(Path(home).glob("*.jsonl")))))


if __name__ == "__main__":
    main()
