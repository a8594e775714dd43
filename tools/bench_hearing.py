"""Whether a scene that is spoken gets the same flags as when it is typed, and how soon its text is ready.

python -m tools.bench_hearing CASES.jsonl

It needs `pip install piper-tts`, and fetches three of its voices. Every third scene gets noise, 10 dB below the voice.
"""

import argparse
import io
import random
import statistics
import time
import wave
from functools import cache
from typing import Any, get_args

import numpy as np
from huggingface_hub import hf_hub_download
from msgspec.structs import replace
from rapidfuzz import utils
from rapidfuzz.distance import Levenshtein

from referee import paths
from referee.evaluation.cases import case_lines, read_case
from referee.judge.hints import hints_for
from referee.judge.referee import Referee
from referee.judge.scenes import SceneQuestion
from referee.knowledge.models import WhisperSize
from referee.knowledge.sound import RATE, Samples, read_sound
from referee.knowledge.store import digest
from referee.knowledge.whisper import Whisper

_VOICES = (
    "en_US/ljspeech/medium/en_US-ljspeech-medium",
    "en_US/john/medium/en_US-john-medium",
    "en_GB/cori/high/en_GB-cori-high",
)
_SCENES = 100
_NOISE = 10 ** (-10 / 20)
_TIMED = 10


@cache
def _voice(name: str) -> Any:
    from piper import PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", f"en/{name}.onnx{end}") for end in ("", ".json"))
    return PiperVoice.load(model, config)


def spoken(text: str, voice: int) -> Samples:
    """Kept in the cache, since speaking takes longer than hearing."""
    path = paths.cache() / "spoken" / f"{digest([f'{voice} {text}'.encode()])}.wav"
    if not path.exists():
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            _voice(_VOICES[voice]).synthesize_wav(text, file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(sound.getvalue())
    return read_sound(io.BytesIO(path.read_bytes()), path.name)


def with_noise(samples: Samples, seed: int) -> Samples:
    """Pink noise, which is like that of a room."""
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(samples)))
    noise = np.fft.irfft(spectrum / np.sqrt(np.fft.rfftfreq(len(samples), 1 / RATE).clip(50)), len(samples))
    noisy: Samples = (samples + noise * _NOISE * samples.std() / noise.std()).astype(np.float32)
    return noisy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases")
    parser.add_argument("--size", choices=get_args(WhisperSize), default="base")
    options = parser.parse_args()
    cases = [case for _, line in case_lines(options.cases) if isinstance(case := read_case(line)[0], SceneQuestion)]
    cases = random.Random(0).sample(cases, min(_SCENES, len(cases)))
    sounds = [spoken(case.text, number // 3 % len(_VOICES)) for number, case in enumerate(cases)]
    whisper, referee = Whisper(options.size), Referee()
    same: dict[str, list[bool]] = {"clean": [], "noisy": []}
    wrong_words = words = 0
    names: list[bool] = []
    for number, (case, sound) in enumerate(zip(cases, sounds, strict=True)):
        is_noisy = number % 3 == 0
        heard = whisper.write_down(with_noise(sound, number) if is_noisy else sound, hints_for(case))
        typed, told = (
            {flag.rule for flag in referee.check(replace(case, text=text)).flags} for text in (case.text, heard)
        )
        same["noisy" if is_noisy else "clean"].append(typed == told)
        said, written = (utils.default_process(text).split() for text in (case.text, heard))
        wrong_words, words = wrong_words + Levenshtein.distance(said, written), words + len(said)
        names += [hint in heard for hint in hints_for(case) if hint[0].isupper() and hint in case.text]
        if typed != told:
            print(f"{sorted(typed)} {case.text}\n{sorted(told)} {heard}\n", flush=True)
    for kind, results in same.items():
        print(f"| The same flags, {kind} | {sum(results)} of {len(results)} |")
    print(f"| Words wrong | {wrong_words / words:.1%} |")
    print(f"| Hinted names spelt right | {sum(names)} of {len(names)} |")

    seconds = []
    for number in range(_TIMED):
        started = time.perf_counter()
        whisper.write_down(np.concatenate(sounds[3 * number :])[: 30 * RATE], hints_for(cases[3 * number]))
        seconds.append(time.perf_counter() - started)
    print(f"| 30 seconds of speech: median, slowest | {statistics.median(seconds):.1f} s, {max(seconds):.1f} s |")


if __name__ == "__main__":
    main()
