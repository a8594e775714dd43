"""Hearing a scene at the keyboard."""

from collections.abc import Sequence

import numpy as np

from referee.cli.keyboard import Keyboard, Typing
from referee.cli.questions import as_command
from referee.cli.screen import say, waiting
from referee.errors import BadInput, Unavailable
from referee.knowledge.sound import MOST_MINUTES, Samples, resampled
from referee.knowledge.whisper import Whisper
from referee.storage.settings import settings_or_defaults

_TYPE_INSTEAD = "You can still type the scene."


def listen(keyboard: Keyboard, hints: Sequence[str]) -> str:
    """Record until Enter, and return what was said. Raises BadInput, naming what is missing, so that play goes on."""
    if not keyboard.is_terminal:
        raise BadInput("/listen needs a terminal. For a recording, use: referee judge scene --audio FILE")
    whisper = Whisper(settings_or_defaults().speech_model)
    try:
        rate = _microphone_rate()
        if not whisper.is_ready():
            whisper.load()  # Fetching it shows progress of its own.
        with waiting("Getting ready to listen"):
            whisper.load()
        samples = _record(keyboard, rate)
        with waiting("Writing it down"):
            text = whisper.write_down(samples, hints)
    except Unavailable as error:
        raise BadInput(f"{error} {_TYPE_INSTEAD}") from error
    if not text:
        raise BadInput(f"No voice was heard. Check the microphone, and that this terminal may use it. {_TYPE_INSTEAD}")
    return text


def _microphone_rate() -> int:
    try:
        import sounddevice
    except ImportError:
        raise Unavailable("The microphone needs one more library: .venv/bin/pip install sounddevice.") from None
    except OSError:
        raise Unavailable("The microphone needs PortAudio. On Debian or Ubuntu: apt install libportaudio2.") from None
    try:
        return int(sounddevice.query_devices(kind="input")["default_samplerate"])
    except sounddevice.PortAudioError:
        raise Unavailable("No microphone was found. Plug one in, and try /listen again.") from None


def _record(keyboard: Keyboard, rate: int) -> Samples:
    import sounddevice

    blocks: list[Samples] = [np.zeros(0, np.float32)]
    room = MOST_MINUTES * 60 * rate

    def keep(block: Samples, frames: int, *_: object) -> None:
        nonlocal room
        blocks.append(block[: max(room, 0), 0].copy())
        room -= frames

    try:
        with sounddevice.InputStream(rate, channels=1, dtype="float32", callback=keep):
            line = keyboard.line(
                "RECORDING. Tell your scene, and press Enter (or type cancel): ", Typing(recalled=False)
            )
    except sounddevice.PortAudioError as error:
        raise Unavailable(f"The microphone cannot be used: {error}.") from None
    if as_command(line) in ("cancel", "undo", "quit"):
        raise BadInput("The recording is thrown away.")
    if room < 0:
        say(f"Only the first {MOST_MINUTES} minutes are written down.", "yellow")
    return resampled(np.concatenate(blocks), rate)
