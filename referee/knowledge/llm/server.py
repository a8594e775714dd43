"""Which server is spoken to, and which key it may see."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from referee.errors import BadInput

if TYPE_CHECKING:
    from openai import AsyncOpenAI

OPENAI_URL = "https://api.openai.com/v1"
_EXAMPLE = "such as http://localhost:11434/v1"


def check_url(typed: str) -> str:
    """The address, tidied. It is not quoted when refused, since it may hold a key."""
    url = typed.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise BadInput(f"The LLM's address must be a whole URL, {_EXAMPLE}.")
    if "@" in parts.netloc or parts.query:
        raise BadInput(f"Give the LLM's address alone, {_EXAMPLE}, and its key in REFEREE_LLM_KEY.")
    return url if parts.path else f"{url}/v1"


@dataclass(frozen=True)
class Server:
    url: str

    @property
    def is_openai(self) -> bool:
        parts = urlsplit(self.url)
        return (parts.scheme, parts.netloc.lower()) == ("https", urlsplit(OPENAI_URL).netloc)

    def key(self) -> str | None:
        """The one place where a key is read."""
        openai_key = os.environ.get("OPENAI_API_KEY") if self.is_openai else None
        return (os.environ.get("REFEREE_LLM_KEY") or openai_key or "").strip() or None

    def connect(self, seconds: float) -> "AsyncOpenAI":
        """A client that retries nothing, and follows no redirect that could take our words elsewhere."""
        from openai import AsyncOpenAI, DefaultAsyncHttpxClient, omit

        is_local = urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")
        # The library adds these from the environment whatever the address is, but they are meant for OpenAI.
        custom = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
        withheld = [] if self.is_openai else ["OpenAI-Organization", "OpenAI-Project", *filter(None, custom)]
        key = self.key() or "none"  # The library insists on one, even for a local server.
        return AsyncOpenAI(
            base_url=self.url,
            api_key=key,
            timeout=seconds,
            max_retries=0,
            default_headers=dict.fromkeys(withheld, omit) | {"Authorization": f"Bearer {key}"},  # type: ignore[arg-type]
            http_client=DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not is_local),
        )
