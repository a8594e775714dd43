"""Who is let in, and under which name."""

import hashlib
import secrets
import unicodedata
from collections.abc import Sequence

import regex
from starlette.exceptions import HTTPException
from starlette.requests import Request

from referee.errors import BadInput
from referee.games.nebula.typed_words import TWO_ALPHABETS
from referee.games.seats import Seat
from referee.storage.evening import Evening, Guest
from referee.text import phrase
from referee.web.allowance import Allowance
from referee.words.slurs import is_slur

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # None is like another, and they spell no word.
_CODE_LENGTH = 6
_MOST_GUESTS = 40
_LEGIBLE = regex.compile(r"(?!\p{Default_Ignorable_Code_Point})[\p{L}\p{N}\p{Emoji_Presentation}]")


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def new_evening() -> Evening:
    return Evening(id=secrets.token_hex(4), code=new_code(), host_key=secrets.token_hex(12).upper())


def name_key(name: str) -> str:
    seen: str = regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", name))
    return seen.casefold().strip()


class Door:
    """Trades a code for a cookie. A guest has the seat that bears their name, so a name is had by one guest alone."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self.cookie = f"referee-{evening.id}"  # All the ports of a host share its cookies.
        self._guesses = Allowance(burst=5, per_second=0.1)
        self._all_guesses = Allowance(burst=60, per_second=1)

    def guest(self, request: Request) -> Guest | None:
        digest = _digest(request.cookies.get(self.cookie, ""))
        return next((guest for guest in self._evening.guests if guest.digest == digest), None)

    def called(self, name: str) -> Guest | None:
        return next((one for one in self._evening.guests if one.name and name_key(one.name) == name_key(name)), None)

    def enter(self, typed: str, guest: Guest | None, caller: str) -> str | None:
        """The cookie for a new guest. A known one keeps theirs, and can only gain the host's powers."""
        code = "".join(filter(str.isalnum, typed)).upper().encode()
        is_host = secrets.compare_digest(code, self._evening.host_key.encode())
        if guest:
            guest.is_host |= is_host
            return None
        if not is_host and min(self._guesses.left(caller), self._all_guesses.left("")) < 1:
            raise HTTPException(429, "There have been too many wrong codes. Wait ten seconds, and try again.")
        if not (is_host or secrets.compare_digest(code, self._evening.code.encode())):
            self._guesses.spend(caller)
            self._all_guesses.spend("")
            raise HTTPException(403, "That is not this table's code. Scan the one on the host's screen.")
        self._make_room(is_host)
        cookie = secrets.token_urlsafe(24)
        self._evening.guests.append(Guest(_digest(cookie), is_host=is_host))
        return cookie

    def join(self, guest: Guest, typed: str, seats: Sequence[Seat]) -> None:
        """Give a guest a name. One that belongs to somebody, or to one of the `seats`, has to be claimed."""
        name = phrase(typed, "name")
        if is_slur(name) or TWO_ALPHABETS.search(name) or not _LEGIBLE.search(name):
            raise BadInput("That will not do as a name. Type the one that your friends call you.")
        seat = next((seat for seat in seats if name_key(seat.name) == name_key(name)), None)
        if seat and seat.is_ai:
            raise BadInput(f"{seat.name} is an AI player. Choose another name.")
        holder = self.called(name)
        if holder is not guest and (seat or holder):
            raise BadInput(f"{name} is taken. Choose another name, or if that is you, ask for your seat below.")
        guest.name, guest.claims = seat.name if seat else name, None
        self._evening.guests.remove(guest)  # Seats go in the order of joining.
        self._evening.guests.append(guest)

    def grant(self, guest: Guest) -> None:
        """Give a guest the name that they claim. The cookie that had it opens nothing more, unless it is a host's."""
        if guest.claims:
            if (holder := self.called(guest.claims)) and holder is not guest:
                self.remove(holder)
            guest.name, guest.claims = guest.claims, None

    def remove(self, guest: Guest) -> None:
        guest.name = None
        if not guest.is_host:
            self._evening.guests.remove(guest)

    def _make_room(self, for_host: bool) -> None:
        guests = self._evening.guests
        if len(guests) >= _MOST_GUESTS:
            if idle := next((guest for guest in guests if not guest.name and not guest.is_host), None):
                guests.remove(idle)
            elif not for_host:
                raise HTTPException(429, "The table is full. Ask the host to remove someone.")


def _digest(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()
