"""Running the real program, piped or in a pseudo-terminal."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import forked
import pexpect
import pyte

ROOT = Path(__file__).parent.parent
REFEREE = [sys.executable, "-m", "referee"]
SPACE = "Sword and sorcery stories"


def referee(*arguments, lines=(), status=0, env=None, **options):
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
    arguments = list(map(str, arguments))
    if env or options:  # A library may read these as it is loaded.
        env = os.environ | (env or {})
        done = subprocess.run([*REFEREE, *arguments], input=typed, capture_output=True, env=env, **options)
    else:
        done = forked.run(arguments, typed)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    done.said = " ".join(done.stdout.split())
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def ruling(*arguments, **options):
    return json.loads(referee("judge", *arguments, "--json", **options).stdout)


def state(save):
    return json.loads(referee("show", save, "--json").stdout)


def sheets(save):
    return [player["words"] for player in state(save)["players"]]


def nebula_flags(save, secrets="castle,ship", starts="cottage,hero", players="Ana,Bo"):
    return ["--players", players, "--space", SPACE, "--secrets", secrets, "--starts", starts, "--save", str(save)]


def nebula(save, *lines, flags=(), status=0, env=None, **setup):
    return referee("play", "nebula", *nebula_flags(save, **setup), *flags, lines=lines, status=status, env=env)


def story(game, save, *lines, players="Ana,Bo", flags=(), env=None):
    setup = ["--moment", "10:20 AM, August 5th, 1932", "--thread", "an umbrella", "--place", "the counter of a bar"]
    return referee("play", game, "--players", players, *setup, "--save", save, *flags, lines=lines, env=env)


class Terminal:
    """The program on an 80 by 24 screen that keeps its scrollback."""

    def __init__(self, *arguments, env=None, cwd=None, program=REFEREE):
        self.screen = pyte.HistoryScreen(80, 24, history=5000)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._entered_at = 0
        command, env = [*program[1:], *map(str, arguments)], os.environ | {"TERM": "xterm"} | (env or {})
        self.child = pexpect.spawn(program[0], command, dimensions=(24, 80), env=env, cwd=cwd)

    def wait_for(self, text):
        """Until the program waits at a prompt, and the line with the cursor or the one above holds the text."""
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                chunk = self.child.read_nonblocking(65536, timeout=0.15)
            except pexpect.TIMEOUT:
                row = self.screen.cursor.y
                if self._asks_anew(text) and text in "\n".join(self.screen.display[max(row - 1, 0) : row + 1]):
                    return
            else:
                self.raw += chunk
                self._stream.feed(chunk)
        raise AssertionError(f"{text!r} did not appear:\n{self.everything()}")

    def answer(self, prompt, keys):
        self.wait_for(prompt)
        self.send(keys)

    def send(self, keys):
        if "\r" in keys:
            self._entered_at = len(self.raw)
        self.child.send(keys)

    def _asks_anew(self, text):
        """Whether a prompt has come since the last Enter. Each turns pasting on, but for those of a dumb terminal."""
        since = self.raw[self._entered_at :]
        return b"\x1b[?2004h" in since or (b"\x1b" not in self.raw and text.encode() in since)

    def everything(self):
        scrolled = ["".join(line[column].data for column in range(80)) for line in self.screen.history.top]
        return "\n".join(line.rstrip() for line in [*scrolled, *self.screen.display])

    def read_to_end(self):
        self.child.expect(pexpect.EOF, timeout=60)
        self.raw += self.child.before
        self._stream.feed(self.child.before)

    def exit_status(self):
        self.read_to_end()
        self.child.close()
        return self.child.exitstatus
