"""Writing a scene in the user's own editor."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from referee.errors import BadInput
from referee.shell import words_of
from referee.text import harmless


class EditorFailed(BadInput):
    """The editor did not start, or did not end well. `saved` is the page as it left it."""

    def __init__(self, editor: str, saved: str) -> None:
        kept = "Nothing was told, and the text is kept as your draft." if saved else "Nothing was told."
        super().__init__(f'The editor "{editor}" failed. {kept} Set EDITOR to one that works, or type the scene.')
        self.saved = saved


def write_in_editor(draft: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "scene.txt"
        page.write_text(draft, encoding="utf-8")
        try:
            subprocess.run([*_command(editor), page], check=True)
        except (OSError, ValueError, subprocess.CalledProcessError, KeyboardInterrupt) as error:
            raise EditorFailed(editor, _read(page) or draft) from error
        return _read(page)


def _command(editor: str) -> list[str]:
    """A path with spaces need not be quoted. Looking the program up finds Windows' code.cmd for "code"."""
    program, *options = [editor] if shutil.which(editor) else words_of(editor)
    return [shutil.which(program) or program, *options]


def _read(page: Path) -> str:
    return harmless(page.read_text(encoding="utf-8-sig", errors="replace")).strip() if page.exists() else ""
