"""Prints whole stories by the co-narrator, and times its turns.

python -m tools.tell_stories here --place "a ford" --players 3
python -m tools.tell_stories now --thread "a ball of wool" --human scenes.txt
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from random import Random

from referee.export.captions import caption
from referee.games.rulebooks import STORY_RULEBOOKS, StoryGame
from referee.games.seats import Seat
from referee.games.story.frames import frame
from referee.games.story.moves import Scene, StoryMove
from referee.games.story.rules import apply, start
from referee.games.story.state import Story, StorySetup
from referee.games.storytime import read_time
from referee.judge.referee import Referee
from referee.players.narrator import CoNarrator, ideas
from referee.table.scene_choices import SceneChoices, with_defaults

NOW = datetime(2026, 3, 14, 20, 30)
MOST_ROUNDS = 30


def set_up(
    game: StoryGame, seats: Sequence[Seat], seed: int, moment: str = "", place: str = "", thread: str = ""
) -> Story:
    """What is not given is drawn from the co-narrator's ideas."""
    rng = Random(seed)
    needs = STORY_RULEBOOKS[game].needs
    when = read_time("now" if "moment" not in needs else moment or ideas("moment", rng, 1)[0], NOW)
    where = None if "place" not in needs else place or ideas("place", rng, 1)[0]
    what = None if "thread" not in needs else thread or ideas("thread", rng, 1)[0]
    return start(StorySetup(game, tuple(seats), when, where, what))


def play(story: Story, narrator: CoNarrator, typed: Sequence[str] = ()) -> Iterator[tuple[Story, StoryMove]]:
    """Each move, with the story before it. Humans tell the `typed` scenes as a piped game would, until none is left."""
    texts = iter(typed)
    while not story.over and len(story.scenes) < MOST_ROUNDS * len(story.seats):
        if story.teller.is_ai:
            move = narrator.turn(story, NOW)
        elif (text := next(texts, None)) is None:
            return
        else:
            move = Scene(text, with_defaults(story, SceneChoices(), text).setting)
        yield story, move
        story = apply(story, move)
        for seat, player in enumerate(story.seats) if isinstance(move, Scene) else ():
            if (
                player.is_ai
                and (thread := narrator.listen(story, seat))
                and not (thread.replaces and story.owners_of(thread.replaces))
            ):
                yield story, thread
                story = apply(story, thread)


def main() -> None:
    options = _options()
    typed = options.human.read_text(encoding="utf-8").splitlines() if options.human else []
    seats = [Seat(f"P{number + 1}", None if typed and not number else "medium") for number in range(options.players)]
    story = set_up(options.game, seats, options.seed, options.moment, options.place, options.thread)
    referee, seconds = Referee(), []
    referee.warm(story.rulebook)
    narrator = CoNarrator(referee.check, options.seed)
    narrator.warm()
    started = time.perf_counter()
    for before, move in play(story, narrator, typed):
        if not isinstance(move, Scene):
            print(f"    {move}")
            continue
        seconds += [time.perf_counter() - started] * before.teller.is_ai
        print(f"{before.teller.name} [{caption(frame(before, move.setting))}] {move.text}")
        started = time.perf_counter()
    print(f"\nAn AI turn: {statistics.median(seconds):.2f} s at the median, {max(seconds):.2f} s at most.")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=STORY_RULEBOOKS)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    for choice in ("moment", "place", "thread"):
        parser.add_argument(f"--{choice}", default="")
    parser.add_argument("--human", type=Path, help="a file of the first player's scenes, one a line")
    return parser.parse_args()


if __name__ == "__main__":
    main()
