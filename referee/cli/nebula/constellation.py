"""The constellation of a win, drawn in plain characters that any terminal has."""

import math
import random

from rich.cells import cell_len

from referee.cli.screen import say_whole
from referee.games.nebula.moves import Declaration
from referee.games.nebula.state import Board

_COLUMNS, _ROWS = 76, 13
_LONGEST_LABEL = 16

_Sky = list[list[str]]
_Point = tuple[int, int]


def show_constellation(board: Board) -> None:
    declaration = board.history[-1].move if board.history else None
    if board.ending == "won" and isinstance(declaration, Declaration):
        say_whole(draw_constellation(declaration.secret.text, [word.text for word in declaration.words]), "cyan")


def draw_constellation(secret: str, words: list[str]) -> str:
    """The words are stars on a ring, joined to each other, with the secret in the middle."""
    rng = random.Random(secret)
    sky = [["." if rng.random() < 0.015 else " " for _ in range(_COLUMNS)] for _ in range(_ROWS)]
    middle = (_COLUMNS // 2, _ROWS // 2)
    turn = rng.uniform(-0.25, 0.25) - math.pi / 2
    angles = [turn + 2 * math.pi * number / len(words) for number in range(len(words))]
    stars = [(middle[0] + round(19 * math.cos(angle)), middle[1] + round(5.4 * math.sin(angle))) for angle in angles]
    for star, following in zip(stars, stars[1:] + stars[:1], strict=True):
        _join(sky, star, following)
    for (column, row), word in zip(stars, words, strict=True):
        label = _shortened(word)
        if column >= middle[0]:
            _write(sky, (column, row), f"* {label} ")
        else:
            _write(sky, (column - cell_len(label) - 2, row), f" {label} *")
    name = f" {_shortened(secret).upper()} "
    _write(sky, (middle[0] - cell_len(name) // 2, middle[1]), name)
    return "\n".join("".join(row).rstrip() for row in sky)


def _join(sky: _Sky, start: _Point, end: _Point) -> None:
    across, down = end[0] - start[0], end[1] - start[1]
    flat = abs(across) > 5 * abs(down)
    stroke = "-" if flat else "|" if abs(across) < abs(down) else "\\" if across * down > 0 else "/"
    steps = abs(across) // 2 if flat else abs(down)
    for step in range(1, steps):
        sky[start[1] + round(down * step / steps)][start[0] + round(across * step / steps)] = stroke


def _write(sky: _Sky, start: _Point, text: str) -> None:
    """The text goes into one cell and empties the others that it covers, so that wide letters keep the columns."""
    column, row = max(start[0], 0), start[1]
    sky[row][column : column + cell_len(text)] = [text] + [""] * (cell_len(text) - 1)


def _shortened(word: str) -> str:
    while cell_len(word) > _LONGEST_LABEL:
        word = word[:-2] + "~"
    return word
