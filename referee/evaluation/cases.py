"""Reading the JSON Lines of `batch` and `eval`."""

import io
import sys
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from referee.errors import BadInput
from referee.games.rulebooks import STORY_RULEBOOKS, Pivot, StoryGame
from referee.judge.asking import OPERATIONS, ask
from referee.judge.questions import Question
from referee.judge.scenes import SceneQuestion
from referee.text import decoded, phrase, within_limit


class _NebulaCase(Struct):
    op: str
    word: str | None = None
    words: list[str] = []
    into: str | list[str] = []
    space: str | None = None


class _StoryCase(Struct):
    game: StoryGame
    text: str
    moment: str | None = None
    when: str | None = None
    place: str | None = None
    threads: list[str] | None = None
    earlier: list[str] | None = None
    pivot: Pivot | None = None


def case_lines(file: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. "-" is standard input."""
    try:
        with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as raw:
            lines = io.TextIOWrapper(raw, encoding="utf-8-sig", errors="surrogateescape")
            yield from ((number, line) for number, line in enumerate(lines, 1) if line.strip().strip("\0"))
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}. Give the path of a JSON Lines file.") from error


def read_case(line: str) -> tuple[Question | SceneQuestion, dict[str, Any]]:
    """The question on a line, and all the line's fields. Raises BadInput."""
    try:
        fields = msgspec.json.decode(decoded(line).strip(), type=dict[str, Any])
        if "op" in fields:
            return _move_question(msgspec.convert(fields, _NebulaCase)), fields
        if "game" in fields:
            return _scene_question(msgspec.convert(fields, _StoryCase)), fields
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{error}. Each line must be one JSON object with a move or a scene.") from error
    raise BadInput('A line needs "op" for a Nebula move, or "game" for a scene.')


def _move_question(case: _NebulaCase) -> Question:
    gathers = case.op.strip().lower() in ("absorb", "constellation")
    used = case.words if gathers else [case.word] if case.word is not None else []
    made = [case.into] if isinstance(case.into, str) else case.into
    if case.op in OPERATIONS and not (used and (made or case.op == "fit")):
        missing = "into" if used else "words" if gathers else "word"
        raise BadInput(f'A line with "op": "{case.op}" needs "{missing}".')
    if gathers and len(made) > 1:
        raise BadInput(f'In {case.op}, "into" is one word.')
    return ask(case.op, [*used, *made], case.space)


def _scene_question(case: _StoryCase) -> SceneQuestion:
    rulebook = STORY_RULEBOOKS[case.game]
    if not (rulebook.pivot or case.pivot):
        raise BadInput(f'A {rulebook.title} line needs "pivot": "time" or "place".')
    earlier = tuple(within_limit(text, "scene") for text in case.earlier or ())
    rules = rulebook.rules(case.pivot, opening=not earlier)
    return SceneQuestion(
        within_limit(case.text, "scene"),
        rules,
        moment=(case.moment or case.when) if "moment" in rules else case.when,
        place=within_limit(case.place, "place") if case.place and "place" in rules else None,
        threads=tuple(phrase(thread, "thread") for thread in case.threads or ()),
        earlier=earlier,
        simultaneous=earlier if "moment" in rules else (),
    )
