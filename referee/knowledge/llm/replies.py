"""Reading what a model wrote."""

import math
import re
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from referee.knowledge.llm.faults import LlmFault
from referee.text import harmless

T = TypeVar("T")

_THOUGHTS = re.compile(r"<think(?:ing)?>.*?(?:</think(?:ing)?>|\Z)", re.S | re.I)
# Some chat templates open the tag themselves, so that only its end is in the reply.
_UNOPENED_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.S | re.I)
_TALK_OF_THE_TASK = re.compile(
    r"\A.{0,80}\bthe user(?:'s)? (?:wants|asks|asked|is asking|has|said|request)", re.I | re.S
)
_ANSWER = re.compile(r"\A\W*(?:(?:the )?answer(?: is)?\W*)?(yes|no)\b", re.I)
_PLAIN_YES = 0.9  # What a bare Yes counts for, where the server gives no probabilities.


@dataclass
class Reply:
    """A reply, whole or so far. `chances` has the likeliest tokens at each place, with their log-probabilities."""

    content: str = ""
    finish_reason: str | None = None
    refusal: str | None = None
    has_thoughts_apart: bool = False
    chances: list[list[tuple[str, float]]] = field(default_factory=list)

    @property
    def spoken(self) -> str:
        """Without the model's thoughts, which can hold its secret. With no opening tag, they are known by their end."""
        text = harmless(_UNOPENED_THOUGHTS.sub("", _THOUGHTS.sub("", self.content))).lstrip()
        return "" if _TALK_OF_THE_TASK.match(text) else text

    @property
    def has_ended_thinking(self) -> bool:
        return bool(_UNOPENED_THOUGHTS.match(self.content))

    @property
    def has_thoughts(self) -> bool:
        return self.has_thoughts_apart or self.spoken != harmless(self.content).lstrip()

    @property
    def is_cut_off(self) -> bool:
        return self.finish_reason == "length"

    @property
    def says_yes(self) -> bool | None:
        answer = _ANSWER.match(self.spoken)
        return answer[1].lower() == "yes" if answer else None

    def text(self) -> str:
        """What it said. Raises LlmFault unless that is a whole answer."""
        if self.refusal or self.finish_reason == "content_filter":
            raise LlmFault("the model refused to answer")
        if self.is_cut_off:
            raise LlmFault("the model's answer was cut off")
        if not self.spoken.strip():
            raise LlmFault("the model's answer was empty")
        return self.spoken

    def as_json(self, shape: type[T]) -> T:
        """Its object, which may be wrapped in a fence or in a sentence. Raises LlmFault."""
        text = self.text()
        try:
            return msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1], type=shape)
        except msgspec.DecodeError as error:
            raise LlmFault("the model's answer is not JSON of the right shape") from error

    def chance_of_yes(self) -> float:
        """Raises LlmFault. After thoughts, probabilities only show that the model has made up its mind."""
        self.text()
        if self.says_yes is None:
            raise LlmFault("the model's answer is neither Yes nor No")
        for tokens in [] if self.has_thoughts else self.chances:
            yes, no = (
                sum(math.exp(log) for token, log in tokens if token.strip(' *"').lower() == word)
                for word in ("yes", "no")
            )
            if yes + no > 0.5:
                return yes / (yes + no)
        return _PLAIN_YES if self.says_yes else 1 - _PLAIN_YES
