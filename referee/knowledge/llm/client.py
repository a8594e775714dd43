"""Asking a model. A fault is told in one line and gives None, so that the game goes on offline."""

import asyncio
import copy
import hashlib
import logging
import math
import os
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec

from referee.errors import BadInput
from referee.knowledge.llm.dialect import Dialect, Wanted
from referee.knowledge.llm.exchange import Exchange
from referee.knowledge.llm.faults import LlmFault, explain
from referee.knowledge.llm.prompts import Messages
from referee.knowledge.llm.replies import Reply
from referee.knowledge.llm.server import Server

if TYPE_CHECKING:
    from openai import AsyncOpenAI

log = logging.getLogger(__name__)

T = TypeVar("T")

_USUAL_SECONDS = 30
_SECONDS_WITH_THOUGHTS = 120
_FAULTS_BEFORE_REST = 3
_REST_SECONDS = 300
_OPENS_LIKE_THOUGHTS = re.compile(r"(?:ok|okay|alright|right|hmm+|so|first|let|we|i need|the user)\b", re.I)


class Llm:
    """A model on a server.

    `memory` is a folder that keeps what the server needs, and the answers, so that no question is paid for twice.
    `answer` and `copy` raise LlmFault, and `or_none` turns that into a warning.
    """

    def __init__(self, model: str, server: Server, memory: Path | None = None) -> None:
        self.model = model
        self.server = server
        self.tokens_in = self.tokens_out = 0
        self._memory = memory
        self._time_limit = _time_limit()
        self._dialect = self._recall("dialect", Dialect) or Dialect()
        self._speaks_at_once = False  # Whether it has been seen to tell a whole scene with no thoughts before it.
        self._faults = 0
        self._rests_until = 0.0

    @property
    def seconds(self) -> float:
        """How long a request may take."""
        return self._time_limit or (_SECONDS_WITH_THOUGHTS if self._dialect.thinks else _USUAL_SECONDS)

    def start_afresh(self) -> None:
        """Forget what the server was found to need."""
        self._dialect = Dialect()
        self._keep("dialect", self._dialect)

    def answer(self, question: Messages, afresh: bool = False) -> float:
        """The chance that the answer to a question is Yes."""
        if afresh or (chance := self._recall(question, float)) is None or not 0 <= chance <= 1:
            self._keep(question, chance := self._reply(question, "word").chance_of_yes())
        return chance

    def copy(self, request: Messages) -> str:
        """A few words, which the model is asked to copy from a text."""
        if (words := self._recall(request, str)) is None:
            self._keep(request, words := self._reply(request, "text").text())
        return words

    def ask(self, messages: Messages, shape: type[T], temperature: float) -> T | None:
        """A reply of this shape."""
        return self.or_none(lambda: self._reply(messages, shape, temperature).as_json(shape))

    def stream(self, messages: Messages, hear: Callable[[str], bool]) -> str | None:
        """Prose. `hear` gets all the text so far as it grows, and returns False when it has heard enough.

        Until their closing tag comes, thoughts may look like any other text. So what could be thoughts is held back.
        """

        def hear_if_sure(reply: Reply) -> bool:
            spoken = reply.spoken
            is_plain = self._speaks_at_once and " " in spoken[5:] and not _OPENS_LIKE_THOUGHTS.match(spoken)
            return hear(spoken) if is_plain or reply.has_ended_thinking else True

        def prose() -> str:
            reply = self._reply(messages, "stream", 0.8, hear_if_sure)
            text = reply.text()
            self._speaks_at_once = not reply.has_ended_thinking
            hear(text)
            return text

        return self.or_none(prose)

    def models(self) -> list[str]:
        """What the server offers. Raises LlmFault."""

        async def listed(client: "AsyncOpenAI") -> list[str]:
            return sorted(str(model.id) for model in (await client.models.list()).data)

        return self._run(listed)

    def or_none(self, call: Callable[[], T]) -> T | None:
        """What a call gives, or None after a fault, or while a faulty server is being left alone."""
        if time.monotonic() < self._rests_until:
            return None
        try:
            reply = call()
        except KeyboardInterrupt:
            self._note(LlmFault("you cut the wait short", lasting=True))
        except LlmFault as fault:
            self._note(fault)
        else:
            self._faults = 0
            return reply
        return None

    def _note(self, fault: LlmFault) -> None:
        self._faults += 1
        rests = fault.lasting or self._faults >= _FAULTS_BEFORE_REST
        if rests:
            self._rests_until = time.monotonic() + _REST_SECONDS
        log.warning("LLM: %s. Going on without it%s.", fault, f" for {_REST_SECONDS // 60} minutes" if rests else "")

    def _reply(
        self, messages: Messages, wanted: Wanted, temperature: float = 0, hear: Callable[[Reply], bool] = lambda _: True
    ) -> Reply:
        """What the dialect gives up for a request that fails all the same was not the cause, and is taken back."""
        exchange, dialect = Exchange(self.model, messages, wanted, temperature, hear), copy.deepcopy(self._dialect)
        try:
            reply = self._run(lambda client: exchange.hold(client, dialect))
        finally:
            self.tokens_in += exchange.tokens_in
            self.tokens_out += exchange.tokens_out
        if wanted == "word" and reply.is_cut_off and reply.says_yes is not None and not dialect.thinks:
            reply.finish_reason = "stop"  # The cap is there to cut short what follows the answer.
        again = reply.is_cut_off and dialect.make_room(reply.has_thoughts)
        dialect.thinks |= reply.has_ended_thinking
        if dialect != self._dialect:
            self._dialect = dialect
            self._keep("dialect", dialect)
        return self._reply(messages, wanted, temperature, hear) if again else reply

    def _run(self, call: Callable[["AsyncOpenAI"], Awaitable[T]]) -> T:
        """The limit is on the whole call, so that a server cannot hold the table by sending a byte at a time."""

        async def limited() -> T:
            async with self.server.connect(self.seconds) as client, asyncio.timeout(self.seconds):
                return await call(client)

        try:
            return asyncio.run(limited())
        except Exception as error:  # The library does not check a 200, so a bad one can surface as any error.
            raise explain(error, self.model, self.seconds) from error

    def _recall(self, about: object, shape: type[T]) -> T | None:
        with suppress(OSError, ValueError, msgspec.DecodeError):  # What is damaged is simply found out again.
            return msgspec.json.decode(file.read_bytes(), type=shape) if (file := self._file(about)) else None
        return None

    def _keep(self, about: object, value: object) -> None:
        if file := self._file(about):
            with suppress(OSError):
                file.parent.mkdir(0o700, parents=True, exist_ok=True)
                file.write_bytes(msgspec.json.encode(value))

    def _file(self, about: object) -> Path | None:
        name = hashlib.sha256(msgspec.json.encode([self.server.url, self.model, about])).hexdigest()
        return self._memory / name if self._memory else None


def _time_limit() -> float | None:
    if not (setting := os.environ.get("REFEREE_LLM_TIMEOUT")):
        return None
    with suppress(ValueError):
        if 0 < float(setting) < math.inf:
            return float(setting)
    raise BadInput("REFEREE_LLM_TIMEOUT must be a number of seconds, such as 60.")
