"""Loading a model that runs on torch, which some machines cannot have."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path

from referee.errors import StillDownloading, Unavailable
from referee.knowledge.models import HubModel
from referee.knowledge.progress import named_if_slow

# Importing torch and transformers from two threads at once fails, so every loader holds this.
LOADING = threading.RLock()

_OLDEST_TORCH = "2.6"  # transformers ignores an older one.
_NO_TORCH = (
    f"Reading or hearing scenes takes torch {_OLDEST_TORCH} or later, which {{}}. Stories play with a weaker referee, "
    "and Nebula as usual. Installing referee again mends that, except on a Mac with an Intel processor."
)
_loaded: set[HubModel] = set()  # The scene model is loaded in three ways, and only the first is slow.
_failures: dict[HubModel, Unavailable] = {}

# Read when torch is imported. Its threads would otherwise spin as they wait for each other, which makes a word take
# ten times as long whenever another program is using a core.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@cache
def lack_of_torch() -> str | None:
    """What is wrong with this installation, if anything. It imports nothing, and so is quick."""
    from importlib import metadata, util

    from packaging.version import Version

    try:
        version = Version(metadata.version("torch"))
        missing = [name for name in ("torch", "transformers", "sentence_transformers") if not util.find_spec(name)]
    except ImportError:
        missing = ["torch"]
    if missing:
        return _NO_TORCH.format("is not installed" if "torch" in missing else f"needs {missing[0]} beside it")
    return _NO_TORCH.format(f"is at {version} here") if version < Version(_OLDEST_TORCH) else None


def usable_folder(model: HubModel) -> Path:
    """The model's folder. A model that could not be run is not fetched. Raises Unavailable."""
    if lack := lack_of_torch():
        raise Unavailable(lack)
    return model.checked_folder()


@contextmanager
def loading(model: HubModel) -> Iterator[Path]:
    """The model's folder, for as long as it is being loaded. Import torch only inside this. Raises Unavailable."""
    if model in _failures:
        raise _failures[model]
    try:
        folder = usable_folder(model)
        with nullcontext() if model in _loaded else named_if_slow(f"Loading the {model.title}"), LOADING:
            import torch  # noqa: F401  (so that a broken one is told from a broken model)
            import transformers

            transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
            transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
            yield folder
        _loaded.add(model)
    except StillDownloading:
        raise
    except Exception as error:  # Each fault comes in its own library's way.
        _failures[model] = error if isinstance(error, Unavailable) else model.why_unreadable(error)
        raise _failures[model] from None
