"""Asking a model. A fault is told in one line and gives None, so that the game goes on offline."""

import asyncio
import hashlib
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from referee.errors import BadInput
from referee.knowledge.llm.dialect import Dialect
from referee.knowledge.llm.faults import NOT_A_CHAT, LlmFault, explain
from referee.knowledge.llm.prompts import Messages
from referee.knowledge.llm.replies import check_ending, read_json, spoken
from referee.knowledge.llm.server import Server

if TYPE_CHECKING:
    from openai import AsyncOpenAI

log = logging.getLogger(__name__)

T = TypeVar("T")

_USUAL_SECONDS = 30
_FAULTS_BEFORE_REST = 3
_REST_SECONDS = 300


class Llm:
    """A model on a server. `answers` is a folder in which replies are kept, so that no question is paid for twice."""

    def __init__(self, model: str, server: Server, answers: Path | None = None) -> None:
        self.model = model
        self.server = server
        self.seconds = _time_limit()
        self.tokens_in = self.tokens_out = 0
        self._answers = answers
        self._dialect = Dialect()
        self._faults = 0
        self._rests_until = 0.0

    def ask(self, messages: Messages, shape: type[T], temperature: float = 0) -> T | None:
        """A reply of this shape. Only replies at temperature 0 are kept."""
        question = msgspec.json.encode([self.server.url, self.model, messages])
        kept = self._answers / hashlib.sha256(question).hexdigest() if self._answers and not temperature else None
        if kept:
            with suppress(OSError, ValueError, msgspec.DecodeError):  # A damaged answer is simply asked for again.
                return msgspec.json.decode(kept.read_bytes(), type=shape)
        reply = self._or_none(lambda: self.insist(messages, shape, temperature))
        if kept and reply is not None:
            with suppress(OSError):
                kept.parent.mkdir(0o700, parents=True, exist_ok=True)
                kept.write_bytes(msgspec.json.encode(reply))
        return reply

    def insist(self, messages: Messages, shape: type[T], temperature: float = 0) -> T:
        """Like `ask`, but always asks the server, and raises LlmFault."""
        return read_json(self._run(lambda client: self._reply(client, messages, shape, temperature)), shape)

    def stream(self, messages: Messages, hear: Callable[[str], bool]) -> str | None:
        """Prose. `hear` gets all the text so far as it grows, and returns False when it has heard enough."""
        return self._or_none(lambda: self._run(lambda client: self._prose(client, messages, hear)))

    def models(self) -> list[str]:
        """What the server offers. Raises LlmFault."""

        async def listed(client: "AsyncOpenAI") -> list[str]:
            return sorted(str(model.id) for model in (await client.models.list()).data)

        return self._run(listed)

    def _or_none(self, call: Callable[[], T]) -> T | None:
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

    def _run(self, call: Callable[["AsyncOpenAI"], Awaitable[T]]) -> T:
        """The limit is on the whole call, so that a server cannot hold the table by sending a byte at a time."""

        async def limited() -> T:
            async with self.server.connect(self.seconds) as client, asyncio.timeout(self.seconds):
                return await call(client)

        try:
            return asyncio.run(limited())
        except Exception as error:  # The library does not check a 200, so a bad one can surface as any error.
            raise explain(error, self.model, self.seconds) from error

    async def _request(self, client: "AsyncOpenAI", messages: Any, shape: type | None, temperature: float) -> Any:
        import openai

        while True:
            options = self._dialect.options(temperature, shape)
            try:
                return await client.chat.completions.create(model=self.model, messages=messages, **options)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if not self._dialect.give_way(str(error.body).lower(), options):
                    raise

    async def _reply(self, client: "AsyncOpenAI", messages: Messages, shape: type, temperature: float) -> str:
        reply = await self._request(client, messages, shape, temperature)
        self._count(reply.usage)
        if not reply.choices:
            raise LlmFault("the server's reply has no choices")
        message, finish_reason = reply.choices[0].message, reply.choices[0].finish_reason
        if finish_reason == "length" and _has_thoughts(message) and not self._dialect.thinks_too_long:
            self._dialect.thinks_too_long = True
            return await self._reply(client, messages, shape, temperature)
        check_ending(message.content or "", finish_reason, message.refusal)
        return str(message.content)

    async def _prose(self, client: "AsyncOpenAI", messages: Messages, hear: Callable[[str], bool]) -> str:
        content, finish_reason, refusal, heard_any = "", None, None, False
        async with await self._request(client, messages, None, 0.8) as chunks:
            async for chunk in chunks:
                heard_any = True
                self._count(chunk.usage)
                for choice in chunk.choices or ():
                    content += choice.delta.content or ""
                    finish_reason, refusal = choice.finish_reason or finish_reason, choice.delta.refusal or refusal
                if not hear(spoken(content)):
                    return spoken(content)
        if not heard_any:
            raise LlmFault(NOT_A_CHAT)
        self._dialect.thinks_too_long |= finish_reason == "length" and not spoken(content)
        check_ending(content, finish_reason or ("length" if content else None), refusal)
        return spoken(content)

    def _count(self, usage: Any) -> None:
        if usage:
            self.tokens_in += usage.prompt_tokens or 0
            self.tokens_out += usage.completion_tokens or 0


def _has_thoughts(message: Any) -> bool:
    apart = getattr(message, "reasoning", None) or getattr(message, "reasoning_content", None)
    return bool(apart) or "<think" in (message.content or "")


def _time_limit() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("REFEREE_LLM_TIMEOUT") or _USUAL_SECONDS)) < math.inf:
            return seconds
    raise BadInput("REFEREE_LLM_TIMEOUT must be a number of seconds, such as 60.")
