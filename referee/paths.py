"""Where things are: what ships with the program, what is the user's, and what is a cache."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the two folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
DATA = _ROOT / "data"
PROMPTS = _ROOT / "prompts"


def home() -> Path:
    """The folder of the user's settings, saved games and precedents."""
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee")).expanduser()


def cache() -> Path:
    """The folder of built indexes. All of it can be deleted and is then built again."""
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_dir("referee")).expanduser()


def models() -> Path:
    """The folder in which Hugging Face's libraries keep models."""
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE)
