"""The rules of Nebula that can be counted. Whether a move is fair is for the table to say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.errors import BadInput, IllegalMove
from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Draw,
    Haloes,
    NebulaMove,
    NewStart,
    Operation,
    Pass,
    Resignation,
    TimeUp,
    Word,
    words_made,
    words_used,
)
from referee.games.nebula.state import MOST_HALOES, Board, Nebula, NebulaSetup, Played, Sheet, View
from referee.games.rulebooks import NEBULA


def start(setup: NebulaSetup) -> Nebula:
    NEBULA.check_seats(setup.seats)
    if not len(setup.seats) == len(setup.starts) == len(setup.secrets):
        raise BadInput("Every player needs one starting word and one secret.")
    if twice := _repeated(setup.starts):
        raise BadInput(f'No word stands twice on the table, but "{twice}" starts two sheets. Change one of them.')
    sheets = tuple(Sheet(seat, (word,)) for seat, word in zip(setup.seats, setup.starts, strict=True))
    return Nebula(Board(setup.space, setup.size, setup.goal, sheets), setup.secrets)


def apply(game: Nebula, move: NebulaMove, stands: bool = True) -> Nebula:
    """The game after the table's vote on a move. Raises IllegalMove."""
    board = after(game.view(game.board.turn), move, stands)
    if board.over:
        revealed = zip(board.sheets, game.secrets, strict=True)
        board = replace(board, sheets=tuple(replace(sheet, revealed=own or sheet.revealed) for sheet, own in revealed))
    return replace(game, board=board)


def after(view: View, move: NebulaMove, stands: bool = True) -> Board:
    """The board after a move, which the mover can work out from their own view. Raises IllegalMove."""
    board = view.board
    if board.over:
        raise IllegalMove("The game is over.")
    if isinstance(move, Declaration):
        moved = _declare(view, move, stands)
    else:
        moved = _move(board, move)
        moved = moved if stands else board
    return replace(moved, history=(*board.history, Played(board.turn, move, stands)))


def _move(board: Board, move: NebulaMove) -> Board:
    if isinstance(move, Operation):
        return _next_turn(_operate(board, move))
    match move:
        case Haloes():
            return _change_haloes(board, move)
        case NewStart(word):
            if board.mover.words:
                raise IllegalMove("Only an empty sheet gets a new starting word.")
            _check_new(board, word)
            return _with_sheet(board, board.turn, words=(word,))
        case Pass():
            return _next_turn(board)
        case Resignation():
            return _resign(board)
        case Draw():
            return replace(board, ending="drawn")
        case TimeUp() if board.goal:
            return replace(board, ending="time")
    raise IllegalMove("That is not a move of this game.")


def _operate(board: Board, operation: Operation) -> Board:
    used, made = words_used(operation), words_made(operation)
    if operation.advanced and operation.name not in board.advanced_left(board.turn):
        who = "the team" if board.goal else board.mover.seat.name
        raise IllegalMove(f"{operation.name} can be used once in a game, and {who} has used it.")
    if twice := _repeated(used + made):
        raise IllegalMove(f'The words of an operation must all differ, but "{twice}" is there twice.')
    _check_owners(board, operation)
    for word in made:
        _check_new(board, word)

    gained = made or tuple(word for word in board.words if word.key == used[0].key)
    erased = {word.key for word in used}
    sheets = tuple(
        replace(
            sheet, words=tuple(word for word in sheet.words if word.key not in erased), haloes=sheet.haloes - erased
        )
        for sheet in board.sheets
    )
    mover = sheets[board.turn]
    spent = mover.spent | {operation.name} if operation.advanced else mover.spent
    board = _with_sheet(replace(board, sheets=sheets), board.turn, words=mover.words + gained, spent=spent)
    return _change_haloes(board, operation.haloes) if operation.haloes else board


