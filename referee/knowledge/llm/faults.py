"""What can go wrong with a server, in plain words. A server's own message is never shown: it may echo the key."""

from referee.errors import Unavailable


class LlmFault(Unavailable):
    """A call to the LLM that failed.

    `lasting` is true of a fault that the next call would only meet again, or that wastes much time.
    """

    def __init__(self, cause: str, lasting: bool = False) -> None:
        super().__init__(cause)
        self.lasting = lasting


NOT_A_CHAT = "the server's answer is not a chat reply (a web page? check that the address ends in /v1)"


def explain(error: Exception, model: str, seconds: float) -> LlmFault:
    import openai

    if isinstance(error, LlmFault):
        return error
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return LlmFault(f"timed out, with no answer within {seconds:g} seconds", lasting=True)
    if isinstance(error, openai.APIConnectionError):
        return LlmFault("the connection was refused or lost (is the server running?)")
    if isinstance(error, UnicodeEncodeError):
        return LlmFault("the key has characters that cannot be sent (check REFEREE_LLM_KEY)", lasting=True)
    if not isinstance(error, openai.APIStatusError):
        return LlmFault(NOT_A_CHAT)
    status = error.status_code
    if status in (401, 403):
        return LlmFault(f"the server refused the key ({status}; set REFEREE_LLM_KEY)", lasting=True)
    if status == 404:
        return LlmFault(f'the server has no model "{model}" at this address (404; try `referee llm setup`)', True)
    if status == 429 and any(sign in f"{error.type} {error.code}" for sign in ("quota", "credit", "spend")):
        return LlmFault("the account's quota or credit is used up (429; see its billing)", lasting=True)
    if status == 429:
        return LlmFault("the rate limit is reached (429; it passes with time)")
    if status == 503:
        return LlmFault("the server is busy or still loading the model (503)")
    if "context" in str(error.body):
        return LlmFault(f"the request is too long for the model's context ({status})")
    return LlmFault(f"the server {'had an error' if status >= 500 else 'would not take the request'} ({status})")
