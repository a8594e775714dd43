"""Takes the place of the sounddevice library, with a microphone that hears the file in SOUND, or with none."""

import os

import av
import numpy as np

RATE = 48_000


class PortAudioError(Exception):
    pass


def query_devices(kind):
    if not os.environ["SOUND"]:
        raise PortAudioError("Error querying device -1")
    return {"default_samplerate": float(RATE)}


class InputStream:
    def __init__(self, rate, channels, dtype, callback):
        assert (rate, channels, dtype) == (RATE, 1, "float32")
        self._callback = callback

    def __enter__(self):
        with av.open(os.environ["SOUND"]) as container:
            for frame in container.decode(audio=0):
                self._callback(frame.to_ndarray().T.astype(np.float32), frame.samples, None, None)

    def __exit__(self, *error):
        pass
