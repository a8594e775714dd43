"""Stop seeded games at random points, and check that each resumes with every finished move and no half-made one.

Each game is the real command line in a forked process. It is killed, interrupted or cut off from its input shortly
after a random line was sent: at a prompt, in a vote, while the judge or an AI player works, or during a write.
"""

import io
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import redirect_stdout, suppress
from pathlib import Path

from referee.cli.main import app
from referee.storage.game import load_game

GAMES = 200
_NEBULA = ["nebula", "--space", "Sword and sorcery stories", "--secrets", "castle,ship", "--starts", "cottage,hero"]
_NOW = ["--players", "Ana,Bo", "--moment", "1932", "--thread", "rain"]
_SUNDERINGS = ["cottage -> walls + roof", "y", "hero -> man + courage", "n", "comet roof", "walls -> stone + door", "y"]
_SCRIPTS = (
    ([*_NEBULA, "--players", "Ana,Bo"], [*_SUNDERINGS, "halo roof", "pass", "door -> wood + hinge", "y", "pass"]),
    ([*_NEBULA, "--players", "Ana", "--ai", "1"], ["cottage -> walls + roof; halo walls, roof", "y", "n", "y"]),
    (["now", *_NOW], ["", "/thread a cat", "", "/replace 1 with a bell", "/remove a cat", "", "/end", "y"]),
    (
        ["here", "--players", "Ana,Bo", "--place", "a bar"],
        ["", "/open 1800", "", "/open 79 AD", "", "/return 1", "", "/return 2", ""],
    ),
    (
        ["here-and-now", *_NOW, "--place", "a bar"],
        ["/pivot time", "", "/period", "/develop 1", "", "/switch", "", "/thread a cat", ""],
    ),
)


class Player:
    """The program in a child process, with a user folder of its own."""

    def __init__(self, home: Path, arguments: list[str]) -> None:
        (child_in, typing), (reading, child_out) = os.pipe(), os.pipe()
        self.pid = os.fork()
        if not self.pid:
            os.close(typing)
            os.environ["REFEREE_HOME"] = str(home)
            sys.stdin, sys.stdout = open(child_in), open(child_out, "w", buffering=1)  # noqa: SIM115
            try:
                app(arguments)
            except SystemExit as stop:
                os._exit(int(stop.code or 0))
            finally:
                os._exit(1)
        os.close(child_in)
        os.close(child_out)
        self._typing, self._reading = open(typing, "w", buffering=1), open(reading)  # noqa: SIM115

    def await_prompt(self) -> None:
        while (line := self._reading.readline()) and not (line.rstrip().endswith((">", "[y/n]")) or "stand?" in line):
            pass

    def type(self, line: str) -> None:
        print(line, file=self._typing)

    def stop(self, how: signal.Signals | None = None) -> int:
        if how:
            os.kill(self.pid, how)
        with suppress(BrokenPipeError):
            self._typing.close()
        self._reading.read()
        self._reading.close()
        return os.waitpid(self.pid, 0)[1]


def play(home: Path, script: int, lines: int, how: signal.Signals | None = None, delay: float = 0) -> list[object]:
    """The moves that are on record after the first `lines` lines of a script, and a stop."""
    arguments, typed = _SCRIPTS[script]
    save = home / "game.jsonl"
    player = Player(home, ["play", *arguments, "--seed", "1", "--save", str(save)])
    for line in typed[:lines]:
        player.await_prompt()
        player.type(line)
    time.sleep(delay)
    player.stop(how)
    moves: list[object] = [(entry.move, entry.stands) for entry in load_game(save).moves]
    if how and Player(home, ["resume", str(save)]).stop():
        sys.exit(f"A game of {arguments[0]} did not resume after {how.name} at line {lines}.")
    return moves


def rehearse(home: Path) -> None:
    """Play each script in this process, so that the forked games start with everything imported and loaded."""
    os.environ["REFEREE_HOME"] = str(home)
    for arguments, typed in _SCRIPTS:
        sys.stdin = io.StringIO("\n".join(typed))
        with redirect_stdout(io.StringIO()), suppress(SystemExit):
            app(["play", *arguments, "--seed", "1"])


def main() -> None:
    games, rng = int(sys.argv[1]) if sys.argv[1:] else GAMES, random.Random(0)
    outcomes: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        homes = (Path(folder) / str(number) for number in range(1000 + games))
        rehearse(next(homes))
        whole = [
            [[], *(play(next(homes), script, lines + 1) for lines in range(len(typed)))]
            for script, (_, typed) in enumerate(_SCRIPTS)
        ]
        for _ in range(games):
            script = rng.randrange(len(_SCRIPTS))
            lines = rng.randint(1, len(_SCRIPTS[script][1]))
            how = rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
            kept = play(next(homes), script, lines, how, delay=10 ** rng.uniform(-4.5, -1.3))
            before, after = whole[script][lines - 1 : lines + 1]
            if len(kept) < len(before) or kept != after[: len(kept)]:
                sys.exit(f"Script {script} lost or half made a move after {how.name} at line {lines}: {kept}")
            outcomes["after" if kept == after else "before"] += 1
    print(f"{outcomes.total()} games were stopped, {outcomes['before']} of them in mid-move, and all resumed whole.")


if __name__ == "__main__":
    main()
