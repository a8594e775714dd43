"""Imports what the referee uses, so that Python compiles that much of its libraries now, and not during a game."""

import importlib
import pkgutil
from contextlib import suppress

import referee

# What the referee imports only when it is needed.
_LATE = (
    *(
        "av",
        "bs4",
        "charset_normalizer",
        "ebooklib.epub",
        "faster_whisper",
        "filetype",
        "huggingface_hub.file_download",
    ),
    *("inflect", "lemminflect", "openai.resources.chat", "py3langid", "pypdf", "rapidfuzz", "sentence_transformers"),
    *("transformers.models.mpnet.modeling_mpnet", "uvicorn.protocols.http.h11_impl", "wordfreq"),
)


def main() -> None:
    own = [module.name for module in pkgutil.walk_packages(referee.__path__, "referee.")]
    for name in (*(name for name in own if not name.endswith("__main__")), *_LATE):
        with suppress(Exception):  # A machine may lack torch or the libraries for speech. The referee says so itself.
            importlib.import_module(name)


if __name__ == "__main__":
    main()
