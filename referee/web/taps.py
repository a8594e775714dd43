"""Who may tap what, and the taps that all games share."""

import re

from starlette.exceptions import HTTPException

from referee.errors import BadInput, NotAllowed, RefereeError
from referee.storage.evening import Guest
from referee.table.actions import Action, Agree, CastVote, Undo
from referee.table.nebula import NebulaTable
from referee.table.views import NebulaView
from referee.table.waiting import Over
from referee.web import host_taps, microphone_taps, nebula_taps, story_taps
from referee.web.forms import NOT_OFFERED, Form
from referee.web.room import Room

_FOR_THE_KEYBOARD = re.compile(r"`|(?<!\S)(?:/|--)[a-z]+|with: unhalo|press Enter")


async def tap(room: Room, guest: Guest, form: Form) -> str | None:
    """Do what a guest asks, and return any note for them alone. Raises RefereeError, or HTTPException for trespass."""
    if form.do.startswith("host-"):
        if not guest.is_host:
            raise HTTPException(403, "Only the host can do that.")
        await host_taps.tap(room, form)
    elif form.do in ("join", "claim", "leave"):
        _take_a_name(room, guest, form)
        room.save()
    elif form.do.startswith("microphone-"):
        microphone_taps.tap(room, guest, form)
    elif form.do.startswith("ask"):
        try:
            await _ask(room, guest, form)
        finally:
            room.redraw()
    else:
        return await _play(room, guest, form)
    return None


def without_commands(error: RefereeError) -> str:
    """The message, less any sentence that tells what to type in a terminal."""
    first, *others = re.split(r"(?<=[.?]) ", str(error))
    return " ".join([first, *(sentence for sentence in others if not _FOR_THE_KEYBOARD.search(sentence))])


def nebula_in_play(room: Room) -> NebulaView | None:
    view = room.sitting.picture.views[None] if room.sitting else None
    return view if isinstance(view, NebulaView) and view.waiting != Over() else None


def _take_a_name(room: Room, guest: Guest, form: Form) -> None:
    if room.seat_of(guest) is not None:
        raise NotAllowed("You have a seat in this game, and keep your name until it ends.")
    if form.do == "join":
        room.door.join(guest, form.text("name"), room.seats or room.evening.ai_players)
    elif form.do == "claim":
        guest.claims = form.choice("name", room.names)
    else:
        guest.name = guest.claims = None


async def _ask(room: Room, guest: Guest, form: Form) -> None:
    view = nebula_in_play(room)
    if form.do == "ask":
        await room.questions.ask(guest, form.text("question"), view.board.space if view and view.board else None)
    elif form.do == "ask-withdraw":
        room.questions.withdraw(guest)
    elif view:
        raise NotAllowed("During a game, only a vote on a move sets a precedent.")
    else:
        room.questions.vote(guest, stands=form.do == "ask-yes")


async def _play(room: Room, guest: Guest, form: Form) -> str | None:
    """The seat comes from the cookie alone."""
    if not (sitting := room.sitting):
        raise BadInput(NOT_OFFERED)
    seat, table = room.seat_of(guest), sitting.table
    if form.do == "review" and isinstance(table, NebulaTable):
        sitting.routes = sitting.routes or await sitting.do(table.review)
        room.redraw()
        return None
    if seat is None:
        raise HTTPException(403, "You have no seat in this game.")
    shared: dict[str, Action] = {
        "yes": CastVote(True),
        "no": CastVote(False, form.text("blamed") or None),
        "agree": Agree(),
        "decline": Agree(False),
        "undo": Undo(),
    }
    if form.do in shared:
        await sitting.do(lambda: sitting.act(seat, shared[form.do], sitting.version_in(form.at)))
        return None
    if isinstance(table, NebulaTable):
        return await sitting.do(lambda: nebula_taps.tap(sitting, table, room.refereeing.referee, seat, form))
    return await sitting.do(lambda: story_taps.tap(sitting, table, seat, form))
