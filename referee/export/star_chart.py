"""Nebula as a star chart: each word is a star, joined to the words that it came from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from rich.cells import cell_len

from referee.games.nebula.moves import Declaration, NewStart, Operation, words_made, words_used
from referee.games.nebula.state import Board
from referee.text import harmless

_COLOURS = ("#ffd479", "#8fd3ff", "#ff9fb2", "#a6f0b5")
_DASHES = {"Sundering": "none", "Absorption": "none", "Inversion": "7 4", "Transmutation": "2 4", "Comet": "12 4 2 4"}
_ROW, _TOP, _MARGIN = 104, 150, 30
_LABELS = 48  # The labels of a row lie this far below its stars, at most. Lines slant only between the rows.
_PASSAGE = 18  # The width that a line takes where it passes through a row.


@dataclass(eq=False)
class _Star:
    """One word, for as long as it stood on one sheet. With no text, it is a point where a line passes a row."""

    text: str
    seat: int
    row: int
    parents: tuple["_Star", ...] = ()
    operation: str = ""
    x: float = 0
    y: float = 0
    is_crown: bool = False

    @property
    def size(self) -> int:
        return 22 if self.is_crown else 15

    @property
    def width(self) -> int:
        """Enough for its labels, in the widest letters."""
        share = 1 if self.text.isupper() else 0.75
        return max(110, round(cell_len(self.text) * self.size * share) + 24) if self.text else _PASSAGE


def star_chart(boards: Sequence[Board]) -> str:
    """Draw a game as an SVG.

    `boards` are the public table after each move, so a secret is there only once it is revealed.
    """
    last = boards[-1]
    stars, shining = _trace(boards)
    paths = [(_passages(parent, star), star) for star in stars for parent in star.parents]
    lanes = _lay_out([*stars, *(point for path, _ in paths for point in path[1:])], len(last.sheets))
    width, height = lanes[-1] + _MARGIN, _TOP + _ROW * (max(star.row for star in stars) + 1)
    parts = [f'<rect width="{width}" height="{height}" fill="#0b1030"/>', *_dust(width, height)]
    parts += [_text(width / 2, 40, f"Nebula: {last.space}"[:70], "#ffffff", 22)]
    for seat, sheet in enumerate(last.sheets):
        middle, aim = (lanes[seat] + lanes[seat + 1]) / 2, last.goal or sheet.revealed
        parts.append(_text(middle, 82, sheet.seat.name, _COLOURS[seat], 18))
        parts.append(_text(middle, 102, f"seeking {aim}" if aim else "", "#9aa3d0", 13))
    parts += [_line(path, star) for path, star in paths]
    parts += [part for star in stars for part in _star(star, star in shining)]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    )
    return "\n".join([f'{opening} font-family="Georgia, serif" text-anchor="middle">', *parts, "</svg>\n"])


def _trace(boards: Sequence[Board]) -> tuple[list[_Star], list[_Star]]:
    """Every star, and those still on the table."""
    on_table = {sheet.words[0].key: _Star(sheet.words[0].text, seat, 0) for seat, sheet in enumerate(boards[0].sheets)}
    stars = list(on_table.values())
    for played in (played for played in boards[-1].history if played.stands):
        move, seat = played.move, played.seat
        if isinstance(move, Operation):
            parents = tuple(on_table.pop(word.key) for word in words_used(move))
            row = 1 + max(parent.row for parent in parents)
            for word in words_made(move) or words_used(move):
                on_table[word.key] = _Star(word.text, seat, row, parents, move.name)
                stars.append(on_table[word.key])
        elif isinstance(move, NewStart):
            on_table[move.word.key] = _Star(move.word.text, seat, max(star.row for star in stars))
            stars.append(on_table[move.word.key])
        elif isinstance(move, Declaration):
            parents = tuple(on_table[word.key] for word in move.words)
            stars.append(_Star(move.secret.text, seat, 1 + max(star.row for star in stars), parents, is_crown=True))
    return stars, list(on_table.values())


def _passages(parent: _Star, star: _Star) -> list[_Star]:
    """The parent, and a point in each row between it and the star."""
    path = [parent]
    for row in range(parent.row + 1, star.row):
        path.append(_Star("", parent.seat, row, (path[-1],)))
    return path


def _lay_out(stars: list[_Star], seats: int) -> list[int]:
    """Give each player a lane, and put each star near its parents. Returns the lanes' edges."""
    crowds: dict[tuple[int, int], list[_Star]] = {}
    for star in sorted(stars, key=lambda star: star.row):
        crowds.setdefault((star.seat, star.row), []).append(star)
    needed = {crowd: sum(star.width for star in beside) for crowd, beside in crowds.items()}
    widths = [
        max(720 // seats, *(width for (owner, _), width in needed.items() if owner == seat)) for seat in range(seats)
    ]
    lanes = list(accumulate(widths, initial=_MARGIN))
    rng = random.Random(len(stars))
    for (seat, row), beside in crowds.items():
        beside.sort(key=lambda star: sum(parent.x for parent in star.parents) / max(len(star.parents), 1))
        left, spare = float(lanes[seat]), (widths[seat] - needed[seat, row]) / (len(beside) + 1)
        for star in beside:
            star.x = left + spare + star.width / 2 + rng.uniform(-1, 1) * min(spare / 2, 14) * bool(star.text)
            star.y = _TOP + row * _ROW + rng.uniform(-4, 4)
            left += spare + star.width
    return lanes


def _dust(width: int, height: int) -> list[str]:
    rng = random.Random(0)
    return [
        f'<circle cx="{rng.randrange(width)}" cy="{rng.randrange(height)}" r="{rng.choice((0.5, 0.7, 1))}" '
        'fill="#ffffff" opacity="0.4"/>'
        for _ in range(min(width * height // 4000, 400))
    ]


def _line(path: list[_Star], star: _Star) -> str:
    """From under the parent's labels, straight down through each row between, to the star."""
    parent = path[0]
    points = [(parent.x, parent.y + (42 if parent.operation else 30))]
    for point in path:
        level = _TOP + point.row * _ROW
        points += [(point.x, level - 10)] * (point is not parent) + [(point.x, level + _LABELS)]
    drawn = " ".join(f"{x:.0f},{y:.0f}" for x, y in (*points, (star.x, star.y)))
    pen = 'stroke="#ffffff" stroke-width="2"' if star.is_crown else f'stroke="{_COLOURS[star.seat]}" opacity="0.5"'
    dashes = _DASHES.get(star.operation, "none")
    return f'<polyline points="{drawn}" fill="none" stroke-linejoin="round" {pen} stroke-dasharray="{dashes}"/>'


def _star(star: _Star, shining: bool) -> list[str]:
    colour = "#ffffff" if star.is_crown else _COLOURS[star.seat]
    radius = 9 if star.is_crown else 5 if shining else 3
    centre = f'cx="{star.x:.0f}" cy="{star.y:.0f}" fill="{colour}"'
    ink = colour if shining or star.is_crown else "#aab1d8"
    return [
        f'<circle {centre} r="{radius * 2.4:.0f}" opacity="0.15"/><circle {centre} r="{radius}"/>',
        _text(star.x, star.y + (38 if star.is_crown else 24), star.text, ink, star.size),
        _text(star.x, star.y + 37, star.operation.lower(), "#7780b3", 10),
    ]


def _text(x: float, y: float, text: str, colour: str, size: int) -> str:
    outline = 'stroke="#0b1030" stroke-width="4" paint-order="stroke"'
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}" {outline}>{escape(harmless(text))}</text>'
