"""What can go wrong with a server, in plain words. A server's own message is never shown: it may echo the key."""

from typing import TYPE_CHECKING

from referee.errors import Unavailable

if TYPE_CHECKING:
    from openai import APIError


class LlmFault(Unavailable):
    """A call to the LLM that failed.

    `lasting` is true of a fault that the next call would only meet again, or that wastes much time.
    """

    def __init__(self, cause: str, lasting: bool = False) -> None:
        super().__init__(cause)
        self.lasting = lasting


BROKE_OFF = "the server broke off in the middle of its answer"
NOT_A_CHAT = "the server's answer is not a chat reply (a web page? check that the address ends in /v1)"


def explain(error: Exception, model: str, seconds: float) -> LlmFault:
    import openai

    if isinstance(error, LlmFault):
        return error
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return LlmFault(f"timed out after {seconds:g} seconds (set REFEREE_LLM_TIMEOUT to allow more)", lasting=True)
    if isinstance(error, openai.APIConnectionError):
        return LlmFault("the connection was refused or lost (is the server running?)")
    if isinstance(error, UnicodeEncodeError):
        return LlmFault("the key has characters that cannot be sent (check REFEREE_LLM_KEY)", lasting=True)
    if isinstance(error, openai.APIStatusError):
        return _by_status(error.status_code, error, model)
    if type(error) is openai.APIError:  # It came after a 200, in the middle of a stream.
        fault = _by_status(int(code) if (code := str(error.code)).isdecimal() else None, error, model)
        return LlmFault(f"the answer broke off in mid-stream: {fault}", fault.lasting)
    if type(error).__name__ in ("RemoteProtocolError", "ReadError"):  # Which HTTP library raises these varies.
        return LlmFault(BROKE_OFF)
    return LlmFault(NOT_A_CHAT)


def _by_status(status: int | None, error: "APIError", model: str) -> LlmFault:
    number = f"{status}; " if status else ""
    if status in (401, 403):
        return LlmFault(f"the server refused the key ({status}; set REFEREE_LLM_KEY)", lasting=True)
    if status == 404 and not model:
        return LlmFault("there is no list at this address (404)")
    if status == 404:
        return LlmFault(f'the server has no model "{model}" at this address (404; try `referee llm setup`)', True)
    signs = f"{error.type} {error.code}"
    if status == 402 or any(sign in signs for sign in ("quota", "credit", "spend")):
        return LlmFault(f"the account's quota or credit is used up ({number}see its billing)", lasting=True)
    if status == 429 or "rate_limit" in signs:
        return LlmFault(f"the rate limit is reached ({number}it passes with time)")
    if status == 503 or "overloaded" in signs:
        return LlmFault(f"the server is busy or still loading the model ({number}try again soon)")
    if "context" in str(error.body):
        return LlmFault(f"the request is too long for the model's context ({number}raise that on the server)")
    if not status:
        return LlmFault("the server had an error")
    return LlmFault(f"the server {'had an error' if status >= 500 else 'would not take the request'} ({status})")
