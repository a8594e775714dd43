"""A real terminal: completion, history, single keys, and secrets that leave no trace."""

import asyncio
import os
import textwrap
import time
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.output import create_output

from referee.cli.keyboard import PLAIN, Typing
from referee.cli.screen import width
from referee.text import harmless, minutes

_HABIT_SECONDS = 0.5  # An Enter this soon after a single key belongs to that key.
_PASTE_SECONDS = 0.03  # Text this soon after a line end was pasted with it.


class Terminal:
    is_terminal = True

    def __init__(self) -> None:
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"  # Nothing here needs the cursor's position, and asking can stall.
        # With the output named, prompt_toolkit uses no fallback for dumb terminals, which would echo secrets.
        self._output = create_output(always_prefer_tty=True)
        self._history = InMemoryHistory()
        self._last_key_at = 0.0

    def line(self, prompt: str, typing: Typing = PLAIN) -> str:
        deadline = time.monotonic() + (typing.seconds or 0)

        def message() -> str:
            clock = "" if typing.seconds is None else f"[{minutes(deadline - time.monotonic())}] "
            return clock + harmless(prompt)

        def start_clock() -> None:
            if typing.seconds is not None:
                asyncio.get_running_loop().call_later(typing.seconds, lambda: get_app().exit(exception=TimeoutError))

        session = PromptSession[str](
            message,
            history=self._history,
            completer=_Phrases(typing.completions),
            complete_while_typing=False,
            reserve_space_for_menu=3,
            key_bindings=self._enter(typing),
            refresh_interval=0 if typing.seconds is None else 0.5,
            output=self._output,
        )
        return harmless(session.prompt(default=typing.draft, pre_run=start_clock)).strip()

    def key(self, prompt: str, keys: str) -> str:
        return self._one_key(prompt, keys, wipe=False)

    def private_key(self, message: str, keys: str) -> str:
        return self._one_key(message, keys, wipe=True)

    def unseen(self, prompt: str) -> str:
        session = PromptSession[str](
            harmless(prompt), input_processors=[_Unseen()], key_bindings=self._enter(PLAIN), output=self._output
        )
        return harmless(session.prompt()).strip()

    def confide(self, name: str, message: str) -> None:
        self.private_key(f"For {name} alone: everyone else, look away. Press Enter to see it. ", "")
        self.private_key(f"{message}\nPress Enter to hide it. ", "")

    def _one_key(self, prompt: str, keys: str, wipe: bool) -> str:
        bindings = self._enter(PLAIN)

        @bindings.add(Keys.Any)
        @bindings.add(Keys.BracketedPaste)
        def _(event: KeyPressEvent) -> None:
            if event.data.lower() in set(keys):
                self._last_key_at = time.monotonic()
                event.current_buffer.text = event.data.lower()
                event.current_buffer.validate_and_handle()

        lines = (textwrap.fill(line, width() - 2) for line in harmless(prompt).split("\n"))
        message = "\n".join(lines) + " "
        return PromptSession[str](message, key_bindings=bindings, erase_when_done=wipe, output=self._output).prompt()

    def _enter(self, typing: Typing) -> KeyBindings:
        bindings = KeyBindings()

        @bindings.add(Keys.Enter)
        @bindings.add(Keys.ControlJ)
        def _(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            habit, self._last_key_at = time.monotonic() - self._last_key_at < _HABIT_SECONDS, 0.0
            if habit and buffer.text == typing.draft:
                return
            if not typing.paragraphs:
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

        @bindings.add(Keys.Escape, Keys.Enter, filter=typing.paragraphs)
        def _new_line(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text("\n")

        return bindings


class _Unseen(Processor):
    """Shows nothing at all: a row of asterisks would give away the word's length."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], source_to_display=lambda _: 0, display_to_source=lambda _: 0)


class _Phrases(Completer):
    """Completes phrases of several words too, from any word on."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for start in (at for at in range(len(typed) + 1) if at == 0 or typed[at - 1] in " ,+>"):
            begun = typed[start:].casefold()
            if found := [phrase for phrase in self._phrases if phrase.casefold().startswith(begun)]:
                yield from (Completion(phrase, start - len(typed)) for phrase in found)
                return
