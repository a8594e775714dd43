"""Showing the referee's advice."""

from collections.abc import Sequence

from referee.cli.screen import say
from referee.games.rulebooks import Rule
from referee.judge.ruling import Ruling
from referee.judge.scenes import SceneRuling

_HEADLINES = {"approve": ("FAIR", "bold green"), "deny": ("NOT FAIR", "bold red")}
_MARKS = {"for": "  + ", "against": "  - ", "note": "  . "}


def show_understood(said_back: str | None) -> None:
    if said_back:
        say(f"Understood: {said_back}.", "dim")


def show_ruling(ruling: Ruling, in_full: bool = False) -> None:
    word, style = _HEADLINES[ruling.lean]
    sureness = f"{min(ruling.confidence, 0.99):.0%} sure"
    if ruling.verdict == "unsure":
        say(f"Referee: CLOSE CALL, leaning {word.lower()} ({sureness})", "bold yellow")
    else:
        say(f"Referee: {word} ({sureness})", style)
    for finding in ruling.findings:
        if in_full or not finding.detail:
            say(f"{finding.text} [{finding.source}]", lead=_MARKS[finding.side])
    if in_full and ruling.rivals:
        say(f"The words also fit: {', '.join(ruling.rivals)}.", lead=_MARKS["note"])


def show_scene_ruling(ruling: SceneRuling, rules: Sequence[Rule]) -> None:
    for flag in ruling.flags:
        source = "" if flag.source == "referee" else f" [{flag.source}]"
        say(f"Referee: {flag.rule.upper()}. {flag.reason}{source}", "bold yellow")
        if flag.quote:
            say(f'"{flag.quote}"', lead="    ")
    checked = [rule for rule in rules if rule not in ruling.unchecked]
    if checked and not ruling.flags:
        say(f"Referee: no fault found ({', '.join(checked)}).", "green")
    if ruling.unchecked:
        say(f"Referee: not checked: {', '.join(ruling.unchecked)}.", "yellow")
    for note in ruling.notes:
        say(note, "dim")
