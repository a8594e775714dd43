"""Drawing Nebula's table."""

from referee.cli.screen import heading, say, say_rows
from referee.games.nebula.state import Board, Sheet
from referee.text import minutes

_VERBS = {"Inversion": "invert", "Transmutation": "transmute", "Comet": "comet"}


def show_board(board: Board, seconds_left: float | None) -> None:
    heading(f"Nebula: {board.space}", "game over" if board.over else f"round {board.round}")
    rows = []
    for number, sheet in enumerate(board.sheets):
        marker = ">" if number == board.turn and not board.over else " "
        rows.append((f"{marker} {sheet.seat.name}", _words(sheet)))
        if remarks := _remarks(board, number):
            rows.append(("", f"  {remarks}"))
    say_rows(rows)
    if board.goal and seconds_left is not None:
        say(f"Goal: {board.goal}, from {board.size} words. Time left: {minutes(seconds_left)}.", "bold")
        say(f"The team can still: {_advanced(board, 0)}.")
    if any(sheet.haloes for sheet in board.sheets):
        say("A word in (brackets) has a halo.", "dim")
    if not board.over:
        needed = "" if board.goal else f" A constellation takes {board.size} words."
        say(f"It is {board.mover.seat.name}'s turn.{needed}")


def _words(sheet: Sheet) -> str:
    return ", ".join(f"({word})" if word.key in sheet.haloes else word.text for word in sheet.words) or "no words"


def _remarks(board: Board, number: int) -> str:
    sheet = board.sheets[number]
    remarks = [f"AI, {sheet.seat.level}"] if sheet.seat.is_ai else []
    if sheet.resigned:
        remarks.append("resigned")
    elif not board.goal and not board.over:
        remarks.append(f"left: {_advanced(board, number)}")
    if sheet.revealed and not board.goal:
        remarks.append(f"secret: {sheet.revealed}")
    return "; ".join(remarks)


def _advanced(board: Board, seat: int) -> str:
    return ", ".join(_VERBS[name] for name in board.advanced_left(seat)) or "no advanced operation"
