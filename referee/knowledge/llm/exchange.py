"""One exchange with a server: a request that is sent again until the server takes it, and its reply."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from referee.knowledge.llm.dialect import Dialect, Wanted
from referee.knowledge.llm.faults import BROKE_OFF, NOT_A_CHAT, LlmFault
from referee.knowledge.llm.prompts import Messages
from referee.knowledge.llm.replies import Reply

if TYPE_CHECKING:
    from openai import AsyncOpenAI


class Exchange:
    """`hear` is given a streamed reply as it grows, and returns False when it has heard enough."""

    def __init__(
        self,
        model: str,
        messages: Messages,
        wanted: Wanted,
        temperature: float,
        hear: Callable[[Reply], bool],
    ) -> None:
        self.tokens_in = self.tokens_out = 0
        self._request: dict[str, Any] = {"model": model, "messages": messages}
        self._wanted: Wanted = wanted
        self._temperature = temperature
        self._hear = hear

    async def hold(self, client: "AsyncOpenAI", dialect: Dialect) -> Reply:
        """The dialect learns what the server refuses."""
        import openai

        while True:
            options = dialect.options(self._temperature, self._wanted)
            try:
                answer = await client.chat.completions.create(**self._request, **options)
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if not dialect.give_way(str(error.body).lower(), options):
                    raise
            else:
                return await self._streamed(answer) if options.get("stream") else self._whole(answer)

    def _whole(self, answer: Any) -> Reply:
        self._count(answer.usage)
        if not answer.choices:
            raise LlmFault("the server's reply has no choices")
        choice = answer.choices[0]
        chances = []
        with suppress(AttributeError, TypeError):  # They are missing or malformed, and the answer will do alone.
            chances = [_chances(place.top_logprobs or [place]) for place in choice.logprobs.content]
        message = choice.message
        return Reply(message.content or "", choice.finish_reason, message.refusal, _has_thoughts(message), chances)

    async def _streamed(self, chunks: Any) -> Reply:
        reply, heard_any = Reply(), False
        async with chunks:
            async for chunk in chunks:
                heard_any = True
                self._count(chunk.usage)
                for choice in chunk.choices or ():
                    reply.content += choice.delta.content or ""
                    reply.finish_reason = choice.finish_reason or reply.finish_reason
                    reply.refusal = choice.delta.refusal or reply.refusal
                    reply.has_thoughts_apart |= _has_thoughts(choice.delta)
                if not self._hear(reply):
                    return Reply(reply.content, "stop")
        if not heard_any:
            raise LlmFault(NOT_A_CHAT)
        if reply.finish_reason == "error" or (reply.content and not reply.finish_reason):
            raise LlmFault(BROKE_OFF)
        return reply

    def _count(self, usage: Any) -> None:
        if usage:
            self.tokens_in += usage.prompt_tokens or 0
            self.tokens_out += usage.completion_tokens or 0


def _chances(tokens: Any) -> list[tuple[str, float]]:
    """Some servers write the logarithm of 0 as null."""
    return [
        (str(one.token), one.logprob) for one in tokens if isinstance(one.logprob, int | float) and one.logprob <= 0
    ]


def _has_thoughts(message: Any) -> bool:
    return bool(getattr(message, "reasoning", None) or getattr(message, "reasoning_content", None))
