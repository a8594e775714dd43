"""What a Nebula player's taps mean. These run on the table's thread, and may return a note for that player alone."""

from referee.errors import BadInput
from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Draw,
    Haloes,
    Inversion,
    NebulaMove,
    Pass,
    Resignation,
    Sundering,
    Transmutation,
    Word,
    as_typed,
)
from referee.games.nebula.state import Board
from referee.games.nebula.typed_words import read_word
from referee.judge.referee import Referee
from referee.table.actions import Action, AskSecondOpinion, GiveStart, Object, Propose, WriteScrap
from referee.table.nebula import NebulaTable
from referee.table.views import NebulaView
from referee.text import MOST_CHARACTERS
from referee.web.forms import NOT_OFFERED, Form
from referee.web.sitting import Sitting

_PLAIN_TAPS: dict[str, Action] = {
    "pick-scrap": WriteScrap(),
    "pick-start": GiveStart(),
    "pass": Propose(Pass()),
    "resign": Propose(Resignation()),
    "draw": Propose(Draw()),
    "second-opinion": AskSecondOpinion(),
}
_TAKES = {
    "sunder": "A Sundering takes one of your words. Tap just that one.",
    "absorb": "An Absorption takes two words, and one must be yours. Tap those two.",
    "invert": "An Inversion takes one of your words. Tap just that one.",
    "transmute": "A Transmutation takes one of your words. Tap just that one.",
    "comet": "A Comet takes one word of another player's. Tap just that one.",
}


def tap(sitting: Sitting, table: NebulaTable, referee: Referee, seat: int, form: Form) -> str | None:
    version, view = sitting.version_in(form.at), table.view(seat)
    match form.do:
        case "nudge":
            return table.hint(seat).nudge
        case "hint":
            return f"Try: {as_typed(table.hint(seat).move)}."
        case "object":  # It names its move, and so outlasts an AI's turn.
            past = next((one for one in view.latest if one.position == form.number("position")), None)
            if not past or not isinstance(move := past.played.move, NebulaMove) or as_typed(move) != form.text("move"):
                raise BadInput("That move has been taken back.")
            sitting.act(seat, Object(position=past.position), None)
        case "scrap":
            sitting.act(seat, WriteScrap(_scrap(sitting, referee, seat, _typed(form, "word"))), version)
        case "start":
            sitting.act(seat, GiveStart(_typed(form, "word")), version)
        case "halo" if view.board:
            word = _on_table(view.board, form.text("word"))
            is_on = word.key in view.board.sheets[seat].haloes
            sitting.act(seat, Propose(Haloes(off=(word,)) if is_on else Haloes(on=(word,))), version)
        case "move" if view.board:
            sitting.act(seat, Propose(_move(view, view.board, form)), version)
        case plain if plain in _PLAIN_TAPS:
            sitting.act(seat, _PLAIN_TAPS[plain], version)
        case _:
            raise BadInput(NOT_OFFERED)
    return None


def _scrap(sitting: Sitting, referee: Referee, seat: int, typed: str) -> str:
    """A likely slip is queried once, since nobody could mend it after the deal."""
    if sitting.queried_scraps.get(seat) != typed and len(typed) <= MOST_CHARACTERS["word"]:
        sitting.queried_scraps[seat] = typed
        if likely := referee.spelling_suggestion(typed):
            raise BadInput(f"Did you mean “{likely}”? Change it, or send it again to keep it as it is.")
    return typed


def _move(view: NebulaView, board: Board, form: Form) -> NebulaMove:
    operation, used = form.text("operation"), [_on_table(board, key) for key in form.every("word")]
    if operation == "declare":
        return Declaration(tuple(used), view.secret or read_word(_typed(form, "first")))
    if operation not in _TAKES:
        raise BadInput("Tap a word, and then what to do with it.")
    if len(used) != (2 if operation == "absorb" else 1):
        raise BadInput(_TAKES[operation])
    fields = {"sunder": ("first", "second"), "comet": ()}.get(operation, ("first",))
    made = [read_word(_typed(form, field)) for field in fields]
    guarded = tuple(word for word, field in zip(made, fields, strict=True) if form.text(f"halo-{field}"))
    haloes = Haloes(on=guarded) if guarded else None
    match operation:
        case "sunder":
            return Sundering(used[0], (made[0], made[1]), haloes=haloes)
        case "absorb":
            return Absorption((used[0], used[1]), made[0], haloes=haloes)
        case "comet":
            return Comet(used[0], haloes=Haloes(on=(used[0],)) if form.text("halo-taken") else None)
    return (Inversion if operation == "invert" else Transmutation)(used[0], made[0], haloes=haloes)


def _typed(form: Form, field: str) -> str:
    """A phone's keyboard puts a full stop after two spaces."""
    if not (typed := form.text(field).rstrip(" .,")):
        raise BadInput("Type the second new word too." if field == "second" else "Type the word first.")
    return typed


def _on_table(board: Board, key: str) -> Word:
    if not (word := next((word for word in board.words if word.key == key), None)):
        raise BadInput("That word is no longer on the table. Look again.")
    return word
