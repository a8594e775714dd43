"""Writing down speech with Whisper, on this machine."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler
from wordfreq import zipf_frequency

from referee import paths
from referee.errors import Unavailable
from referee.knowledge.models import HubModel, WhisperSize, lacks_memory
from referee.knowledge.progress import named_if_slow
from referee.knowledge.sound import RATE, Samples, lack_of_hearing, voice_in
from referee.knowledge.store import checksum
from referee.knowledge.torch_models import lack_of_torch, loading

if TYPE_CHECKING:
    from faster_whisper import WhisperModel

_RELEASES: dict[WhisperSize, tuple[str, int, str]] = {  # The revision, the megabytes and the checksum.
    "tiny": ("169d4a4341b33bc18d8881c4b69c2e104e1cc0af", 150, "31bac394"),
    "base": ("e37978b90ca9030d5170a5c07aadb050351a65bb", 290, "7233148a"),
    "small": ("973afd24965f72e36ca33b3055d56a652f456b4d", 970, "f6856f7a"),
    "medium": ("abdf7c39ab9d0397620ccaea8974cc764cd0953e", 3060, "3161a062"),
}
_SUM = "checksum"
_COPIED = ("tokenizer.json", "preprocessor_config.json")
_FILES = (*_COPIED, "config.json", "generation_config.json", "tokenizer_config.json")
_GUESSWORK = -1.2  # The mean log-probability of words that are made up for a voice which cannot be understood.
_ALIKE = 0.84
_HARDLY_A_WORD = 2.8  # Less than once in a million words.
_WINDOW = 30 * RATE  # What Whisper hears at once.


class Whisper:
    """It is fetched when it is first needed, and converted once into a form that is quick on a CPU."""

    def __init__(self, size: WhisperSize = "base") -> None:
        revision, megabytes, whole = _RELEASES[size]
        self.model = HubModel("speech model", f"openai/whisper-{size}", revision, megabytes, _FILES, whole)
        self._converted = paths.cache() / f"whisper-{size}"

    def is_ready(self) -> bool:
        return self._converted.is_dir()

    def lack(self) -> str | None:
        """Why this machine cannot hear, if it cannot. Converting the model takes torch."""
        return lack_of_hearing() or (None if self.is_ready() else lack_of_torch())

    def is_damaged(self) -> bool:
        """A conversion with no checksum, as earlier releases made them, must at least load."""
        try:
            if (self._converted / _SUM).exists():
                return (self._converted / _SUM).read_bytes() != _checksum_of(self._converted).encode()
            return not _loaded(self._converted)
        except Exception:  # Its libraries raise errors of many kinds.
            return True

    def mend(self) -> None:
        """Raises Unavailable."""
        if self.is_damaged():
            shutil.rmtree(self._converted, ignore_errors=True)
        self.load()

    def load(self) -> "WhisperModel":
        """Raises Unavailable."""
        if lack := self.lack():
            raise Unavailable(lack)
        if not self.is_ready():
            self._convert()
        try:
            with named_if_slow("Loading the speech model"):
                return _loaded(self._converted)
        except Exception as error:
            if not lacks_memory(error) and self.is_damaged():
                raise Unavailable("The speech model is damaged. Run `referee setup` to mend it.") from error
            raise self.model.why_unreadable(error) from error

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

    def _convert(self) -> None:
        self.model.fetch()
        with suppress(OSError):  # The next step then fails, and says why.
            self._converted.parent.mkdir(parents=True, exist_ok=True)
        with loading(self.model) as folder, tempfile.TemporaryDirectory(dir=self._converted.parent) as draft:
            from ctranslate2.converters import TransformersConverter

            new = Path(draft, "new")
            TransformersConverter(str(folder), copy_files=list(_COPIED)).convert(str(new), quantization="int8")
            (new / _SUM).write_text(_checksum_of(new))
            if not self.is_ready():
                new.rename(self._converted)


def _checksum_of(converted: Path) -> str:
    return checksum(*sorted(file for file in converted.iterdir() if file.name != _SUM))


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
