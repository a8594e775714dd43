"""Prints whole seeded stories by the co-narrator, and counts flags and repeated sentences.

python -m tools.tell_stories here --place "a ford" --players 3
python -m tools.tell_stories now here here-and-now --stories 5 --judge --quiet
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from random import Random

from msgspec.structs import replace

from referee.games.rulebooks import STORY_RULEBOOKS, StoryGame
from referee.games.seats import Seat
from referee.games.story.frames import frame
from referee.games.story.moves import Scene, StoryMove
from referee.games.story.rules import apply, start
from referee.games.story.state import Story, StorySetup
from referee.games.storytime import read_time
from referee.judge.asking import scene_question
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.judge.story.judge import StoryJudge
from referee.players.narrator import CoNarrator, ideas
from referee.players.narrator.page import sentences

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
    """Each move, with the story before it. A human plays as the co-narrator would, but with the `typed` texts."""
    texts = iter(typed)
    while not story.over and len(story.scenes) < MOST_ROUNDS * len(story.seats):
        move = narrator.turn(story, NOW)
        if isinstance(move, Scene) and not story.teller.is_ai:
            move = Scene(next(texts, ""), replace(move.setting, where=None))
        yield story, move
        story = apply(story, move)
        for seat in range(len(story.seats)) if isinstance(move, Scene) else ():
            if thread := narrator.listen(story, seat):
                yield story, thread
                story = apply(story, thread)


class Tally:
    """Stands between the co-narrator and the referee, and counts."""

    def __init__(self, judge: Callable[[SceneQuestion], SceneRuling]) -> None:
        self._judge = judge
        self.rulings: dict[SceneQuestion, SceneRuling] = {}
        self.counts: Counter[str] = Counter()

    def check(self, question: SceneQuestion) -> SceneRuling:
        if question not in self.rulings:
            self.rulings[question] = ruling = self._judge(question)
            self.counts.update(["drafts", *(f"drafts flagged for {flag.rule}" for flag in ruling.flags)])
            for flag in ruling.flags:
                print(f"Draft flagged for {flag.rule}: {flag.quote or question.text}", file=sys.stderr)
        return self.rulings[question]

    def note(self, story: Story, move: StoryMove) -> str:
        """Counts a move, and describes it."""
        if not isinstance(move, Scene):
            return f"    {move}"
        framed = frame(story, move.setting)
        flags = self.check(scene_question(story, framed, move.text)).flags if story.teller.is_ai else ()
        heard = {sentence for told in story.scenes for sentence in sentences(told.text)}
        self.counts.update({"scenes": 1, "scenes flagged": bool(flags), "stories ended": framed.epilogue})
        self.counts["sentences repeated"] += len(heard.intersection(sentences(move.text)))
        heading = f"{story.teller.name} [{framed.when.label if framed.when else ''} | {framed.where or ''}]"
        return "\n".join([f"{heading} {move.text}", *(f"    FLAG {flag.rule}: {flag.quote}" for flag in flags)])


def main() -> None:
    options = _options()
    tally = Tally(StoryJudge().check if options.judge else lambda _: SceneRuling())
    typed = options.human.read_text(encoding="utf-8").splitlines() if options.human else []
    seats = [Seat(f"P{number + 1}", None if typed and not number else "medium") for number in range(options.players)]
    for game in options.games:
        for seed in range(options.seed, options.seed + options.stories):
            story = set_up(game, seats, seed, options.moment, options.place, options.thread)
            lines = [tally.note(*step) for step in play(story, CoNarrator(tally.check, seed), typed)]
            if not options.quiet:
                print(
                    f"\n== {STORY_RULEBOOKS[game].title}, seed {seed}, thread: {story.setup.thread}", *lines, sep="\n"
                )
    print(*(f"{name}: {count}" for name, count in sorted(tally.counts.items())), sep="\n")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="+", choices=STORY_RULEBOOKS)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--stories", type=int, default=1, help="of each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first story")
    for choice in ("moment", "place", "thread"):
        parser.add_argument(f"--{choice}", default="")
    parser.add_argument("--human", type=Path, help="a file of the first player's scenes, one a line")
    parser.add_argument("--judge", action="store_true", help="check drafts with the continuity referee")
    parser.add_argument("--quiet", action="store_true", help="print the counts alone")
    return parser.parse_args()


if __name__ == "__main__":
    main()
