"""Showing what `referee eval` found."""

from collections.abc import Mapping
from pathlib import Path

from referee.cli.screen import heading, say, say_rows
from referee.evaluation.scores import MoveScores, SceneScores, Share


def show_scores(file: str, moves: MoveScores | None, scenes: SceneScores | None) -> None:
    heading(Path(file).name)
    if moves:
        overall = {"lean is right": moves.lean_right, "sure": moves.sure, "right when sure": moves.right_when_sure}
        _table("Accuracy", overall)
        _table("Lean is right, by operation", moves.by_operation)
        _table("Calibration: lean is right, by confidence", moves.calibration)
        _misses(moves.misses)
    if scenes:
        _table("Clean scenes flagged", scenes.clean_flagged)
        _table("Blatant faults caught", scenes.blatant_caught)
        _table("Subtle faults caught", scenes.subtle_caught)
        _table("All faults caught", scenes.all_caught)
        _table("Quotes", {"verbatim": scenes.quotes_verbatim})
        _misses(scenes.misses)


def _table(title: str, shares: Mapping[str, Share]) -> None:
    say(title, "bold")
    say_rows([(name, str(share)) for name, share in shares.items()], indent="  ")


def _misses(misses: list[str]) -> None:
    say(f"Misses: {len(misses)}", "bold")
    for miss in misses:
        say(miss, lead="  ")
