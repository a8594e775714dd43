"""The terminal of a host: the QR code, and the way to the shared screen."""

import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from referee.cli.screen import say, say_json, say_whole
from referee.knowledge.models import PLAY_GOES_ON
from referee.table.table import Refereeing
from referee.web.serving import Hosting, serve


def host(
    refereeing: Refereeing,
    bind: str | None = None,
    address: str | None = None,
    port: int | None = None,
    as_json: bool = False,
) -> None:
    PLAY_GOES_ON.set()
    with suppress(KeyboardInterrupt):
        serve(refereeing, bind, address, port, say_json if as_json else _announce)
    if not as_json:
        say("\nThe table is closed, and every move is saved. `referee host` opens it again.")


def _announce(hosting: Hosting) -> None:
    if hosting.join.startswith(("http://localhost:", "http://127.", "http://[::1]")):
        say("This table is for this computer alone. For phones, join a network and leave out --bind.", "yellow")
    if sys.stdout.isatty():
        drawing = io.StringIO()
        segno.make_qr(hosting.join).terminal(drawing, compact=True, border=2)
        for row in drawing.getvalue().splitlines():  # Its blocks are the light squares, whatever the terminal's theme.
            say_whole(row, "bright_white on black")
    say_whole(f"Players scan the code, or open  {hosting.join}", "bold")
    say_whole(f"The host opens the shared screen, and keeps this link private:\n  {hosting.screen}")
    if hosting.others:
        say(f"If phones cannot connect, try --address with one of: {', '.join(hosting.others)}.", "dim")
    say("Ctrl-C closes the table.", "dim")
    has_windows = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.stdout.isatty() and has_windows:
        threading.Thread(target=webbrowser.open, args=[hosting.screen], daemon=True).start()
