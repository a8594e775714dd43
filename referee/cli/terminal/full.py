"""A terminal that can move its cursor: completion, history, pastes, a running clock and a private screen."""

import asyncio
import os
import textwrap
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output

from referee.cli.keyboard import PLAIN, Typing
from referee.cli.screen import say, width
from referee.cli.terminal.editing import Phrases, Unseen, WordWrap
from referee.cli.terminal.quiet import QuietKeys
from referee.text import harmless, minutes

_PASTE_SECONDS = 0.03  # Text this soon after a line end was pasted with it.
_TICK_SECONDS = 0.25
_WORDS_OF_A_SCENE = 3  # Early text of this length is the start of a scene, and no stray answer.
_SHORT_ANSWER = Typing(recalled=False)


class _Suspended(Exception):
    """Ctrl-Z was pressed while a secret was shown."""


class FullTerminal:
    is_terminal = True

    def __init__(self, keys: QuietKeys) -> None:
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"  # Nothing here needs the cursor's position, and asking can stall.
        self._keys = keys
        self._output = create_output(always_prefer_tty=True)
        self._history = InMemoryHistory()

    def line(self, prompt: str, typing: Typing = PLAIN) -> str:
        return self._read(prompt, typing)

    def unseen(self, prompt: str) -> str:
        return self._read(prompt, _SHORT_ANSWER, unseen=True)

    def privately(self, cover: str, message: str) -> str:
        while True:
            try:
                self._read(cover, _SHORT_ANSWER, unseen=True, wiped=True)
                return self._on_private_screen(message)
            except _Suspended:
                self._keys.suspend()

    def lent(self) -> AbstractContextManager[None]:
        return self._keys.as_usual()

    def _on_private_screen(self, message: str) -> str:
        """Ask on the terminal's second screen, which has no scrollback and is wiped whole, at whatever size."""
        self._output.enter_alternate_screen()
        try:
            self._wipe_screen()
            return self._read(message, _SHORT_ANSWER, wiped=True)
        finally:
            with suppress(OSError):
                self._wipe_screen()
                self._output.quit_alternate_screen()
                self._output.flush()

    def _wipe_screen(self) -> None:
        self._output.cursor_goto(1, 1)
        self._output.erase_down()
        self._output.flush()

    def _read(self, prompt: str, typing: Typing, unseen: bool = False, wiped: bool = False) -> str:
        def message() -> str:
            clock = f"[{minutes(typing.clock())}] " if typing.clock else ""
            return "\n".join(textwrap.fill(line, width() - 5) for line in harmless(clock + prompt).split("\n")) + " "

        session = PromptSession[str](
            message,
            history=self._history if typing.recalled else None,
            completer=Phrases(typing.completions),
            complete_while_typing=False,
            reserve_space_for_menu=3 * bool(typing.completions),
            key_bindings=self._bindings(typing.paragraphs, wiped),
            input_processors=[Unseen() if unseen else WordWrap(message)],
            prompt_continuation="",
            erase_when_done=wiped,
            input=self._keys.input,
            output=self._output,
        )
        if keep := typing.keep:
            session.default_buffer.on_text_changed += lambda buffer: keep(harmless(buffer.text).strip())

        def on_start() -> None:
            if typing.clock:
                get_app().create_background_task(_run_clock(typing.clock))

        draft = self._draft_with_early_keys(typing, quietly=wiped)
        try:
            return harmless(session.prompt(default=draft, pre_run=on_start)).strip()
        finally:
            self._keys.answered()

    def _draft_with_early_keys(self, typing: Typing, quietly: bool) -> str:
        """The text to start from. Keys pressed before the question never answer it, but a scene is not thrown away."""
        early = harmless(self._keys.take_early(typing.pause))
        if typing.keep and not typing.draft and len(early.split()) >= _WORDS_OF_A_SCENE:
            typing.keep(early)
            return early
        if early and not quietly:
            say("What was typed before this question is ignored.", "dim")
        return typing.draft

    def _bindings(self, paragraphs: bool, wiped: bool) -> KeyBindings:
        bindings = KeyBindings()

        @bindings.add(Keys.Enter)
        @bindings.add(Keys.ControlJ)
        def _enter(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            if not paragraphs:
                buffer.validate_and_handle()
                return
            # Not every terminal marks a paste, so a line end only finishes the text if nothing follows it.
            buffer.cursor_position = len(buffer.text)
            buffer.insert_text("\n")
            so_far = buffer.text

            def finish() -> None:
                if buffer.text == so_far and not event.app.is_done:
                    buffer.text = so_far.rstrip()
                    buffer.validate_and_handle()

            asyncio.get_running_loop().call_later(_PASTE_SECONDS, finish)

        @bindings.add(Keys.Escape, Keys.Enter, filter=paragraphs)
        def _new_line(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text("\n")

        @bindings.add(Keys.ControlZ, filter=os.name == "posix")
        def _suspend(event: KeyPressEvent) -> None:
            if wiped:
                event.app.exit(exception=_Suspended)
            else:
                run_in_terminal(self._keys.suspend)

        return bindings


async def _run_clock(seconds_left: Callable[[], float]) -> None:
    while seconds_left() > 0:
        await asyncio.sleep(_TICK_SECONDS)
        get_app().invalidate()
    if not get_app().is_done:
        get_app().exit(exception=TimeoutError)
