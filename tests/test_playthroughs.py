"""Whole games, as piped lines with what every seat knows after each. A change of the rules shows as their diff.

A playthrough's first line is the command, and each `>` line is typed. To write the rest afresh:

    python tests/test_playthroughs.py
"""

import io
import os
import shlex
import sys
import tempfile
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest

from referee.cli.main import app
from referee.games.nebula.state import Nebula
from referee.storage.game import load_game

PLAYTHROUGHS = sorted((Path(__file__).parent / "playthroughs").glob("*.txt"))


def nebula_views(game):
    board = game.board
    yield "all", f"over: {board.ending}" if board.over else f"round {board.round}, {board.mover.seat.name} to play"
    for seat, sheet in enumerate(board.sheets):
        words = ", ".join(f"({word})" if word in sheet.haloed else word.text for word in sheet.words)
        facts = [words or "no words", *sorted(f"used {name}" for name in sheet.spent)]
        facts += ["resigned"] * sheet.resigned + [f"revealed {sheet.revealed}"] * bool(sheet.revealed)
        yield f"all, of {sheet.seat.name}", "; ".join(facts + ["winner"] * (board.winner == seat))
    for seat, sheet in enumerate(board.sheets):
        yield f"{sheet.seat.name} alone", f"aims for {game.view(seat).secret}"


def story_views(story):
    """Nothing in a story is secret, so every seat has the same view."""
    yield "all", "over" if story.over else f"{story.phase}, {story.teller.name} to tell"
    yield "all, scenes told", len(story.scenes)
    for told in story.scenes[-1:]:
        frame = told.frame
        facts = [frame.when and frame.when.label, frame.where, frame.pivot and f"pivot of {frame.pivot}"]
        setting = "; ".join(filter(None, [story.seats[told.seat].name, *facts, " ".join(frame.rules)]))
        yield "all, last scene", f"[{setting}] {told.text or '(aloud)'}"
    yield "all, threads", "; ".join(story.threads) or "none"
    papers = [f"{paper.moment.label} ({paper.tokens})" for paper in story.papers]
    yield "all, papers", "; ".join([*papers, f"{story.blank_papers} blank"])
    yield "all, tokens", ", ".join(f"{seat.name} {held}" for seat, held in zip(story.seats, story.tokens, strict=True))


class Script:
    """Stands in for standard input, and notes what has changed whenever the program reads a line."""

    def __init__(self, typed, save):
        self.typed, self.save = list(typed), save
        self.written, self.known = [], {}

    def isatty(self):
        return False

    def readline(self):
        self.note_changes()
        if not self.typed:
            return ""
        self.written.append(f"> {self.typed[0]}".rstrip())
        return self.typed.pop(0) + "\n"

    def note_changes(self):
        if self.save.exists():
            state = load_game(self.save).state
            views = dict((nebula_views if isinstance(state, Nebula) else story_views)(state))
            self.written += [f"    {who}: {seen}" for who, seen in views.items() if self.known.get(who) != seen]
            self.known = views


def played(playthrough, save):
    command, *lines = playthrough.read_text(encoding="utf-8").splitlines()
    script = Script((line[2:] for line in lines if line.startswith(">")), save)
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()), suppress(SystemExit):
        patch.setattr(sys, "stdin", script)
        app([*shlex.split(command)[1:], "--save", str(save)])
    script.note_changes()
    return "\n".join([command, *script.written]) + "\n"


@pytest.mark.parametrize("playthrough", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_a_playthrough_goes_as_it_was_recorded(playthrough, save):
    recorded = playthrough.read_text(encoding="utf-8")
    assert "all: over" in recorded
    assert played(playthrough, save) == recorded


if __name__ == "__main__":
    for playthrough in PLAYTHROUGHS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["REFEREE_HOME"] = folder
            playthrough.write_text(played(playthrough, Path(folder) / "game.jsonl"), encoding="utf-8")
