"""Models from the Hugging Face hub: fetched once, then read from the disk alone."""

import logging
import os
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee.errors import Unavailable

log = logging.getLogger(__name__)

# Importing torch and transformers from two threads at once fails, so every loader holds this.
LOADING = threading.RLock()

WhisperSize = Literal["tiny", "base", "small", "medium"]

_WEIGHTS = "model.safetensors"


@dataclass(frozen=True)
class HubModel:
    """A model, and the `files` that it needs beside its weights. Naming them spares a listing, which mirrors lack."""

    name: str
    megabytes: int
    files: tuple[str, ...]

    def on_disk(self) -> Path | None:
        """The model's folder, if it has been fetched. Never touches the network."""
        from huggingface_hub import try_to_load_from_cache

        weights = try_to_load_from_cache(self.name, _WEIGHTS)
        return Path(weights).parent if isinstance(weights, str) else None

    def folder(self) -> Path:
        """The model's folder, fetched first if need be. Raises Unavailable."""
        return self.on_disk() or self.fetch()

    def fetch(self) -> Path:
        from huggingface_hub import hf_hub_download

        if os.environ.get("REFEREE_OFFLINE"):
            raise Unavailable(f"The model {self.name} is missing. Unset REFEREE_OFFLINE and run `referee setup`.")
        log.warning("Downloading the model %s (about %d MB, once).", self.name, self.megabytes)
        try:
            # The weights come last, so that their presence shows that the download is whole.
            for file in self.files:
                hf_hub_download(self.name, file)
            return Path(hf_hub_download(self.name, _WEIGHTS)).parent
        except Exception as error:  # The hub's client lets errors of several libraries through.
            raise Unavailable(
                f"The model {self.name} could not be downloaded ({type(error).__name__}). "
                "Run `referee setup` when you are online."
            ) from error
