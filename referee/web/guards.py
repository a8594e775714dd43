"""What every request must pass, and the headers of every response."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from referee.web.allowance import Allowance
from referee.web.door import Door

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # Under "no-referrer" a page's own posts come from the origin "null".
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guards:
    """`names` are those under which the table may be reached, besides localhost and any address in figures."""

    def __init__(self, app: ASGIApp, door: Door, names: Collection[str]) -> None:
        self._app, self._door, self._names = app, door, {name.lower() for name in names}
        self._looks = Allowance(burst=200, per_second=50)
        self._acts = Allowance(burst=40, per_second=10)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        host, only_looks = request.headers.get("host", ""), request.method in ("GET", "HEAD")
        if not self._is_own(host):
            return PlainTextResponse("The table does not go by that name. Scan its code, or host with --address.", 421)
        if not only_looks and request.headers.get("origin", "").partition("://")[2] != host:
            return PlainTextResponse("That did not come from the table's own page. Reload it, and try again.", 403)
        guest = self._door.guest(request)
        if not (self._looks if only_looks else self._acts).spend(guest.digest if guest else caller(request)):
            return PlainTextResponse("That is too much at once. Wait a few seconds.", 429, {"Retry-After": "3"})
        return None

    def _is_own(self, host: str) -> bool:
        """A foreign site could point a name of its own at the laptop, but not an address or localhost."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or f".{name}".endswith(".localhost") or bool(ip_address(name))
        except ValueError:
            return False


def caller(request: Request) -> str:
    return request.client.host if request.client else ""
