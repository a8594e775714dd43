"""An AI player of Now, Here and Here & Now."""

from collections.abc import Callable
from datetime import datetime
from random import Random

from msgspec.structs import replace

from referee.games.story.frames import frame as frame_of
from referee.games.story.moves import NewThread, Scene, SceneSetting, StoryMove
from referee.games.story.state import Frame, Story
from referee.games.storytime import read_time
from referee.judge.asking import scene_question
from referee.judge.scenes import SceneQuestion, SceneRuling
from referee.players.narrator import tactics
from referee.players.narrator.elsewhere import tell_elsewhere
from referee.players.narrator.page import Page, fill
from referee.players.narrator.visits import circumstances_of, tell_epilogue, tell_visit
from referee.players.narrator.weaving import thread_of

ATTEMPTS = 4


class CoNarrator:
    """Tells scenes for an AI seat.

    Its moves depend on the seed and the story alone, so undoing and resuming need nothing from it.
    """

    def __init__(self, check: Callable[[SceneQuestion], SceneRuling], seed: int) -> None:
        self._check = check
        self._seed = seed
        self._sparks: list[str] = []

    def turn(self, story: Story, now: datetime) -> StoryMove:
        """The teller's scene, or a free move that comes before it."""
        return tactics.free_move(story, self._rng(story, "free move")) or self._best_scene(story, now)

    def listen(self, story: Story, seat: int) -> NewThread | None:
        """In Now, the thread that a listener takes from the last scene, if any."""
        return tactics.listen(story, seat, self._rng(story, f"listener {seat}"))

    def spark(self, story: Story, frame: Frame) -> str:
        """An idea for a player who is stuck, and another each time."""
        page = Page(story, self._rng(story, f"spark {len(self._sparks)}"), self._sparks)
        circumstances = circumstances_of(story, frame).having(*frame.rules, "ending" if frame.epilogue else "scene")
        if frame.paper is not None and any(told.frame.when == frame.when for told in story.scenes):
            circumstances = circumstances.having("return")
        thread = thread_of(page, frame)
        circumstances = circumstances | thread if thread else circumstances
        self._sparks.append(fill(page.ranked("sparks", circumstances)[0].text, circumstances))
        return self._sparks[-1]

    def _best_scene(self, story: Story, now: datetime) -> Scene:
        """The first draft that the continuity referee passes, or else the one with the fewest flags."""
        rng = self._rng(story, f"scene after {len(story.refused)} refusals")
        drafts: dict[Scene, int] = {}
        for _ in range(ATTEMPTS):
            scene = _draft(Page(story, rng, (draft.text for draft in drafts)), now)
            ruling = self._check(scene_question(story, frame_of(story, scene.setting), scene.text))
            if not ruling.flags:
                return scene
            drafts[scene] = len(ruling.flags)
        return min(drafts, key=drafts.__getitem__)

    def _rng(self, story: Story, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose} {len(story.scenes)} {story.tokens} {story.threads}")


def _draft(page: Page, now: datetime) -> Scene:
    story = page.story
    if story.phase != "scenes":
        setting = SceneSetting(when=read_time("now", now))
        return Scene(tell_epilogue(page, frame_of(story, setting)), setting)
    setting = tactics.choose_setting(story, now, page.rng)
    frame = frame_of(story, setting)
    if (story.rulebook.pivot or setting.pivot) == "time":
        text, where = tell_elsewhere(page, frame)
        return Scene(text, replace(setting, where=where))
    return Scene(tell_visit(page, frame), setting)
