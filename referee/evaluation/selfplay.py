"""AI against AI. No human is present, so the referee's lean stands in for the vote."""

import random
import statistics
import time
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from referee.games.rulebooks import Rulebook, StoryRulebook
from referee.games.seats import Level, Seat
from referee.games.storytime import read_time
from referee.judge.referee import Referee
from referee.knowledge.progress import progress
from referee.knowledge.spaces import built_in_spaces
from referee.players.ai_seats import seat_players
from referee.table.actions import DecideForTable
from referee.table.events import Begun, Recorded
from referee.table.nebula import NebulaTable
from referee.table.opening import open_table
from referee.table.plans import NebulaPlan, Plan, StoryPlan
from referee.table.story import StoryTable
from referee.table.table import Refereeing
from referee.table.views import NebulaView, StoryView
from referee.table.waiting import Over, Vote, Working

MOST_ROUNDS = 30
_MOST_MOVES = 600  # Refused moves take no turn, so rounds alone would not bound a game.


class Tally(Struct):
    """How a match went. `median_rounds` is of the finished games, and `refused` counts moves and scenes."""

    games: int
    finished: int
    wins: dict[str, int]
    median_rounds: float | None
    slowest_move_s: float
    refused: int

    def rows(self) -> list[tuple[str, str]]:
        return [
            ("Finished", f"{self.finished} of {self.games}"),
            ("Wins", ", ".join(f"{level} {count}" for level, count in self.wins.items())),
            ("Median rounds", f"{self.median_rounds or 0:g}"),
            ("Slowest move", f"{self.slowest_move_s:.2f} s"),
            ("Refused", str(self.refused)),
        ]


class Match:
    """A run of games between two AI seats, which change places from game to game."""

    def __init__(
        self, referee: Referee, rulebook: Rulebook, levels: list[Level], space: str | None, save_dir: Path | None
    ) -> None:
        self._refereeing = Refereeing(referee)
        self._rulebook = rulebook
        self._levels = levels
        self._space = space
        self._save_dir = save_dir
        self._wins: dict[str, int] = dict.fromkeys(levels, 0)
        self._rounds: list[int] = []
        self._slowest = 0.0
        self._refused = 0

    def play(self, games: int, seed: int) -> Tally:
        rng = random.Random(seed)
        for number in progress(range(games), "Playing", games):
            plan = self._plan(seat_players((), self._levels[:: -1 if number % 2 else 1]), rng)
            path = self._save_dir and self._save_dir / f"{self._rulebook.name}-{seed}-{number + 1:03}.jsonl"
            with open_table(plan, self._refereeing, rng.getrandbits(48), path) as table:
                self._play_out(table, cold=not number)
                self._count(table.view())
        median = statistics.median(self._rounds) if self._rounds else None
        return Tally(games, len(self._rounds), self._wins, median, round(self._slowest, 3), self._refused)

    def _plan(self, seats: tuple[Seat, ...], rng: random.Random) -> Plan:
        if not isinstance(self._rulebook, StoryRulebook):
            return NebulaPlan(seats, self._space or rng.choice(built_in_spaces()).name)
        from referee.players.narrator import ideas

        moment = read_time(ideas("moment", rng, 1)[0], datetime.now())
        return StoryPlan(self._rulebook, seats, moment, ideas("place", rng, 1)[0], ideas("thread", rng, 1)[0])

    def _play_out(self, table: NebulaTable | StoryTable, cold: bool) -> None:
        moves = 0
        while not isinstance(awaited := (view := table.view()).waiting, Over):
            if moves >= _MOST_MOVES or (isinstance(view, NebulaView) and view.board and view.board.round > MOST_ROUNDS):
                return
            started = time.perf_counter()
            events = table.act(None, DecideForTable(awaited.advised)) if isinstance(awaited, Vote) else table.advance()
            if isinstance(awaited, Working) and awaited.on == "thinking":
                self._slowest = max(self._slowest, time.perf_counter() - started)
            if cold and Begun() in events:
                table.warm()
            recorded = [event.played for event in events if isinstance(event, Recorded)]
            moves += len(recorded)
            self._refused += sum(not played.stands for played in recorded)

    def _count(self, view: NebulaView | StoryView) -> None:
        if isinstance(view, StoryView):
            self._rounds += [len(view.story.scenes) // 2] * view.story.over
        elif view.board and view.board.winner is not None and (level := view.seats[view.board.winner].level):
            self._wins[level] += 1
            self._rounds.append(view.board.round)
