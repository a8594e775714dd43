"""Drawing a screen. A template is given the view of its own seat, and never another's."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from referee.export.captions import caption, say_time
from referee.export.nebula_wording import outcome
from referee.export.story_wording import task
from referee.games.nebula.moves import Operation, words_made, words_used
from referee.games.rulebooks import RULEBOOKS
from referee.games.seats import LEVELS, humans
from referee.games.story.frames import frame
from referee.games.story.rules import listeners, tokens_left
from referee.judge.precedents import say_question
from referee.judge.scenes import Flag
from referee.knowledge.sound import MOST_MINUTES
from referee.knowledge.spaces import built_in_spaces
from referee.players.narrator import ideas
from referee.storage.evening import Guest
from referee.table.views import NebulaView
from referee.table.waiting import awaited_seats, purpose
from referee.text import MOST_CHARACTERS, counted, harmless, joined, minutes
from referee.web.host_taps import MOST_AI_PLAYERS, USUAL_SPACE, claim_number
from referee.web.news import say_move
from referee.web.room import Room
from referee.web.story_taps import scenes_told_by
from referee.web.taps import nebula_in_play

Page = Literal["seat", "screen"]

CUT_OFF = (
    "The phones must be on the same Wi-Fi as this computer, with mobile data or a VPN not in the way.",
    "Guest, hotel and office networks often keep devices apart. A phone's hotspot, with the laptop on it, does not.",
    "This computer's firewall may have asked about Python, and must let it accept connections.",
    "A VPN on this computer, or WSL, can hide it. The terminal lists its other addresses.",
)
_IDEAS = 8
_HELPERS: tuple[Callable[..., object], ...] = (
    *(caption, say_time, outcome, task, say_move, say_question, purpose, counted, joined, minutes),
    *(frame, listeners, tokens_left, humans, words_made, words_used, claim_number, scenes_told_by),
)


def whole_page(room: Room, guest: Guest | None, page: Page) -> str:
    return _templates().get_template("page.html").render(_facts(room, guest, page))


def contents(room: Room, guest: Guest | None, page: Page) -> str:
    """What a page puts in place of its last contents."""
    return _templates().get_template("contents.html").render(_facts(room, guest, page))


def warm() -> None:
    for name in _templates().list_templates():
        _templates().get_template(name)


def marked(text: str, flags: Sequence[Flag]) -> list[tuple[str, bool]]:
    """A scene in passages, each with whether a flag quotes it."""
    spans = [(start, start + len(flag.quote)) for flag in flags if flag.quote and (start := text.find(flag.quote)) >= 0]
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span)})
    return [(text[start:end], any(first <= start < last for first, last in spans)) for start, end in pairwise(cuts)]


def _facts(room: Room, guest: Guest | None, page: Page) -> dict[str, Any]:
    facts: dict[str, Any] = {"page": page, "guest": guest, "view": None, "me": None}
    if not guest:
        return facts
    evening, sitting = room.evening, room.sitting
    facts |= {
        "version": room.version,
        "address": room.address,
        "code": evening.code,
        "game_id": f"{evening.id}-{evening.games}",
        "names": room.names,
        "joined_names": [one.name for one in evening.guests if one.name],
        "hosts": [one.name for one in evening.guests if one.is_host],
        "claimants": [one for one in evening.guests if one.claims and guest.is_host],
        "ai_players": evening.ai_players,
        "has_seat": room.seat_of(guest) is not None,
        "asked": room.questions.latest.get(guest) if page == "seat" else None,
        "sets_precedents": not nebula_in_play(room),
        "polls": room.refereeing.polls,
        "has_llm": bool(room.refereeing.referee.llm),
        "seems_cut_off": room.seems_cut_off and not room.has_had_a_phone,
    }
    if guest.is_host:
        facts |= {"unfinished": room.unfinished}
        facts |= {"book": room.book.name if room.book else None, "ideas": _ideas(facts["game_id"])}
    if sitting:
        picture, me = sitting.picture, room.seat_of(guest) if page == "seat" else None
        view = picture.views[me]
        facts |= {"view": view, "me": me, "news": picture.news, "routes": sitting.routes}
        facts |= {"at": f"{sitting.id}.{view.version}", "rulebook": sitting.table.rulebook}
        facts |= {"waiting": view.waiting, "awaited": awaited_seats(view.waiting), "moves": len(picture.boards)}
        facts |= {"space": evening.dealing.space if evening.dealing else None}
        take, whisper = room.microphone.take, room.microphone.whisper
        facts |= {"take": take, "speech_megabytes": take and not whisper.is_ready() and whisper.model.megabytes}
        if isinstance(view, NebulaView) and view.seconds_left is not None:
            facts["seconds_left"] = view.deadline - time.monotonic() if view.deadline else view.seconds_left
    return facts


def _ideas(seed: str) -> dict[str, list[str]]:
    rng = Random(seed)
    return {
        "moment": ["right now", *ideas("moment", rng, _IDEAS)],
        "place": ideas("place", rng, _IDEAS),
        "thread": ideas("thread", rng, _IDEAS),
        "space": [space.name for space in built_in_spaces()],
    }


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    templates.globals |= {helper.__name__: helper for helper in _HELPERS}
    templates.globals |= {"RULEBOOKS": RULEBOOKS, "LEVELS": LEVELS, "CUT_OFF": CUT_OFF, "MOST": MOST_CHARACTERS}
    templates.globals |= {"USUAL_SPACE": USUAL_SPACE, "MOST_MINUTES": MOST_MINUTES, "marked": marked}
    templates.globals["MOST_AI_PLAYERS"] = MOST_AI_PLAYERS
    templates.filters["kind"] = lambda value: type(value).__name__
    templates.tests["operation"] = lambda move: isinstance(move, Operation)
    return templates
