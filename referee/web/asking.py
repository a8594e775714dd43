"""Ask the referee: a question in plain words, the ruling, and the table's vote as a precedent."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

from referee.errors import BadInput
from referee.judge.precedents import Precedent, sets_precedent
from referee.judge.ruling import Ruling
from referee.judge.understanding import Understood, understand
from referee.storage.evening import Guest
from referee.storage.precedents import new_precedent
from referee.table.table import Refereeing
from referee.text import phrase
from referee.web.worker import Worker


@dataclass(frozen=True)
class Asked:
    """A guest's latest question. Once the table has `voted`, there may be a `precedent`."""

    understood: Understood
    ruling: Ruling
    voted: bool = False
    precedent: Precedent | None = None


class Questions:
    """Only the guest who asks sees the answer, since a question may give a secret away."""

    def __init__(self, refereeing: Refereeing) -> None:
        self.latest: WeakKeyDictionary[Guest, Asked] = WeakKeyDictionary()
        self._referee, self._precedent_file = refereeing.referee, refereeing.precedent_file
        self._worker = Worker()
        self._worker.start()

    async def ask(self, guest: Guest, typed: str, space: str | None) -> None:
        def rule() -> Asked:
            understood = understand(self._referee, phrase(typed, "question"), space)
            return Asked(understood, self._referee.rule(understood.question))

        self.latest.pop(guest, None)
        self.latest[guest] = await self._worker.do(rule)

    def vote(self, guest: Guest, stands: bool) -> None:
        if not (asked := self.latest.get(guest)) or asked.voted:
            raise BadInput("There is no question to vote on. Ask one first.")
        precedent = None
        if self._precedent_file and sets_precedent(asked.ruling, stands):
            self._precedent_file.add(precedent := new_precedent(asked.understood.question, stands))
        self.latest[guest] = replace(asked, voted=True, precedent=precedent)

    def withdraw(self, guest: Guest) -> None:
        if asked := self.latest.get(guest):
            if self._precedent_file and asked.precedent:
                self._precedent_file.forget([asked.precedent.id])
            self.latest[guest] = replace(asked, voted=False, precedent=None)
