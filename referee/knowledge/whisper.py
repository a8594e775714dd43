"""Writing down speech with Whisper, on this machine."""

import logging
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler
from wordfreq import zipf_frequency

from referee import paths
from referee.errors import Unavailable
from referee.knowledge.models import LOADING, HubModel, WhisperSize
from referee.knowledge.sound import RATE, Samples, voice_in

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

log = logging.getLogger(__name__)

_MEGABYTES: dict[WhisperSize, int] = {"tiny": 150, "base": 290, "small": 970, "medium": 3060}
_COPIED = ("tokenizer.json", "preprocessor_config.json")
_FILES = (*_COPIED, "config.json", "generation_config.json", "tokenizer_config.json")
_GUESSWORK = -1.2  # The mean log-probability of words that are made up for a voice which cannot be understood.
_ALIKE = 0.84
_HARDLY_A_WORD = 2.8  # Less than once in a million words.
_WINDOW = 30 * RATE  # What Whisper hears at once.


class Whisper:
    """It is fetched when it is first needed, and converted once into a form that is quick on a CPU."""

    def __init__(self, size: WhisperSize = "base") -> None:
        self.model = HubModel(f"openai/whisper-{size}", _MEGABYTES[size], _FILES)
        self._converted = paths.cache() / f"whisper-{size}"

    def is_ready(self) -> bool:
        return self._converted.is_dir()

    def load(self) -> "WhisperModel":
        """Raises Unavailable."""
        if not self.is_ready():
            self._convert(self.model.folder())
        try:
            return _loaded(self._converted)
        except Exception as error:  # Its libraries raise errors of many kinds.
            raise Unavailable(f"The speech model cannot be loaded: {error}. Delete {self._converted}.") from error

    def write_down(self, samples: Samples, hints: Sequence[str] = ()) -> str:
        """What is said, in English, or nothing if nobody speaks. `hints` are words to expect. Raises Unavailable."""
        heard = []
        for window in _windows(voice_in(samples)):
            segments, _ = self.load().transcribe(
                window,
                language="en",
                initial_prompt=f"{', '.join(hints)}." if hints else None,
                beam_size=1,
                temperature=(0, 0.4),
                best_of=1,
                without_timestamps=True,
            )
            heard += [segment.text for segment in segments if segment.avg_logprob > _GUESSWORK]
        return _respelt(" ".join(" ".join(heard).split()), hints)

    def _convert(self, folder: Path) -> None:
        try:
            self._converted.parent.mkdir(parents=True, exist_ok=True)
            with LOADING, tempfile.TemporaryDirectory(dir=self._converted.parent) as draft:
                from ctranslate2.converters import TransformersConverter
                from transformers.utils.logging import disable_progress_bar

                disable_progress_bar()  # type: ignore[no-untyped-call]
                log.warning("Getting the speech model ready (once).")
                TransformersConverter(str(folder), copy_files=list(_COPIED)).convert(
                    f"{draft}/new", quantization="int8"
                )
                if not self.is_ready():
                    Path(draft, "new").rename(self._converted)
        except Exception as error:
            raise Unavailable(f"The speech model in {folder} cannot be made ready: {error}") from error


def _respelt(text: str, hints: Sequence[str]) -> str:
    """Whisper may come close to a hinted name with what is no word at all: "Stades" for "Staithes"."""
    names = [hint for hint in hints if hint.istitle() and " " not in hint]

    def meant(word: re.Match[str]) -> str:
        near = process.extractOne(word[0].title(), names, scorer=JaroWinkler.similarity, score_cutoff=_ALIKE)
        return near[0] if near and zipf_frequency(word[0], "en") < _HARDLY_A_WORD else word[0]

    return re.sub(r"\b[A-Z][^\W\d_]{2,}", meant, text)


def _windows(stretches: Sequence[Samples]) -> Iterator[Samples]:
    """Join the stretches, as many at a time as Whisper can hear, so that no word is cut in two."""
    window: list[Samples] = []
    for stretch in stretches:
        if window and sum(map(len, window)) + len(stretch) > _WINDOW:
            yield np.concatenate(window)
            window = []
        window.append(stretch)
    if window:
        yield np.concatenate(window)


@cache
def _loaded(folder: Path) -> "WhisperModel":
    from faster_whisper import WhisperModel

    threads = min(os.cpu_count() or 1, 4)
    return WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads, local_files_only=True)
