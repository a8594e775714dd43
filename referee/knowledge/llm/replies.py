"""Reading what a model wrote."""

import re
from typing import TypeVar

import msgspec

from referee.knowledge.llm.faults import LlmFault
from referee.text import harmless

T = TypeVar("T")

_THOUGHTS = re.compile(r"<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", re.S | re.I)
# Some chat templates open the tag themselves, so that only its end is in the reply.
_UNOPENED_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.S | re.I)


def spoken(content: str) -> str:
    """The reply without the model's thoughts, which can hold its secret."""
    return harmless(_UNOPENED_THOUGHTS.sub("", _THOUGHTS.sub("", content))).lstrip()


def check_ending(content: str, finish_reason: str | None, refusal: str | None) -> None:
    if refusal or finish_reason == "content_filter":
        raise LlmFault("the model refused to answer")
    if finish_reason == "length":
        raise LlmFault("the model's answer was cut off")
    if not spoken(content).strip():
        raise LlmFault("the model's answer was empty")


def read_json(content: str, shape: type[T]) -> T:
    """The object in a reply, which may be wrapped in a fence or in a sentence."""
    text = spoken(content)
    try:
        return msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=shape)
    except msgspec.DecodeError as error:
        raise LlmFault("the model's answer is not JSON of the right shape") from error
