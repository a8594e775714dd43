"""Who may work the laptop's microphone: the teller and the host, and only during the teller's turn."""

from starlette.exceptions import HTTPException

from referee.errors import BadInput
from referee.judge.hints import hints_from
from referee.storage.evening import Guest
from referee.table.views import StoryView
from referee.table.waiting import Turn
from referee.web.forms import NOT_OFFERED, Form
from referee.web.microphone import FAULTS
from referee.web.room import Room


def tap(room: Room, guest: Guest, form: Form) -> None:
    view, microphone = room.sitting.picture.views[None] if room.sitting else None, room.microphone
    if not (room.sitting and isinstance(view, StoryView)):
        raise BadInput(NOT_OFFERED)
    if not (guest.is_host or room.seat_of(guest) == view.story.turn):
        raise HTTPException(403, "Only the teller and the host can work the microphone.")
    match form.do.removeprefix("microphone-"):
        case "start" if isinstance(view.waiting, Turn):
            room.sitting.version_in(form.at)
            microphone.start(view.waiting.seat, room.story_turn, hints_from(view.story, view.frame))
        case "stop":
            microphone.stop()
        case "cancel":
            microphone.cancel()
        case "claim" if guest.is_host:
            microphone.claim(form.text("take"))
        case "confirm" if guest.is_host:
            microphone.confirm(form.text("take"))
        case "fail" if guest.is_host:
            microphone.fail(form.text("take"), FAULTS[form.choice("fault", list(FAULTS))])
        case _:
            raise BadInput(NOT_OFFERED)