def _check_owners(board: Board, operation: Operation) -> None:
    name = board.mover.seat.name
    taken = [
        (word, board.sheets[owner]) for word in words_used(operation) if (owner := _owner(board, word)) != board.turn
    ]
    if isinstance(operation, Comet):
        if not taken:
            raise IllegalMove(f"A Comet takes another player's word, and \"{operation.word}\" is already {name}'s.")
    elif isinstance(operation, Absorption):
        if len(taken) == 2:
            first, second = operation.words
            raise IllegalMove(
                f'Absorption needs a word of your own, and neither "{first}" nor "{second}" is {name}\'s.'
            )
    elif taken:
        word, sheet = taken[0]
        raise IllegalMove(f'{operation.name} works on your own words, and "{word}" is {sheet.seat.name}\'s.')
    for word, sheet in taken:
        if word.key in sheet.haloes:
            raise IllegalMove(f'A halo guards {sheet.seat.name}\'s "{word}": other players cannot touch it.')


def _owner(board: Board, word: Word) -> int:
    owner = board.owner(word)
    if owner is None:
        own = ", ".join(map(str, board.mover.words)) or "no words"
        raise IllegalMove(f'"{word}" is not on any sheet. {board.mover.seat.name} has {own}.')
    return owner


def _check_new(board: Board, word: Word) -> None:
    for sheet in board.sheets:
        if standing := sheet.find(word):
            same = "" if standing.text == word.text else f', which is the same word as "{word}"'
            raise IllegalMove(f'No word stands twice on the table: {sheet.seat.name} has "{standing}"{same}.')


def _change_haloes(board: Board, change: Haloes) -> Board:
    sheet = board.mover
    for word in change.on + change.off:
        if not sheet.find(word):
            raise IllegalMove(f'Haloes are for your own words, and "{word}" is not on {sheet.seat.name}\'s sheet.')
    haloes = (sheet.haloes - {word.key for word in change.off}) | {word.key for word in change.on}
    if len(haloes) > MOST_HALOES:
        raise IllegalMove(
            f'A player has at most three haloes, so there is none for "{change.on[-1]}". Free one with: unhalo WORD'
        )
    return _with_sheet(board, board.turn, haloes=haloes)


def _declare(view: View, declaration: Declaration, stands: bool) -> Board:
    board = view.board
    if twice := _repeated(declaration.words):
        raise IllegalMove(f'The words of a constellation must all differ, but "{twice}" is there twice.')
    if len(declaration.words) < board.size:
        raise IllegalMove(f"A constellation needs at least {board.size} words, not {len(declaration.words)}.")
    for word in declaration.words:
        owner = _owner(board, word)
        if owner != board.turn and not board.goal:
            raise IllegalMove(f'You declare with your own words, and "{word}" is {board.sheets[owner].seat.name}\'s.')
    if view.secret and view.secret.key != declaration.secret.key:
        raise IllegalMove(f'You can only declare the word you were dealt, so leave out "as {declaration.secret}".')
    board = _with_sheet(board, board.turn, revealed=view.secret or declaration.secret)
    return replace(board, ending="won", winner=board.turn) if stands else _next_turn(board)


def _resign(board: Board) -> Board:
    board = _with_sheet(board, board.turn, resigned=True, haloes=frozenset())
    left = [number for number, sheet in enumerate(board.sheets) if not sheet.resigned]
    if len(left) == 1 and not board.goal:
        return replace(board, ending="resigned", winner=left[0])
    if board.goal or all(board.sheets[number].seat.is_ai for number in left):
        return replace(board, ending="resigned")
    return _next_turn(board)


def _next_turn(board: Board) -> Board:
    turn = board.neighbour(1)
    return replace(board, turn=turn, round=board.round + (turn <= board.turn))


def _with_sheet(board: Board, seat: int, **changes: Any) -> Board:
    sheets = list(board.sheets)
    sheets[seat] = replace(sheets[seat], **changes)
    return replace(board, sheets=tuple(sheets))


def _repeated(words: Sequence[Word]) -> Word | None:
    keys = [word.key for word in words]
    return next((word for position, word in enumerate(words) if word.key in keys[:position]), None)
