"""The record of a game: a header, then one JSON line for each thing that happened."""

import codecs
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from referee.errors import BadInput
from referee.games.nebula.moves import NebulaMove
from referee.games.nebula.state import NebulaSetup
from referee.games.story.moves import StoryMove
from referee.games.story.state import StorySetup
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling
from referee.storage.documents import DAMAGE, check_format, say_damage

FORMAT = 3

Move = NebulaMove | StoryMove


class Header(Struct, frozen=True):
    """A record's first line. `seed` drives the AI players' choices."""

    format: int
    started: str
    seed: int
    setup: NebulaSetup | StorySetup


class _Line(Struct, frozen=True, omit_defaults=True, kw_only=True):
    by: str | None = None  # The player who did it. None is the program, or anyone in a line of format 1.
    clock: float = 0  # The seconds that a cooperative team has used so far. An undo gives none back.


class RecordedMove(_Line, frozen=True, tag="entry"):
    """A move, the referee's advice, the table's vote, and the id of the precedent that the vote set.

    `votes` go by name. Unless they were `polled`, one answer was given for them all. A move that `replaces` some
    takes back as many before it, which come back if it is undone.
    """

    move: Move
    stands: bool
    ruling: Ruling | None = None
    continuity: SceneRuling | None = None
    precedent: str | None = None
    votes: dict[str, bool] = {}
    polled: bool = False
    replaces: Annotated[int, Meta(ge=0)] = 0


class RecordedUndo(_Line, frozen=True, tag="undo"):
    """Takes back the last `count` moves that are still in force."""

    count: Annotated[int, Meta(ge=1)]


class Dismissal(_Line, frozen=True, tag="dismissal"):
    """A vote that left the game as it was: an objection failed, or consent to something was not given."""

    of: Literal["ending", "objection", "thread", "check"]
    votes: dict[str, bool] = {}
    polled: bool = False


class Pause(_Line, frozen=True, tag="pause"):
    """Keeps what is no move: the clock, and the scenes that players have typed but not told, by name."""

    drafts: dict[str, str] = {}


Line = RecordedMove | RecordedUndo | Dismissal | Pause


@dataclass(frozen=True)
class Record:
    """A file as it was read. `lines` go by their number in it.

    `to_continue` is the `content` as new lines follow it: in today's format, and without a line that was cut short.
    """

    header: Header
    lines: dict[int, Line]
    content: bytes
    to_continue: bytes
    cut_line: int | None


def read_record(path: Path) -> Record:
    """Read a saved game. Raises BadInput, naming the line at fault."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. `referee games` lists the saved games.") from error
    rows = [(number, row) for number, row in enumerate(content.splitlines(keepends=True), 1) if row.strip()]
    if not rows:
        raise damaged(path, 1, "the file is empty")

    header = _read_header(path, *rows[0])
    decoder = msgspec.json.Decoder(Line)
    lines: dict[int, Line] = {}
    whole, cut_line = content, None
    for number, row in rows[1:]:
        try:
            lines[number] = decoder.decode(row.strip())
        except DAMAGE as error:
            if number != rows[-1][0] or not _cut_short(row, error):
                raise damaged(path, number, error) from error
            whole, cut_line = content[: content.rindex(row)], number
    if header.format < FORMAT:  # Every line of an older format is one of today's as well.
        whole = whole.replace(rows[0][1], msgspec.json.encode(replace(header, format=FORMAT)) + b"\n", 1)
    return Record(header, lines, content, whole if whole.endswith(b"\n") else whole + b"\n", cut_line)


def damaged(path: Path, line: int, cause: object) -> BadInput:
    return BadInput(
        f"{path}, line {line}: {say_damage(cause)}. "
        "The game cannot be opened until that is mended; the file is left as it is."
    )


def _read_header(path: Path, number: int, row: bytes) -> Header:
    try:
        text = row.removeprefix(codecs.BOM_UTF8).decode()
        check_format(text, FORMAT)
        return msgspec.json.decode(text, type=Header)
    except DAMAGE as error:
        raise damaged(path, number, error) from error


def _cut_short(row: bytes, error: Exception) -> bool:
    unfinished = not row.endswith(b"\n") and not row.rstrip().endswith(b"}")
    return unfinished or "truncated" in str(error)
