"""Reading a recording, and finding the voice in it."""

from importlib.util import find_spec
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from referee.errors import BadInput, Unavailable

Samples = NDArray[np.float32]  # One channel, at RATE.

RATE = 16_000
MOST_MINUTES = 10
_FORMATS = "wav,flac,mp3,mov,ogg,matroska,aac,aiff"  # Not playlists, which name other files and addresses.
_SHORTEST_VOICE_MS = 250


def lack_of_hearing() -> str | None:
    """What is wrong with this installation, if anything."""
    if all(find_spec(library) for library in ("av", "faster_whisper")):
        return None
    return "Scenes are heard with faster-whisper, which is not installed: it needs Python 3.14 or earlier. Type them."


def read_sound(file: BinaryIO, name: str) -> Samples:
    """`name` is what to call the file. Raises BadInput if it is no recording, or too long, and Unavailable."""
    if lack := lack_of_hearing():
        raise Unavailable(lack)

    import av

    resampler, parts, length = av.AudioResampler("flt", "mono", RATE), [np.zeros(0, np.float32)], 0
    try:
        with av.open(file, "r", options={"format_whitelist": _FORMATS}, metadata_errors="ignore") as container:
            _check_length((container.duration or 0) / av.time_base, name)
            for frame in container.decode(audio=0):
                parts += [part.to_ndarray()[0].astype(np.float32) for part in resampler.resample(frame)]
                _check_length((length := length + frame.samples) / frame.sample_rate, name)
    except (av.FFmpegError, IndexError, ValueError):  # IndexError: it has no track of sound.
        if not length:  # Otherwise only its end is damaged, as when a recording is cut short.
            raise BadInput(f"{name} is not a recording that can be read. Use a WAV, FLAC, MP3 or M4A file.") from None
    return np.nan_to_num(np.concatenate(parts)).clip(-1, 1)


def resampled(samples: Samples, rate: int) -> Samples:
    """Samples that were taken at another rate."""
    import av

    if not len(samples):
        return samples
    frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
    frame.sample_rate = rate
    parts = av.AudioResampler("flt", "mono", RATE).resample(frame)
    return np.concatenate([samples[:0], *(part.to_ndarray()[0].astype(np.float32) for part in parts)])


def voice_in(samples: Samples) -> list[Samples]:
    """The stretches in which someone speaks. Whisper would invent words for the rest."""
    from faster_whisper.vad import VadOptions, get_speech_timestamps

    options = VadOptions(
        min_speech_duration_ms=_SHORTEST_VOICE_MS, min_silence_duration_ms=300, max_speech_duration_s=28
    )
    return (
        [samples[span["start"] : span["end"]] for span in get_speech_timestamps(samples, options)]
        if len(samples)
        else []
    )


def _check_length(seconds: float, name: str) -> None:
    if seconds > 60 * MOST_MINUTES + 1:
        raise BadInput(f"{name} is over {MOST_MINUTES} minutes long, which is the most for a scene. Cut it shorter.")
