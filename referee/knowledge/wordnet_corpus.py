"""Finding a copy of WordNet, or fetching one through nltk."""

import logging
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from referee import paths
from referee.errors import Unavailable, root_cause

log = logging.getLogger(__name__)

Corpus = Path | zipfile.Path

SYSTEM_FOLDERS = ("/usr/share/wordnet", "/usr/share/wordnet-3.0/dict", "/usr/local/WordNet-3.0/dict")
_ARCHIVE = Path("corpora", "wordnet.zip")


def corpus() -> Corpus:
    """The folder of WordNet's files, fetched first if need be. Raises Unavailable."""
    if copy := find_copy():
        return copy
    if os.environ.get("REFEREE_OFFLINE"):
        raise Unavailable("WordNet is missing. Unset REFEREE_OFFLINE and run `referee setup`.")
    log.warning("Downloading WordNet (about 11 MB, once).")
    try:
        _download(paths.cache() / _ARCHIVE)
    except Exception as error:  # nltk lets errors of several libraries through.
        raise Unavailable(f"WordNet could not be downloaded: {root_cause(error)}. {_way_out(error)}") from error
    return zipfile.Path(paths.cache() / _ARCHIVE, "wordnet/")


def find_copy() -> Corpus | None:
    """The system's copy, or one that nltk or we have fetched. A damaged archive is passed over."""
    for folder in (os.environ.get("WNSEARCHDIR"), *SYSTEM_FOLDERS):
        if folder and os.path.isfile(Path(folder, "data.noun")):
            return Path(folder)
    for folder in _data_folders():
        with suppress(OSError, zipfile.BadZipFile, zlib.error):
            if (archive := zipfile.ZipFile(Path(folder, _ARCHIVE))).testzip() is None:
                return zipfile.Path(archive, "wordnet/")
        if os.path.isfile(Path(folder, "corpora", "wordnet", "data.noun")):
            return Path(folder, "corpora", "wordnet")
    return None


def _data_folders() -> Iterator[str]:
    yield str(paths.cache())

    import nltk

    yield from nltk.data.path


def _download(archive: Path) -> None:
    """nltk installs only into a folder that nobody else can write to, which a temporary one is under any umask."""
    from nltk.downloader import Downloader, ErrorMessage

    os.environ.setdefault("NLTK_ALLOW_PROXIED_URLOPEN", "1")  # A proxy is the user's own choice, and the address fixed.
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=archive.parent) as private:
        for message in Downloader().incr_download("wordnet", private):
            if isinstance(message, ErrorMessage):
                raise OSError(" ".join(str(message.message).split()))
        Path(private, _ARCHIVE).replace(archive)


def _way_out(error: Exception) -> str:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "Python lacks certificates: on macOS, run its Install Certificates.command, and then `referee setup`."
    return "Mend that and run `referee setup`, or install your system's copy (on Debian and Ubuntu, wordnet-base)."
