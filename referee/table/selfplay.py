"""AI against AI. No human is present, so the referee's lean stands in for the vote."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from referee.games.nebula.moves import NebulaMove, NewStart
from referee.games.nebula.state import Nebula, NebulaSetup
from referee.games.seats import Level, Seat
from referee.games.story.frames import frame
from referee.games.story.moves import Scene
from referee.games.story.state import TITLES, Story, StoryGame, StorySetup
from referee.games.storytime import read_time
from referee.judge.asking import move_question, scene_question
from referee.judge.referee import Referee
from referee.knowledge.progress import progress
from referee.knowledge.spaces import built_in_spaces
from referee.players.casting import ai_seats, cast_narrator, cast_opponent, listeners_threads
from referee.table.deal import deal, draw
from referee.table.game import AnyGame, Game, new_game, saving
from referee.table.record import Entry
from referee.table.saves import check_can_save

MOST_ROUNDS = 30
_MOST_ENTRIES = 600  # Refused moves take no turn, so rounds alone would not bound a game.


class Tally(Struct):
    """`median_rounds` is of the finished games. `refused` counts the moves and scenes that the referee turned down."""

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
    def __init__(
        self, referee: Referee, game: str, levels: list[Level], space: str | None, save_dir: Path | None
    ) -> None:
        self._referee = referee
        self._game = game
        self._levels = levels
        self._space = space
        self._save_dir = save_dir
        self._wins: dict[str, int] = dict.fromkeys(levels, 0)
        self._rounds: list[int] = []
        self._slowest = 0.0
        self._refused = 0

    def play(self, games: int, seed: int) -> Tally:
        rng = random.Random(seed)
        story_game = next((name for name in TITLES if name == self._game), None)
        self._warm(story_game)
        for number in progress(range(games), "Playing", games):
            seats = ai_seats(self._levels[:: -1 if number % 2 else 1])
            setup = self._story_setup(story_game, seats, rng) if story_game else self._nebula_setup(seats, rng)
            game = new_game(setup, rng.getrandbits(48))
            with self._saving(game, f"{self._game}-{seed}-{number + 1:03}.jsonl"):
                (self._tell_story if story_game else self._play_nebula)(game)
            self._refused += sum(not entry.stands for entry in game.entries)
        median = statistics.median(self._rounds) if self._rounds else None
        return Tally(games, len(self._rounds), self._wins, median, round(self._slowest, 3), self._refused)

    def _warm(self, story_game: StoryGame | None) -> None:
        if story_game:
            self._referee.continuity.prepare()
            self._referee.continuity.warm()
        else:
            self._referee.nebula.prepare()
            self._referee.nebula.warm()
            cast_opponent(self._referee, 0).warm()

    def _saving(self, game: AnyGame, name: str) -> AbstractContextManager[None]:
        if not self._save_dir:
            return nullcontext()
        check_can_save(self._save_dir / name)
        return saving(game, self._save_dir / name)

    def _nebula_setup(self, seats: tuple[Seat, ...], rng: random.Random) -> NebulaSetup:
        space = self._space or rng.choice(built_in_spaces()).name
        words = draw(self._referee.nebula.words_of_space(space), 6, rng)
        return NebulaSetup(seats, space, tuple(words[:2]), deal(words[2:], 2, rng))

    def _story_setup(self, game: StoryGame, seats: tuple[Seat, ...], rng: random.Random) -> StorySetup:
        from referee.players.narrator import ideas

        def idea(kind: Literal["moment", "place", "thread"]) -> str:
            return ideas(kind, rng, 1)[0]

        moment = read_time("the present" if game == "here" else idea("moment"), datetime.now())
        place = None if game == "now" else idea("place")
        return StorySetup(game, seats, moment, place, None if game == "here" else idea("thread"))

    def _play_nebula(self, game: Game[Nebula]) -> None:
        opponent = cast_opponent(self._referee, game.header.seed)
        rng = random.Random(game.header.seed)
        for _ in _turns(game, lambda: game.state.board.round):
            board = game.state.board
            move: NebulaMove
            if board.mover.words:
                with self._timed():
                    move = opponent.move(game.state.view(board.turn)).move
            else:
                move = NewStart(draw(self._referee.nebula.words_of_space(board.space), 1, rng, board.words)[0])
            question = move_question(move, board.space)
            ruling = self._referee.rule(question) if question else None
            game.play(Entry(move, not ruling or ruling.lean == "approve", ruling))
        board = game.state.board
        if board.winner is not None and (level := board.seats[board.winner].level):
            self._wins[level] += 1
            self._rounds.append(board.round)

    def _tell_story(self, game: Game[Story]) -> None:
        narrator = cast_narrator(self._referee, game.header.seed)
        for _ in _turns(game, lambda: 0):
            with self._timed():
                move = narrator.turn(game.state, datetime.now())
            if not isinstance(move, Scene):
                game.play(Entry(move, stands=True))
                continue
            ruling = self._referee.check(scene_question(game.state, frame(game.state, move.setting), move.text))
            game.play(Entry(move, not ruling.flags, continuity=ruling))
            for thread in () if ruling.flags else listeners_threads(narrator, lambda: game.state):
                game.play(Entry(thread, stands=True))
        if game.state.over:
            self._rounds.append(len(game.state.scenes) // 2)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self._slowest = max(self._slowest, time.perf_counter() - started)


def _turns(game: AnyGame, current_round: Callable[[], int]) -> Iterator[None]:
    while not game.state.over and current_round() <= MOST_ROUNDS and len(game.entries) < _MOST_ENTRIES:
        yield
