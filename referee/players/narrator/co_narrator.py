"""An AI player of Now, Here and Here & Now."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from random import Random

from referee.errors import Unavailable
from referee.games.seats import humans
from referee.games.story.frames import frame as frame_of
from referee.games.story.moves import Correction, NewThread, Scene, StoryMove
from referee.games.story.state import Frame, Story
from referee.judge.asking import scene_question
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.knowledge import embeddings
from referee.knowledge.cross_encoder import CROSS_ENCODER
from referee.knowledge.entailment import chances_shown
from referee.knowledge.mentions import mentions_in
from referee.players.narrator import prompting, recalling, tactics
from referee.players.narrator.meaning import closeness
from referee.players.narrator.memory import Memory
from referee.players.narrator.merit import Merits
from referee.players.narrator.naming import as_doing
from referee.players.narrator.openings import openings
from referee.players.narrator.options import Option, options
from referee.players.narrator.remembering import remember
from referee.players.narrator.telling import tell
from referee.players.narrator.wishes import Wish

_REHEARSAL = "Ana rings the bell."
_DRAFTS = 3
_CHANCE = 1.4  # Of merit, so that two stories that begin alike go on differently.


class CoNarrator:
    """Tells scenes for an AI seat, each in answer to something that the story has set up.

    Its moves depend on the seed and the story alone, so undoing and resuming need nothing from it.
    """

    def __init__(self, check: Callable[[SceneQuestion], SceneRuling], seed: int) -> None:
        self._check = check
        self._seed = seed
        self._sparks: list[str] = []

    def warm(self) -> None:
        """Load what it reads with, if that is on the disk or on its way. Any thread may do so."""
        if CROSS_ENCODER.once_arrived() and embeddings.MODEL.once_arrived():
            with suppress(Unavailable):
                mentions_in(_REHEARSAL)
                chances_shown(_REHEARSAL, [_REHEARSAL])
                closeness(_REHEARSAL)
                as_doing("rings the bell", "")

    def turn(self, story: Story, now: datetime, wish: str = "") -> StoryMove:
        """The teller's scene, or a free move that comes before it."""
        memory = remember(story)
        free = tactics.free_move(story, memory, self._rng(story, "free move"))
        return free or self._best_scene(story, memory, now, Wish(wish))

    def listen(self, story: Story, seat: int) -> NewThread | None:
        """In Now, the thread that a listener takes from the last scene, if any."""
        return tactics.listen(story, remember(story), seat)

    def spark(self, story: Story, frame: Frame) -> str:
        """An idea for a player who is stuck, and another each time."""
        rng = self._rng(story, f"spark {len(self._sparks)}")
        self._sparks.append(prompting.spark(story, remember(story), frame, self._sparks, rng))
        return self._sparks[-1]

    def oracle(self, story: Story, question: str) -> str:
        """Yes or no. Asking again before the next scene gets the same answer."""
        asked = "".join(filter(str.isalnum, question.casefold()))
        return prompting.oracle(question, remember(story), Random(f"{self._seed} {len(story.scenes)} {asked}"))

    def recall(self, story: Story) -> recalling.Recalled:
        return recalling.recall(story, remember(story))

    def read_correction(self, story: Story, text: str) -> Correction:
        return recalling.read_correction(text, remember(story))

    def _best_scene(self, story: Story, memory: Memory, now: datetime, wish: Wish) -> Scene:
        """The first draft that the continuity referee passes, or else the one with the fewest flags."""
        rng = self._rng(story, f"scene after {len(story.refused)} refusals")
        drafts: dict[Scene, int] = {}
        for option in islice(_best_first(story, memory, now, wish, rng), _DRAFTS):
            scene = tell(option, memory, _asks(story, option, wish), rng)
            ruling = self._check(scene_question(story, frame_of(story, scene.setting), scene.text))
            if not ruling.flags:
                return scene
            drafts[scene] = len(ruling.flags)
        return min(drafts, key=drafts.__getitem__)

    def _rng(self, story: Story, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose} {len(story.scenes)} {story.tokens} {story.threads}")


def _best_first(story: Story, memory: Memory, now: datetime, wish: Wish, rng: Random) -> Iterator[Option]:
    """Each answer once, in its best option. A flag is no reason to fall back on a far worse one."""
    found = list(options(story, memory, now)) if story.phase == "scenes" else []
    if not (found and humans(story.seats)):
        found += openings(story, now, rng)
    merits = Merits(story, memory, wish)
    ranked = sorted(
        ((merits.of(option) + rng.random() * _CHANCE, option) for option in found), key=lambda pair: -pair[0]
    )
    tried = set()
    for merit, option in ranked:
        if option.answer not in tried and merit > ranked[0][0] - 20:
            tried.add(option.answer)
            yield option


def _asks(story: Story, option: Option, wish: Wish) -> bool:
    """It asks in up to half of its scenes, and whenever it knows nothing. There must be a human to answer."""
    if not option.answer.asks or story.seats[(story.turn + 1) % len(story.seats)].is_ai:
        return False
    if wish.asks is not None:
        return wish.asks
    own = [told.text for told in story.scenes if story.seats[told.seat].is_ai]
    spare = len(own) - 2 * sum(bool(re.search(r"\?(?!”)", text)) for text in own)
    return "unheard" in option.answer.needs or spare > 0
