"""Listening for phones, from the first free port to a clean stop."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from types import FrameType

import uvicorn

from referee.errors import BadInput
from referee.storage.evening import evening_file, read_evening
from referee.storage.files import locked
from referee.table.table import Refereeing
from referee.web import pages
from referee.web.addresses import Adapter, adapters, likeliest_first
from referee.web.app import make_app
from referee.web.door import new_evening
from referee.web.room import Room

log = logging.getLogger(__name__)

_USUAL_PORT = 8642
_PORTS_TRIED = 20
_EVERYWHERE = "0.0.0.0"
_LOOPBACK = "127.0.0.1"
_SECONDS_FOR_A_PHONE = 60
_SECONDS_TO_STOP = 0.6  # Twice: for the requests under way, and for the table.


@dataclass(frozen=True)
class Hosting:
    """Where the table is. `screen` holds the host's key, and `others` are addresses that phones might reach instead."""

    join: str
    screen: str
    code: str
    port: int
    others: list[str]


@dataclass(frozen=True)
class Reach:
    """The address to listen on, and those by which the players and the host's own browser come."""

    bind: str
    players: str
    host: str
    others: list[Adapter]


def reach(bind: str | None, address: str | None, found: list[Adapter]) -> Reach:
    """With no network, and no address given, the table is for this computer alone."""
    if bind and bind != _EVERYWHERE:
        return Reach(bind, address or bind, bind, [])
    ranked = likeliest_first(found)
    if not (players := address or (ranked[0].address if ranked else None)):
        return Reach(bind or _LOOPBACK, "localhost", "localhost", [])
    return Reach(_EVERYWHERE, players, "localhost", [other for other in ranked if other.address != players])


def serve(
    refereeing: Refereeing, bind: str | None, address: str | None, port: int | None, announce: Callable[[Hosting], None]
) -> None:
    """Host until Ctrl-C, which is raised again once the game is put away."""
    with ExitStack() as held:
        try:
            held.enter_context(locked(evening_file(), wait=False))
        except TimeoutError:
            raise BadInput("A table is being hosted in another window. Use that one, or stop it first.") from None
        asyncio.run(_serve(refereeing, reach(bind, address, adapters()), port, announce))


class _Server(uvicorn.Server):
    """uvicorn would wait for every long poll, so they are answered as soon as it is told to stop."""

    def __init__(self, config: uvicorn.Config, room: Room) -> None:
        super().__init__(config)
        self._room, self._loop = room, asyncio.get_running_loop()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        self._room.is_closing = True
        self._loop.call_soon_threadsafe(self._room.redraw)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logging.getLogger("uvicorn.error").disabled = True  # A request that is cut short is no fault.
        with suppress(TimeoutError):
            await asyncio.wait_for(super().shutdown(sockets), _SECONDS_TO_STOP)
        if sitting := self._room.sitting:
            wait([sitting.close()], _SECONDS_TO_STOP)


async def _serve(refereeing: Refereeing, ways: Reach, port: int | None, announce: Callable[[Hosting], None]) -> None:
    evening = read_evening() or new_evening()
    listener = _listen(ways.bind, (evening.port or _USUAL_PORT) if port is None else port)
    evening.port = port = listener.getsockname()[1]
    room = Room(evening, refereeing, _url(ways.players, port))
    pages.warm()
    config = uvicorn.Config(
        make_app(room, [ways.players, ways.host]),
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_level="error",
        timeout_keep_alive=30,
    )
    others = [f"{_url(other.address, port)} ({other.name})" for other in ways.others]
    announce(
        Hosting(room.join_address, f"{_url(ways.host, port)}/screen#{evening.host_key}", evening.code, port, others)
    )
    asyncio.get_running_loop().call_later(_SECONDS_FOR_A_PHONE, warn_if_cut_off, room)
    await _Server(config, room).serve([listener])


def warn_if_cut_off(room: Room) -> None:
    if not room.has_had_a_phone and not room.sitting:
        room.seems_cut_off = True
        room.redraw()
        log.warning("No phone has called yet. If one has tried:\n%s", "\n".join(f"- {why}" for why in pages.CUT_OFF))


def _listen(address: str, wanted: int) -> socket.socket:
    """On the port that is wanted, or else the next free one."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for port in (*range(wanted, min(wanted + _PORTS_TRIED, 2**16)), 0):
        try:
            listener = socket.create_server((address, port), family=family)
        except OSError as error:
            if error.errno in (errno.EADDRINUSE, errno.EACCES) and port:
                continue
            cause = (error.strerror or str(error)).partition(" (while")[0]
            raise BadInput(f"Cannot listen on {address}: {cause}. Give --bind an address of this computer.") from None
        if wanted and port != wanted:
            log.warning("Port %d cannot be had, so the table is on port %d.", wanted, listener.getsockname()[1])
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise AssertionError("Port 0 either listens or raises.")


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
