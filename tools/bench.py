"""How quick the referee is: start-up, rulings, scenes, AI moves, memory, and growth at ten times the usual size."""

import json
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import msgspec
import pexpect

from referee import paths
from referee.games.rulebooks import NEBULA
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.scenes import SceneQuestion
from referee.knowledge.spaces import built_in_spaces
from referee.storage.precedents import new_precedent
from tools.bench_phones import phones

T = TypeVar("T")

REFEREE = [sys.executable, "-m", "referee"]
RUNS = 5
_YARDSTICK = (
    "from sentence_transformers import SentenceTransformer as Model\n"
    "Model('sentence-transformers/all-MiniLM-L6-v2', local_files_only={}).encode(['cottage', 'walls', 'roof'])"
)
_RULING = [*REFEREE, "judge", "sunder", "cottage", "walls", "roof"]
_NEBULA = ["play", "nebula", "--space", "Pirates", "--secrets", "ship,map", "--starts", "cottage,hero"]
_STORY = ["play", "now", "--moment", "noon, 1 May 1950", "--thread", "a kite"]
_SCENE = (
    "On a roof in {}, a boy pays out string to his kite while his sister holds the spool and gives advice that nobody "
    "asked for. Below them a man is selling melons from a cart, and a radio plays in an open window. {}"
)
_CLEAN_END = "The paper hums in the wind, and both of them go quiet."
_FAULTY_END = "Ten years later he is a pilot, and she has moved abroad."
_TOWNS = ("Lahore", "Lima", "Cairo", "Naples", "Hanoi", "Quito", "Porto", "Accra", "Izmir", "Osaka")


def run(command: Sequence[str], lines: Iterable[str] = ()) -> tuple[float, float]:
    """The seconds and the peak megabytes of one whole process."""
    with tempfile.TemporaryFile("w+") as typed:
        typed.writelines(f"{line}\n" for line in lines)
        typed.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=typed, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def median_seconds(command: Sequence[str]) -> float:
    return statistics.median(run(command)[0] for _ in range(RUNS))


def first_prompt(arguments: Sequence[str], prompt: str) -> float:
    """In a pseudo-terminal, as a player sees it."""

    def once() -> float:
        started = time.perf_counter()
        with pexpect.spawn(REFEREE[0], [*REFEREE[1:], *arguments]) as child:
            child.expect_exact(prompt)
            return time.perf_counter() - started

    return statistics.median(once() for _ in range(RUNS))


def slow_end(call: Callable[[T], object], questions: Sequence[T]) -> float:
    """The 95th percentile of the seconds that a call takes."""
    times = []
    for question in questions:
        started = time.perf_counter()
        call(question)
        times.append(time.perf_counter() - started)
    return statistics.quantiles(times, n=20)[-1]


def random_moves(count: int) -> list[Question]:
    rng = random.Random(count)
    drawn = [(space.name, rng.sample(space.words, 3)) for space in rng.choices(built_in_spaces(), k=count)]
    return [Question("sunder", words[0], tuple(words[1:]), name) for name, words in drawn]


def start_up() -> None:
    row("--help", f"{median_seconds([*REFEREE, '--help']):.2f} s")
    row("first prompt, bare referee", f"{first_prompt([], 'Choose a number'):.2f} s")
    for arguments in (_NEBULA, _STORY):
        row(f"first prompt, {arguments[1]}", f"{first_prompt([*arguments, '--players', 'Ana,Bo'], 'Ana>'):.2f} s")
    run([sys.executable, "-c", _YARDSTICK.format(False)])  # Fetches the yardstick's model if need be.
    yardstick = median_seconds([sys.executable, "-c", _YARDSTICK.format(True)])
    cold = median_seconds(_RULING)
    row("cold `referee judge`", f"{cold:.2f} s, {yardstick / cold:.1f} times faster than MiniLM's {yardstick:.1f} s")
    spaces = [f"A {thing} on a stormy coast, number {random.randrange(10**6)}" for thing in ("village", "mill") * 3]
    new = statistics.median(run([*_RULING, "--space", space])[0] for space in spaces)
    again = median_seconds([*_RULING, "--space", spaces[0]])
    row("the same in an improvised Space: a new one, and again", f"{new:.2f} s, {again:.2f} s")
    with tempfile.TemporaryDirectory() as empty:
        first = run(["env", f"REFEREE_CACHE={empty}", f"HF_HUB_CACHE={empty}", *_RULING, "--space", spaces[0]])[0]
    row("the same with empty caches", f"{first:.0f} s")


