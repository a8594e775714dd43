"""Writing a scene in the user's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from referee.errors import BadInput
from referee.text import harmless


def write_in_editor(draft: str) -> str:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "scene.txt"
        page.write_text(draft, encoding="utf-8")
        try:
            subprocess.run([*shlex.split(editor, posix=os.name != "nt"), page], check=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            raise BadInput(f'The editor "{editor}" failed. Set EDITOR to one that works, or type the scene.') from error
        return harmless(page.read_text(encoding="utf-8-sig", errors="replace")).strip()
