"""The labelled scenes of data/scenes, whose README gives the format."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from referee import paths
from referee.games.rulebooks import HERE, NOW, Rule
from referee.judge.scenes import SceneQuestion
from referee.knowledge.sentences import Span

RULES_OF: dict[str, tuple[Rule, ...]] = {game.name: game.rules(None, opening=False) for game in (NOW, HERE)}
_FOLDER = paths.DATA / "scenes"
_HELD_OUT_ONE_IN = 14
_MARK = re.compile(r"(\[\[|\]\]|[{}])")


@dataclass(frozen=True)
class LabelledScene:
    """A scene with its marks still in it, and its set-up. `label` is "clean", or the rule broken."""

    marked: str
    label: str
    kind: str
    rules: tuple[Rule, ...]
    moment: str
    place: str | None = None
    threads: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    block: str = ""  # The set-up's line, which the scenes of a block share.
    held_out: bool = False
    late: bool = False  # It is taught in the later epochs only.

    @cached_property
    def _parts(self) -> tuple[str, tuple[Span, ...], tuple[Span, ...]]:
        return _unmark(self.marked)

    @property
    def text(self) -> str:
        return self._parts[0]

    @property
    def faulty(self) -> tuple[Span, ...]:
        return self._parts[1]

    @property
    def mentions(self) -> tuple[Span, ...]:
        return self._parts[2]

    @property
    def question(self) -> SceneQuestion:
        return SceneQuestion(self.text, self.rules, self.moment, self.place, self.threads, self.earlier)


def read_corpus() -> list[LabelledScene]:
    """Every scene. Drills and late scenes are never held out, being less like the scenes of a real game."""
    scenes = []
    for file in sorted(_FOLDER.rglob("*.txt")):
        late = file.parent.name == "late"
        always_taught = late or file.stem == "drills"
        scenes += [replace(one, late=late, held_out=one.held_out and not always_taught) for one in read_scenes(file)]
    return scenes


def read_scenes(file: Path) -> Iterator[LabelledScene]:
    set_up, earlier = "", list[str]()
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("="):
            set_up, earlier = line[1:].strip(), []
        elif line.startswith("+"):
            earlier.append(_unmark(line[1:].strip())[0])
        elif line.strip():
            try:
                yield _scene(set_up, tuple(earlier), line)
            except ValueError as error:
                raise ValueError(f"{file.name}, line {number}: {error}") from error


def _scene(set_up: str, earlier: tuple[str, ...], line: str) -> LabelledScene:
    game, *given = (field.strip() for field in set_up.split("|"))
    label, kind, *when, marked = (field.strip() for field in line.split("|"))
    if label not in ("clean", *RULES_OF[game]) or len(when) != (game == HERE.name):
        raise ValueError(f"this is no scene of {game}")
    if when:
        scene = LabelledScene(marked, label, kind, RULES_OF[game], when[0], place=given[0], earlier=earlier)
    else:
        threads = tuple(thread.strip() for thread in given[1].split(";"))
        scene = LabelledScene(marked, label, kind, RULES_OF[game], given[0], threads=threads)
    if bool(scene.faulty) != (label in ("moment", "place", "realism")):
        raise ValueError("[[ ]] must mark a fault of moment, place or realism, and nothing else")
    # Whole blocks are held out, so that no set-up is both learnt and measured.
    block = "\n".join([set_up, *earlier])
    return replace(scene, block=block, held_out=zlib.crc32(set_up.encode()) % _HELD_OUT_ONE_IN == 0)


def _unmark(marked: str) -> tuple[str, tuple[Span, ...], tuple[Span, ...]]:
    """The plain text, the spans in [[ ]] and those in { }."""
    text = ""
    places: dict[str, list[int]] = {"[[": [], "]]": [], "{": [], "}": []}
    for piece in _MARK.split(marked.replace(" ¶ ", "\n\n")):
        if piece in places:
            places[piece].append(len(text))
        else:
            text += piece
    faulty = zip(places["[["], places["]]"], strict=True)
    return text, tuple(faulty), tuple(zip(places["{"], places["}"], strict=True))
