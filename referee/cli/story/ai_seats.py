"""The co-narrator at the table: its turns, its sparks, and the humans' say over its scenes."""

from datetime import datetime
from typing import TYPE_CHECKING

from referee.cli.keyboard import Typing
from referee.cli.screen import Ticker, say
from referee.cli.story.board import show_teller, show_told
from referee.cli.story.staging import Staging
from referee.errors import BadInput, IllegalMove, RefereeError
from referee.games.seats import humans
from referee.games.story.frames import frame
from referee.games.story.moves import Scene
from referee.games.story.state import Frame, Told
from referee.players.casting import cast_narrator, listeners_threads
from referee.text import within_limit

if TYPE_CHECKING:
    from referee.cli.story.sitting import StorySitting


class AiSeats:
    def __init__(self, sitting: "StorySitting") -> None:
        self._sitting = sitting
        self._narrator = cast_narrator(sitting.room.referee, sitting.game.header.seed, self._hear)
        self._ticker: Ticker | None = None
        self._introduced = False

    def take_turn(self, now: datetime) -> None:
        try:
            move = self._narrator.turn(self._sitting.story, now)
            if isinstance(move, Scene):
                self._tell(move)
            else:
                self._sitting.play(move)
        except IllegalMove as error:  # Asking again would only bring the same move.
            raise RefereeError(f"The co-narrator broke a rule: {error} The story so far is saved.") from error

    def listen(self) -> None:
        for thread in listeners_threads(self._narrator, lambda: self._sitting.story):
            self._sitting.play(thread)

    def spark(self, staging: Staging) -> None:
        if staging.question() and self._sitting.keyboard.is_terminal:
            raise BadInput(f"I will have an idea once the scene is set. First, {staging.question()}")
        if staging.question():
            staging.assume("")
        say(f"A spark: {self._narrator.spark(staging.story, staging.frame())}", "cyan")

    def another(self, name: str) -> None:
        self._sitting.reopen(self._latest(name))

    def edit(self, name: str) -> None:
        position = self._latest(name)
        scene = self._sitting.game.entries[position].move
        assert isinstance(scene, Scene)
        text = self._sitting.keyboard.line("Edit the scene> ", Typing(draft=scene.text, paragraphs=True))
        if within_limit(text, "scene") and text != scene.text:
            self._sitting.reopen(position)
            self._sitting.tell(Scene(text, scene.setting))

    def _hear(self, framed: Frame, so_far: str) -> None:
        if so_far.strip() and not self._ticker:
            show_teller(self._sitting.story.teller, framed)
            self._ticker = Ticker()
        if self._ticker:
            self._ticker.show(so_far)

    def _tell(self, scene: Scene) -> None:
        story = self._sitting.story
        if not self._introduced and not self._sitting.room.referee.adviser:
            say("\nWith no LLM on, the co-narrator composes its scenes from material written for the game.", "dim")
        ticker, self._ticker = self._ticker, None
        is_shown = ticker and ticker.words == scene.text.split()
        if ticker:
            say("" if is_shown else "\nThat draft is set aside.", "dim")
        if not is_shown:
            show_told(story, Told(story.turn, scene.text, frame(story, scene.setting)))
        if self._sitting.tell(scene) and not self._introduced and humans(story.seats):
            say("Carry on to accept that scene, or type /another for a new one, or /edit to change it.", "dim")
        self._introduced = True

    def _latest(self, name: str) -> int:
        """The position of an AI player's last scene, as long as no human has told one since."""
        sitting = self._sitting
        for position in reversed(sitting.told_at()):
            teller = sitting.game.states[position].teller
            if not teller.is_ai:
                break
            if name.casefold() in ("", teller.name.casefold()):
                return position
        raise BadInput("That works on a scene that an AI player has just told. For your own, use /undo or /editor.")
