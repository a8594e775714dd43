"""Scores the Nebula judge with each source left out in turn, as a Markdown table.

python -m tools.ablate CASES.jsonl...
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from referee.evaluation.cases import case_lines, read_case
from referee.judge.nebula.judge import NebulaJudge
from referee.judge.nebula.word_facts import Sources
from referee.judge.questions import Question
from referee.judge.verdict import decide
from referee.knowledge.lexicon import Lexicon
from referee.knowledge.store import Store

Case = tuple[Question, str]


def read_cases(file: str) -> list[Case]:
    cases = (read_case(line) for _, line in case_lines(file))
    return [(question, fields["label"]) for question, fields in cases if isinstance(question, Question)]


def accuracy(judge: NebulaJudge, cases: list[Case]) -> float:
    return sum(decide(judge.hear(question)).lean == label for question, label in cases) / len(cases)


def variants(sources: Sources, folder: Path) -> dict[str, Sources]:
    """The weights stay as they are: this is the judge as it would run, not one trained anew."""
    Store.write(folder / "empty", ())
    return {
        "nothing": sources,
        "the lexicon": replace(sources, lexicon=Lexicon(Store(folder / "empty"))),
        "WordNet": replace(sources, wordnet=None),
        "the pair network": replace(sources, network=None),
        "embeddings, and so the pair network": replace(sources, vectors=None),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+")
    files = {Path(file).name: read_cases(file) for file in parser.parse_args().files}
    print(f"| Left out | {' | '.join(files)} |\n|---{'|---' * len(files)}|")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, sources in variants(Sources.gather(), Path(folder)).items():
            scores = (f"{accuracy(NebulaJudge(sources), cases):.1%}" for cases in files.values())
            print(f"| {name} | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
