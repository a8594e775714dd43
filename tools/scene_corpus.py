"""The labelled scenes of data/scenes, whose README gives the format."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from referee import paths
from referee.games.rulebooks import HERE, NOW
from referee.judge.scenes import Rule, SceneQuestion
from referee.knowledge.sentences import Span

RULES_OF: dict[str, tuple[Rule, ...]] = {game.name: game.rules(None, opening=False) for game in (NOW, HERE)}
_DRILLS = paths.DATA / "scenes" / "drills.txt"
_HELD_OUT_ONE_IN = 7
_MARK = re.compile(r"(\[\[|\]\]|[{}])")


@dataclass(frozen=True)
class Scene:
    question: SceneQuestion
    label: str  # "clean", or the rule broken.
    kind: str
    faulty: tuple[Span, ...] = ()
    mentions: tuple[Span, ...] = ()
    held_out: bool = False
    drill: bool = False


def read_corpus() -> list[Scene]:
    """Every scene, the drills last. They are never held out, being less like the scenes of a real game."""
    files = sorted(file for file in _DRILLS.parent.glob("*.txt") if file != _DRILLS)
    drills = [replace(scene, held_out=False, drill=True) for scene in read_scenes(_DRILLS)]
    return [scene for file in files for scene in read_scenes(file)] + drills


def read_scenes(file: Path) -> Iterator[Scene]:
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


def _scene(set_up: str, earlier: tuple[str, ...], line: str) -> Scene:
    game, *given = (field.strip() for field in set_up.split("|"))
    label, kind, *when, marked = (field.strip() for field in line.split("|"))
    text, faulty, mentions = _unmark(marked)
    if label not in ("clean", *RULES_OF[game]) or len(when) != (game == "here"):
        raise ValueError(f"this is no scene of {game}")
    if bool(faulty) != (label in ("moment", "place", "realism")):
        raise ValueError("[[ ]] must mark a fault of moment, place or realism, and nothing else")
    if game == "now":
        threads = tuple(thread.strip() for thread in given[1].split(";"))
        question = SceneQuestion(text, RULES_OF[game], moment=given[0], threads=threads)
    else:
        question = SceneQuestion(text, RULES_OF[game], moment=when[0], place=given[0], earlier=earlier)
    # Whole blocks are held out, so that no set-up is both learnt and measured.
    return Scene(question, label, kind, faulty, mentions, zlib.crc32(set_up.encode()) % _HELD_OUT_ONE_IN == 0)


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
