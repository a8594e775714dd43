"""The laptop's microphone, which the teller starts and stops. A page of the host's does the recording."""

import asyncio
import io
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from referee.errors import BadInput, RefereeError
from referee.knowledge.sound import read_sound
from referee.knowledge.whisper import Whisper
from referee.web.worker import Worker

Stage = Literal["wanted", "permission", "recording", "stopped", "writing", "heard", "failed"]

_SECONDS_TO_ANSWER = 6
_SECONDS_TO_SEND = 20
_NOBODY_LISTENS = "No screen is there to record. Open the host's link on the laptop itself, and keep it in view."
FAULTS = {
    "denied": "The laptop's browser may not use the microphone. Allow it, beside the address bar.",
    "missing": "The laptop has no microphone that its browser can use.",
    "lost": "The recording was lost, since the laptop's page was closed or cut off.",
}


@dataclass
class Take:
    """One recording, for one `turn` of the teller in `seat`. Its `text` is what was heard, or why nothing was."""

    seat: int
    turn: object
    hints: Sequence[str]
    stage: Stage = "wanted"
    text: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def is_under_way(self) -> bool:
        return self.stage not in ("heard", "failed")


class Microphone:
    """It belongs to the event loop. The sound is only ever in memory, and only until it is written down."""

    def __init__(self, whisper: Whisper, changed: Callable[[], None]) -> None:
        self.take: Take | None = None
        self.whisper = whisper
        self._changed = changed
        self._worker = Worker()
        self._worker.start()

    def start(self, seat: int, turn: object, hints: Sequence[str]) -> None:
        if not (self.take and self.take.is_under_way):
            self.take = Take(seat, turn, hints)
            self._move_on(self.take, "wanted", within=_SECONDS_TO_ANSWER, otherwise=_NOBODY_LISTENS)

    def stop(self) -> None:
        if self.take and self.take.stage == "recording":
            self._move_on(self.take, "stopped", within=_SECONDS_TO_SEND, otherwise=FAULTS["lost"])

    def cancel(self) -> None:
        self.take = None
        self._changed()

    def claim(self, id: str) -> None:
        """The first page that can record does so."""
        self._move_on(self._take_at(id, "wanted"), "permission")

    def confirm(self, id: str) -> None:
        """The page is recording, and meanwhile the model is fetched."""
        take = self._take_at(id, "permission")
        self._move_on(take, "recording")
        loading = asyncio.wrap_future(self._worker.submit(self.whisper.load))
        loading.add_done_callback(lambda _: self.fail(id, str(error)) if (error := loading.exception()) else None)

    def fail(self, id: str, why: str) -> None:
        if self.take and self.take.id == id and self.take.is_under_way:
            self.take.text = why
            self._move_on(self.take, "failed")

    async def write_down(self, id: str, sound: bytes) -> None:
        take = self._take_at(id, "recording", "stopped")
        self._move_on(take, "writing")
        try:
            text = await self._worker.do(
                lambda: self.whisper.write_down(read_sound(io.BytesIO(sound), "The recording"), take.hints)
            )
        except RefereeError as error:
            self.fail(id, str(error))
        else:
            take.text = text or "No voice was heard. Move closer to the laptop."
            self._move_on(take, "heard" if text else "failed")

    def _take_at(self, id: str, *stages: Stage) -> Take:
        if not (self.take and self.take.id == id and self.take.stage in stages):
            raise BadInput("That recording is no longer wanted.")
        return self.take

    def _move_on(self, take: Take, stage: Stage, within: float = 0, otherwise: str = "") -> None:
        def give_up() -> None:
            if take.stage == stage:
                self.fail(take.id, otherwise)

        take.stage = stage
        self._changed()
        if within:
            asyncio.get_running_loop().call_later(within, give_up)
