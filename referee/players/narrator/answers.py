"""The written answers to a scene, and the situations that call for them. data/narration/README.md gives the format."""

import re
from functools import cache, lru_cache
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from referee.players.narrator.material import FOLDER
from referee.players.narrator.threads import ThreadKind

At = Literal["elsewhere", "next", "before", "later", "earlier", "epilogue"]
Tone = Literal["sad", "warm", "tense", "light", "plain"]
SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Answer(Struct, frozen=True, forbid_unknown_fields=True):
    """A scene with slots for the story's own people and things. It ends as it `goes_on`, or with what it `asks`."""

    at: At
    tone: Tone
    opens: str
    goes_on: str
    thread: str = ""
    sense: str = ""
    idea: str = ""
    asks: str = ""
    asks_about: str = ""
    then: str = ""
    gap: str = ""
    there: str = ""
    hours: str = ""
    since: int = -100_000
    needs: tuple[str, ...] = ()
    form: str = ""
    around: tuple[str, ...] = ()
    rating: float = 1.0

    def sentence_for(self, kind: ThreadKind) -> str:
        """The sentence that works in a thread of this kind."""
        return {"sense": self.sense, "abstract": self.idea}.get(kind) or self.thread

    @property
    def roles(self) -> str:
        return roles_in(
            " ".join(
                (self.opens, self.thread, self.sense, self.idea, self.goes_on, self.asks, self.asks_about, self.then)
            )
        )


class Situation(Struct, frozen=True, forbid_unknown_fields=True):
    """Something that a scene may set up. It is found by its `cues` and what it is `like`, and must pass a test."""

    name: str
    fact: str
    like: tuple[str, ...]
    cues: tuple[str, ...]
    tests: tuple[str, ...]
    answer: tuple[Answer, ...] = ()
    needs: tuple[str, ...] = ()


class Library(Struct, frozen=True, forbid_unknown_fields=True):
    """Situations, and the answers that need none."""

    situation: tuple[Situation, ...] = ()
    answer: tuple[Answer, ...] = ()

    @property
    def every_answer(self) -> list[Answer]:
        return [*self.answer, *(answer for situation in self.situation for answer in situation.answer)]


@cache
def library() -> Library:
    files = [msgspec.toml.decode(path.read_bytes(), type=Library) for path in sorted(FOLDER.glob("answers/*.toml"))]
    situations = (
        replace(situation, answer=tuple(replace(one, needs=(*one.needs, *situation.needs)) for one in situation.answer))
        for file in files
        for situation in file.situation
    )
    return Library(tuple(situations), tuple(answer for file in files for answer in file.answer))


@lru_cache(maxsize=8192)
def roles_in(text: str) -> str:
    """The letters of the people and the thing that a text has slots for."""
    return "".join(sorted({slot for slot, _ in SLOT.findall(text) if len(slot) == 1}))


@lru_cache(maxsize=8192)
def mark(text: str) -> str:
    """The longest stretch of a text that no slot changes. A story that holds it has used the text."""
    return max(re.split(r"\{[\w:]+\}", text.lower()), key=len).strip()
