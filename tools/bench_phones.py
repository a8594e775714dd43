"""How quick and how small `referee host` is, with six phones and a shared screen on loopback.

python -m tools.bench_phones
"""

import http.client
import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil

from referee import web

_PLAYERS = ("Ana", "Bo", "Cy", "Di")
_WATCHERS = ("Ed", "Flo")
_MOVES = 500
_SETTLED = 50  # By so many moves, everything has been loaded.
_PAUSE = 0.05
# Each player takes a word apart and puts it together again, by moves that the referee is sure of.
_WORDS = (("cottage", "wall", "roof"), ("sword", "blade", "hilt"), ("tree", "trunk", "leaf"), ("ship", "mast", "hull"))


class Screen:
    """Follows the table as a page does. `seen` has the time at which each turn was first shown."""

    def __init__(self, port: int, code: str, page: str = "seat") -> None:
        self._port, self._page, self._cookie = port, page, ""
        self.html = ""
        self.seen: dict[tuple[str, str], float] = {}
        self.request("/enter", {"code": code})

    def request(self, path: str, fields: dict[str, object] | None = None) -> bytes:
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        headers = {"Cookie": self._cookie, "Origin": f"http://127.0.0.1:{self._port}"}
        connection.request("POST" if fields else "GET", path, urlencode(fields, True) if fields else None, headers)
        response = connection.getresponse()
        self._cookie = response.headers.get("Set-Cookie", self._cookie).partition(";")[0]
        return response.read()

    def tap(self, do: str, **fields: object) -> None:
        at = re.search(r'data-at="(.*?)"', self.html)
        if refusal := json.loads(self.request("/do", {"do": do, "at": at[1] if at else "", **fields})).get("refusal"):
            sys.exit(f"This was refused: {do} {fields}. {refusal}")

    def follow(self) -> None:
        version, chart = "", ""
        with suppress(OSError, http.client.HTTPException, ValueError):  # The host has stopped.
            while True:
                view = json.loads(self.request(f"/view?page={self._page}&since={version}"))
                version, self.html = view["version"], view["html"]
                if turn := re.search(r'data-asked="Turn (\d).*?round (\d+)', self.html, re.S):
                    self.seen.setdefault((turn[1], turn[2]), time.perf_counter())
                if (drawn := re.search(r'src="(/keepsake.*?)"', self.html)) and drawn[1] != chart:
                    threading.Thread(target=self.request, args=[chart := drawn[1]]).start()


def phones() -> None:
    """From a tap to the last screen's having the next turn. That includes the ruling, which has been made before."""
    program = [sys.executable, "-m", "referee"]
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"REFEREE_HOME": home}
        set_up = ["--players", ",".join(_PLAYERS), "--starts", ",".join(words[0] for words in _WORDS)]
        set_up += ["--space", "Fairy tales", "--secrets", "king,queen,wand,well", "--save", f"{home}/games/bench.jsonl"]
        subprocess.run([*program, "play", "nebula", *set_up], env=env, input=b"", capture_output=True, check=True)
        command = [*program, "host", "--bind", "127.0.0.1", "--port", "0", "--json"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as host:
            assert host.stdout
            try:
                _measure(json.loads(host.stdout.readline()), psutil.Process(host.pid))
            finally:
                host.send_signal(signal.SIGINT)


def _measure(told: dict[str, str], host: psutil.Process) -> None:
    port = int(told["port"])
    shared = Screen(port, urlsplit(told["screen"]).fragment, "screen")
    players = [Screen(port, told["code"]) for _ in (*_PLAYERS, *_WATCHERS)]
    for player, name in zip(players, (*_PLAYERS, *_WATCHERS), strict=True):
        player.tap("join", name=name)
    files = (f"/static/{path.name}" for path in Path(web.__file__).with_name("static").iterdir())
    size = sum(len(players[0].request(path)) for path in ("/", *files))
    print(f"| The first page, with all its files | {size / 1000:.0f} kB |")
    shared.tap("host-resume", file="bench.jsonl")
    screens = [shared, *players]
    for screen in screens:
        threading.Thread(target=screen.follow, daemon=True).start()

    def shown_at(move: int) -> float:
        turn = (str(move % len(_PLAYERS)), str(move // len(_PLAYERS) + 1))
        while not all(turn in screen.seen for screen in screens):
            time.sleep(0.01)
        return max(screen.seen[turn] for screen in screens)

    shown_at(0)
    time.sleep(30)  # The models load meanwhile, as they do while people look at their secrets.
    seconds, megabytes = [], []
    for move in range(_MOVES):
        whole, first, second = _WORDS[move % len(_PLAYERS)]
        time.sleep(_PAUSE)
        tapped = time.perf_counter()
        if move // len(_PLAYERS) % 2:
            players[move % len(_PLAYERS)].tap("move", operation="absorb", word=[first, second], first=whole)
        else:
            players[move % len(_PLAYERS)].tap("move", operation="sunder", word=whole, first=first, second=second)
        seconds.append(shown_at(move + 1) - tapped)
        megabytes.append(host.memory_info().rss / 2**20)
    median, slow = 1000 * statistics.median(seconds), 1000 * statistics.quantiles(seconds, n=20)[-1]
    print(f"| A move shows on all seven screens: median, 95th percentile | {median:.0f} ms, {slow:.0f} ms |")
    print(
        f"| Memory after {_SETTLED} moves, and after {_MOVES} | {megabytes[_SETTLED]:.0f} MB, {megabytes[-1]:.0f} MB |"
    )


if __name__ == "__main__":
    phones()
