"""What only the host may do: choose the game, and decide who sits at it."""

from datetime import datetime

from referee.errors import BadInput, OutOfDate
from referee.games.rulebooks import RULEBOOKS, Rulebook, StoryRulebook
from referee.games.seats import LEVELS, Seat
from referee.games.storytime import read_time
from referee.players.ai_seats import seat_players
from referee.storage.evening import Guest
from referee.table.nebula import NebulaTable
from referee.table.plans import NebulaPlan, Plan, StoryPlan
from referee.table.waiting import Over
from referee.text import phrase
from referee.web.door import new_code
from referee.web.forms import NOT_OFFERED, Form
from referee.web.room import Room
from referee.web.sitting import Sitting

USUAL_SPACE = "In the kitchen"
MOST_AI_PLAYERS = 5
_SIZES = {"classic": 3, "four": 4, "five": 5, "cooperative": 3, "book": 3}


async def tap(room: Room, form: Form) -> None:
    evening = room.evening
    match form.do.removeprefix("host-"):
        case "grant":
            room.door.grant(_claimant(room, form))
        case "refuse":
            _claimant(room, form).claims = None
        case "remove":
            room.door.remove(_named(room, form))
        case "share":
            _named(room, form).is_host = True
        case "new-code":
            evening.code = new_code()
        case wanted if room.sitting:
            await _in_a_game(room, room.sitting, wanted, form)
        case wanted:
            _in_the_lobby(room, wanted, form)
    room.save()


def _in_the_lobby(room: Room, wanted: str, form: Form) -> None:
    ai_players = room.evening.ai_players
    match wanted:
        case "add-ai" if form.number("seated") == len(ai_players) < MOST_AI_PLAYERS:
            taken = [*room.names, *(seat.name for seat in ai_players)]
            ai_players += seat_players(taken, [form.choice("level", LEVELS)])[len(taken) :]
        case "remove-ai":
            ai_players[:] = [seat for seat in ai_players if seat.name != form.text("name")]
        case "begin":
            room.begin(_plan(room, RULEBOOKS[form.choice("game", list(RULEBOOKS))], form))
        case "resume" if offered := [game.path for game in room.unfinished if game.path.name == form.text("file")]:
            room.resume(offered[0])
        case _:
            raise BadInput(NOT_OFFERED)


async def _in_a_game(room: Room, sitting: Sitting, wanted: str, form: Form) -> None:
    sitting.version_in(form.at)
    table = sitting.table
    match wanted:
        case "go-on-without":
            await sitting.do(lambda: sitting.report(table.go_on_without(form.text("name"))))
        case "hand-to-ai":
            await sitting.do(lambda: sitting.report(table.go_on_without(form.text("name"), "ai")))
        case "give-back":
            await sitting.do(lambda: sitting.report(table.give_back(form.text("name"))))
        case "lobby":
            await room.put_away()
        case "rematch" if isinstance(table, NebulaTable) and sitting.picture.views[None].waiting == Over():
            await room.put_away()
            if not room.sitting:
                room.begin(table.rematch())
        case _:
            raise OutOfDate("A game is on already.")


def _plan(room: Room, rulebook: Rulebook, form: Form) -> Plan:
    people = [Seat(name) for name in room.names if name in form.every("plays")]
    seats = (*people, *room.evening.ai_players)
    fewest, most = rulebook.fewest_players, rulebook.most_players
    if not people:
        raise BadInput("Nobody is playing yet. Have someone join, or play on this screen.")
    if not fewest <= len(seats) <= most:
        way_out = "Wait for a friend, or add an AI player." if len(seats) < fewest else "Untick or remove someone."
        raise BadInput(f"{rulebook.title} is for {fewest} to {most} players, not {len(seats)}. {way_out}")
    if isinstance(rulebook, StoryRulebook):
        given = {need: form.text(need) for need in rulebook.needs}
        if lacking := [need for need, text in given.items() if not text]:
            raise BadInput(f"{rulebook.title} needs a {' and a '.join(lacking)}. Type your own, or pick an idea.")
        moment = read_time(phrase(given["moment"], "title"), datetime.now()) if "moment" in given else None
        place = phrase(given["place"], "place") if "place" in given else None
        return StoryPlan(
            rulebook, seats, moment, place, phrase(given["thread"], "thread") if "thread" in given else None
        )
    variant = form.choice("variant", list(_SIZES))
    if variant == "book" and not room.book:
        raise BadInput("Choose the book first: a text, PDF or EPUB file.")
    space, book = phrase(form.text("space") or USUAL_SPACE, "Space"), room.book if variant == "book" else None
    return NebulaPlan(seats, space, size=_SIZES[variant], cooperative=variant == "cooperative", book=book)


def _named(room: Room, form: Form) -> Guest:
    if not (guest := room.door.called(form.text("name"))):
        raise BadInput("They have left already.")
    return guest


def _claimant(room: Room, form: Form) -> Guest:
    """The form names the claim too, so that it cannot be changed under the host's thumb."""
    for guest in room.evening.guests:
        if guest.claims and (claim_number(guest), guest.claims) == (form.text("claim"), form.text("name")):
            return guest
    raise BadInput("That request has been withdrawn.")


def claim_number(guest: Guest) -> str:
    """Shown on both screens, so that the host can tell whose request it is."""
    return guest.digest[:5].upper()
