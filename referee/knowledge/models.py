"""Models from the Hugging Face hub, each at one revision: fetched when first needed, then read from the disk alone."""

import io
import logging
import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from referee import paths
from referee.errors import StillDownloading, Unavailable, root_cause
from referee.knowledge.progress import BAR
from referee.knowledge.store import checksum

log = logging.getLogger(__name__)

WhisperSize = Literal["tiny", "base", "small", "medium"]

WEIGHTS_FILE = "model.safetensors"

# Set where people are at the table: a model is then fetched in the background, and play goes on without it meanwhile.
PLAY_GOES_ON = threading.Event()


@dataclass(frozen=True)
class HubModel:
    """A model, and the `files` that it needs beside its weights. Naming them spares a listing, which mirrors lack.

    `title` is what users know it as, and `checksum` is that of all the files, as `checksum_of` gives it.
    """

    title: str
    name: str
    revision: str
    megabytes: int
    files: tuple[str, ...]
    checksum: str

    def on_disk(self) -> Path | None:
        """The model's folder, if it has been fetched. The hub's own look-up is slow to import."""
        folder = paths.models() / f"models--{self.name.replace('/', '--')}" / "snapshots" / self.revision
        return folder if all(os.path.isfile(folder / file) for file in (*self.files, WEIGHTS_FILE)) else None

    def checksum_of(self, folder: Path) -> str:
        return checksum(*(folder / file for file in (*self.files, WEIGHTS_FILE)))

    def is_damaged(self) -> bool:
        """Reads every byte, which takes about a second."""
        folder = self.on_disk()
        return folder is not None and self.checksum_of(folder) != self.checksum

    def checked_folder(self) -> Path:
        """Like `folder`, but a damaged model is refused, since it might load and give nonsense.

        Its files are read through only when their sizes or times have changed since they were last found whole.
        """
        folder, note = self.folder(), paths.cache() / f"whole-{self.revision[:8]}"
        states = (os.stat(folder / file) for file in (*self.files, WEIGHTS_FILE))
        now = repr([(state.st_size, state.st_mtime_ns) for state in states]).encode()
        with suppress(OSError):
            if note.read_bytes() == now:
                return folder
        if self.is_damaged():
            raise self._damage()
        with suppress(OSError):
            note.write_bytes(now)
        return folder

    def folder(self) -> Path:
        """The model's folder, fetched first if need be. Raises Unavailable, or StillDownloading if play goes on."""
        if folder := self.on_disk():
            return folder
        download = _download_of(self)
        if PLAY_GOES_ON.is_set() and download.is_alive():
            raise StillDownloading(
                f"The {self.title} is still downloading ({download.share:.0%} of {self.megabytes} MB)."
            )
        return download.wait()

    def fetch(self) -> Path:
        """The model's folder, once it is whole. A download that failed before is tried again. Raises Unavailable."""
        is_damaged = self.is_damaged()
        if is_damaged:
            log.warning("The %s is damaged, and is fetched again.", self.title)
        elif folder := self.on_disk():
            return folder
        return _download_of(self, again=True, replace=is_damaged).wait()

    def once_arrived(self) -> Path | None:
        """Like `on_disk`, but waits in silence for a download that is under way."""
        if download := _downloads.get(self):
            download.join()
        return self.on_disk()

    def why_unreadable(self, error: Exception) -> Unavailable:
        """What to say of an error in loading it. Only its files can show that it is damaged."""
        if self.is_damaged():
            return self._damage()
        if lacks_memory(error):
            way_out = f"Close other programs to free about {2 * self.megabytes} MB, and start again."
            return Unavailable(f"There is too little memory for the {self.title}. {way_out}")
        return Unavailable(f"The {self.title} is whole, but cannot be loaded: {root_cause(error)}. Reinstall referee.")

    def _damage(self) -> Unavailable:
        return Unavailable(f"The {self.title} is damaged. Run `referee setup` to mend it.")


def lacks_memory(error: Exception) -> bool:
    signs = ("memory", "alloc", "failed to map segment", "can't start new thread")
    return isinstance(error, MemoryError) or any(sign in root_cause(error).lower() for sign in signs)


class _Download(threading.Thread):
    def __init__(self, model: HubModel, replace: bool) -> None:
        super().__init__(daemon=True)
        self.model = model
        self._replace = replace
        self._bytes = 0
        self._failure: Unavailable | None = None

    @property
    def share(self) -> float:
        return min(self._bytes / (self.model.megabytes * 1e6), 0.99)

    def run(self) -> None:
        try:
            for file in (*self.model.files, WEIGHTS_FILE):
                self._fetch(file)
        except Exception as error:  # The hub's client lets errors of several libraries through.
            self._failure = Unavailable(
                f"The {self.model.title} could not be downloaded: {root_cause(error)}. "
                "Run `referee setup` once that is mended."
            )

    def wait(self) -> Path:
        """Shows the progress until the end. Raises Unavailable."""
        from tqdm import tqdm

        self.join(0.5)
        if self.is_alive():
            with tqdm(desc=f"The {self.model.title}", total=1, initial=self.share, bar_format=BAR) as bar:
                while self.is_alive():
                    self.join(1)
                    bar.update((self.share if self.is_alive() or self._failure else 1) - bar.n)
        if self._failure or not (folder := self.model.on_disk()):
            raise self._failure or Unavailable(f"The {self.model.title} has been deleted. Run `referee setup`.")
        return folder

    def _fetch(self, file: str) -> None:
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would write over the players' typing.
        download = self

        class Counter(tqdm):  # type: ignore[misc]
            """A bar that only counts. Some releases of the hub's library give it a `name`, which tqdm refuses."""

            def __init__(self, *given: object, name: str = "", **options: object) -> None:
                super().__init__(*given, **options | {"disable": False, "leave": False, "file": io.StringIO()})

            def display(self, *_: object, **__: object) -> None:
                download._bytes = max(download._bytes, self.n)

        model = self.model
        hf_hub_download(model.name, file, revision=model.revision, force_download=self._replace, tqdm_class=Counter)


_downloads: dict[HubModel, _Download] = {}
_starting = threading.Lock()


def finish_downloads() -> None:
    """Wait for what is being fetched in the background, before the program ends."""
    for download in [download for download in _downloads.values() if download.is_alive()]:
        log.warning("Finishing the download, for next time. Ctrl-C cancels it.")
        with suppress(KeyboardInterrupt):
            try:
                download.wait()
            except Unavailable as error:
                log.warning("%s", error)


def _download_of(model: HubModel, again: bool = False, replace: bool = False) -> _Download:
    if os.environ.get("REFEREE_OFFLINE"):
        state = "damaged" if replace else "missing"
        raise Unavailable(f"The model {model.name} is {state}. Unset REFEREE_OFFLINE and run `referee setup`.")
    with _starting:
        if model not in _downloads or (again and not _downloads[model].is_alive()):
            meanwhile = " You need not wait for it." * (PLAY_GOES_ON.is_set() and not again)
            log.warning("Downloading the %s, %s (%d MB, once).%s", model.title, model.name, model.megabytes, meanwhile)
            _downloads[model] = _Download(model, replace)
            _downloads[model].start()
        return _downloads[model]