def ai_players() -> None:
    for game, games in (("nebula", 10), ("now", 1)):
        tally = subprocess.check_output([*REFEREE, "selfplay", game, "--games", str(games), "--json"])
        row(f"slowest AI move, {game}", f"{json.loads(tally)['slowest_move_s']:.2f} s")
    rare = f"skyscraper{random.randrange(10**6)}"  # A new word each time, so that it loads the model.
    lines = [f"invert cottage into {rare}", "y", "y", "hint", "pass", "y"]
    row("peak memory, Nebula", f"{run([*REFEREE, *_NEBULA, '--players', 'Ana', '--ai', '1'], lines)[1]:.0f} MB")
    here = [*REFEREE, "play", "here", "--place", "a roof", "--players", "Ana", "--ai", "1"]
    lines = [_SCENE.format("Lima", _CLEAN_END), "y", "1800: Two geese quarrel.", "y"]
    row("peak memory, a story", f"{run(here, lines)[1]:.0f} MB")


def growth() -> None:
    def game(moves: int) -> tuple[float, float]:
        there_and_back = ["cottage -> walls + roof", "y", "pass", "walls + roof -> cottage", "y", "pass"]
        return run([*REFEREE, *_NEBULA, "--players", "Ana,Bo"], there_and_back * (moves // 4))

    def story(scenes: int) -> tuple[float, float]:
        told = (f"On roof {number} in {_TOWNS[number % 10]}, a boy flies a kite." for number in range(scenes))
        return run([*REFEREE, *_STORY, "--players", "Ana,Bo"], (line for scene in told for line in (scene, "y")))

    def batch(lines: int) -> tuple[float, float]:
        cases = ({"op": "sunder", "word": move.word, "into": move.terms} for move in random_moves(lines))
        return run([*REFEREE, "batch", "-"], map(json.dumps, cases))

    def precedents(count: int) -> tuple[float, float]:
        kept = [new_precedent(move, stands=True) for move in random_moves(count)]
        (paths.home() / "precedents.json").write_bytes(msgspec.json.encode({"format": 1, "precedents": kept}))
        return run(_RULING)

    jobs = ((game, 50, "moves"), (story, 30, "scenes"), (batch, 1000, "batch lines"), (precedents, 1000, "precedents"))
    for job, usual, unit in jobs:
        (seconds, megabytes), (more_seconds, more_megabytes) = job(usual), job(10 * usual)
        row(
            f"{usual:,} to {10 * usual:,} {unit}",
            f"{seconds:.1f} to {more_seconds:.1f} s, {megabytes:.0f} to {more_megabytes:.0f} MB",
        )


def in_play() -> None:
    referee = Referee()
    referee.prepare(NEBULA)
    referee.warm(NEBULA)
    row("a ruling, 95th percentile", f"{1000 * slow_end(referee.rule, random_moves(300)):.0f} ms")
    for name, end in (("clean", _CLEAN_END), ("flagged", _FAULTY_END)):
        texts = [_SCENE.format(f"{side} {town}", end) for town in _TOWNS for side in ("north", "south")]
        scenes = [SceneQuestion(text, ("moment", "thread", "realism"), "1950", None, ("a kite",)) for text in texts]
        referee.check(scenes.pop())
        row(
            f"a {name} scene of {len(texts[0].split())} words, 95th percentile",
            f"{slow_end(referee.check, scenes):.2f} s",
        )


def row(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        # `in_play` comes last: once it has loaded the models, their memory would be counted in every child process.
        for part in (start_up, ai_players, growth, phones, in_play):
            part()


if __name__ == "__main__":
    main()
