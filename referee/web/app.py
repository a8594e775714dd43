"""The addresses that a browser asks for."""

import re
from collections.abc import Collection
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from referee import paths
from referee.errors import RefereeError
from referee.export.star_chart import star_chart
from referee.export.story_pages import story_html, story_markdown
from referee.storage.evening import Guest
from referee.table.books import MOST_BOOK_MEGABYTES
from referee.web import pages, taps
from referee.web.forms import Form
from referee.web.guards import Guards, caller
from referee.web.room import Room

_POLL_SECONDS = 20
_COOKIE_SECONDS = 7 * 24 * 3600
_MOST_BYTES = 400_000  # The longest scene, in any script.
_MOST_BYTES_OF_SOUND = 25 * 2**20
_MOST_BYTES_OF_A_BOOK = MOST_BOOK_MEGABYTES * 2**20


def make_app(room: Room, names: Collection[str]) -> Starlette:
    routes = [
        Route("/", _page),
        Route("/screen", _page),
        Route("/view", _view),
        Route("/enter", _enter, methods=["POST"], max_body_size=1000),
        Route("/do", _do, methods=["POST"], max_body_size=_MOST_BYTES),
        Route("/book", _book, methods=["POST"], max_body_size=_MOST_BYTES_OF_A_BOOK),
        Route("/sound", _sound, methods=["POST"], max_body_size=_MOST_BYTES_OF_SOUND),
        Route("/code.svg", _code),
        Route("/keepsake.{form}", _keepsake),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    handlers = {ClientDisconnect: lambda request, error: Response(status_code=400)}
    app = Starlette(routes=routes, middleware=[Middleware(Guards, room.door, names)], exception_handlers=handlers)
    app.state.room = room
    return app


async def _page(request: Request) -> Response:
    room = _room(request)
    page: pages.Page = "screen" if request.url.path == "/screen" else "seat"
    return HTMLResponse(pages.whole_page(room, room.door.guest(request), page))


async def _view(request: Request) -> Response:
    """A long poll: it is answered once the table is past the version that the page has."""
    room = _room(request)
    if guest := room.door.guest(request):
        room.has_had_a_phone |= not guest.is_host
        await room.wait_for_change(request.query_params.get("since", ""), _POLL_SECONDS)
    return _shown(request)


async def _enter(request: Request) -> Response:
    room, form = _room(request), Form(await request.body())
    cookie = room.door.enter(form.text("code"), room.door.guest(request), caller(request))
    room.save()
    response = JSONResponse({})
    if cookie:  # With `secure`, a phone would never send it back.
        response.set_cookie(room.door.cookie, cookie, _COOKIE_SECONDS, httponly=True)
    return response


async def _do(request: Request) -> Response:
    """What the game refuses is an ordinary answer, with a `refusal` for the page to show."""
    _guest(request)
    form = Form(await request.body())
    try:
        return _shown(request, note=await taps.tap(_room(request), _guest(request), form))
    except RefereeError as error:
        return _shown(request, refusal=taps.without_commands(error))


async def _book(request: Request) -> Response:
    """Keep a book for cooperative Nebula. It stays, since a rematch draws from it again."""
    if not _guest(request).is_host:
        raise HTTPException(403, "Only the host can do that.")
    room, name = _room(request), re.sub(r"[^\w.]+", "-", request.query_params.get("name", ""))[-60:].strip(".-")
    path, content = paths.home() / "books" / (name or "book"), await request.body()
    try:
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        return _shown(request, refusal=f"The book cannot be kept: {error.strerror}. Free some space, and try again.")
    room.book = path
    room.redraw()
    return _shown(request)


async def _sound(request: Request) -> Response:
    if not _guest(request).is_host:
        raise HTTPException(403, "Only the host's own screen records.")
    try:
        await _room(request).microphone.write_down(request.query_params.get("take", ""), await request.body())
    except RefereeError as error:
        return _shown(request, refusal=str(error))
    return _shown(request)


async def _code(request: Request) -> Response:
    _guest(request)
    drawing = segno.make_qr(_room(request).join_address).svg_inline(scale=8, light="#fff", dark="#0b1030")
    return Response(drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml")


async def _keepsake(request: Request) -> Response:
    _guest(request)
    sitting, form = _room(request).sitting, request.path_params["form"]
    if sitting and (boards := sitting.picture.boards) and form == "svg":
        return Response(star_chart(boards), media_type="image/svg+xml")
    if sitting and (stories := sitting.picture.stories) and form in ("html", "md"):
        text = story_html(stories) if form == "html" else story_markdown(stories)
        return PlainTextResponse(text, headers={"Content-Disposition": f'attachment; filename="story.{form}"'})
    if form == "svg":  # A screen may ask for the chart just as the game is put away.
        return Response('<svg xmlns="http://www.w3.org/2000/svg"/>', media_type="image/svg+xml")
    raise HTTPException(404, "That story has been put away. On the laptop, `referee export` writes it out.")


def _shown(request: Request, **said: str | None) -> Response:
    room = _room(request)
    page: pages.Page = "screen" if request.query_params.get("page") == "screen" else "seat"
    guest = room.door.guest(request)
    return JSONResponse({"version": room.version if guest else "", "html": pages.contents(room, guest, page), **said})


def _room(request: Request) -> Room:
    room: Room = request.app.state.room
    return room


def _guest(request: Request) -> Guest:
    if not (guest := _room(request).door.guest(request)):
        raise HTTPException(403, "You have not joined this table. Scan its code.")
    return guest
