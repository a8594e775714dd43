"""Nebula as a star chart: each word is a star, joined to the words that it came from."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from referee.games.nebula.moves import Declaration, NewStart, Operation, words_made, words_used
from referee.games.nebula.state import Board
from referee.text import harmless

_COLOURS = ("#ffd479", "#8fd3ff", "#ff9fb2", "#a6f0b5")
_DASHES = {"Sundering": "none", "Absorption": "none", "Inversion": "7 4", "Transmutation": "2 4", "Comet": "12 4 2 4"}
_GAP, _ROW, _TOP, _MARGIN = 132, 84, 150, 30


@dataclass(eq=False)
class _Star:
    """One word, for as long as it stood on one sheet."""

    text: str
    seat: int
    row: int
    parents: tuple["_Star", ...] = ()
    operation: str = ""
    x: float = 0
    y: float = 0


def star_chart(boards: Sequence[Board]) -> str:
    """Draw a game as an SVG.

    `boards` are the public table after each move, so a secret is there only once it is revealed.
    """
    last = boards[-1]
    stars, shining, crown = _trace(boards)
    lanes = _lay_out(stars, len(last.sheets))
    width, height = lanes[-1] + _MARGIN, _TOP + _ROW * (max(star.row for star in stars) + 1)
    parts = [f'<rect width="{width}" height="{height}" fill="#0b1030"/>', *_dust(width, height)]
    parts += [_text(width / 2, 40, f"Nebula: {last.space}"[:70], "#ffffff", 22)]
    for seat, sheet in enumerate(last.sheets):
        middle, aim = (lanes[seat] + lanes[seat + 1]) / 2, last.goal or sheet.revealed
        parts.append(_text(middle, 82, sheet.seat.name, _COLOURS[seat], 18))
        parts.append(_text(middle, 102, f"seeking {aim}" if aim else "", "#9aa3d0", 13))
    parts += [_line(parent, star, star is crown) for star in stars for parent in star.parents]
    parts += [part for star in stars for part in _star(star, star in shining, star is crown)]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    )
    return "\n".join([f'{opening} font-family="Georgia, serif" text-anchor="middle">', *parts, "</svg>\n"])


def _trace(boards: Sequence[Board]) -> tuple[list[_Star], list[_Star], _Star | None]:
    """Every star, those still on the table, and the winning constellation."""
    on_table = {sheet.words[0].key: _Star(sheet.words[0].text, seat, 0) for seat, sheet in enumerate(boards[0].sheets)}
    stars, crown = list(on_table.values()), None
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
            crown = _Star(move.secret.text, seat, 1 + max(star.row for star in stars), parents)
            stars.append(crown)
    return stars, list(on_table.values()), crown


def _lay_out(stars: list[_Star], seats: int) -> list[int]:
    """Give each player a lane, and put each star near its parents. Returns the lanes' edges."""
    crowds = Counter((star.seat, star.row) for star in stars)
    lanes = [_MARGIN]
    for seat in range(seats):
        widest = max(count for (owner, _), count in crowds.items() if owner == seat)
        lanes.append(lanes[-1] + max(widest * _GAP + _MARGIN, 720 // seats))
    rng = random.Random(len(stars))
    for seat, row in sorted(crowds, key=lambda crowd: crowd[1]):
        beside = [star for star in stars if (star.seat, star.row) == (seat, row)]
        beside.sort(key=lambda star: sum(parent.x for parent in star.parents) / max(len(star.parents), 1))
        for place, star in enumerate(beside):
            star.x = lanes[seat] + (lanes[seat + 1] - lanes[seat]) * (place + 0.5) / len(beside) + rng.uniform(-14, 14)
            star.y = _TOP + row * _ROW + rng.uniform(-12, 12)
    return lanes


def _dust(width: int, height: int) -> list[str]:
    rng = random.Random(0)
    return [
        f'<circle cx="{rng.randrange(width)}" cy="{rng.randrange(height)}" r="{rng.choice((0.5, 0.7, 1))}" '
        'fill="#ffffff" opacity="0.4"/>'
        for _ in range(min(width * height // 4000, 400))
    ]


def _line(parent: _Star, star: _Star, crowning: bool) -> str:
    pen = 'stroke="#ffffff" stroke-width="2"' if crowning else f'stroke="{_COLOURS[star.seat]}" opacity="0.5"'
    return (
        f'<line x1="{parent.x:.0f}" y1="{parent.y:.0f}" x2="{star.x:.0f}" y2="{star.y:.0f}" {pen} '
        f'stroke-dasharray="{_DASHES.get(star.operation, "none")}"/>'
    )


def _star(star: _Star, shining: bool, crowning: bool) -> list[str]:
    colour = "#ffffff" if crowning else _COLOURS[star.seat]
    radius = 9 if crowning else 5 if shining else 3
    centre = f'cx="{star.x:.0f}" cy="{star.y:.0f}" fill="{colour}"'
    return [
        f'<circle {centre} r="{radius * 2.4:.0f}" opacity="0.15"/><circle {centre} r="{radius}"/>',
        _text(
            star.x,
            star.y + radius + 17,
            star.text,
            colour if shining or crowning else "#aab1d8",
            22 if crowning else 15,
        ),
        _text(star.x, star.y - radius - 7, star.operation.lower(), "#7780b3", 10),
    ]


def _text(x: float, y: float, text: str, colour: str, size: int) -> str:
    outline = 'stroke="#0b1030" stroke-width="4" paint-order="stroke"'
    return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}" {outline}>{escape(harmless(text))}</text>'
