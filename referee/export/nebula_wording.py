"""Saying how a game of Nebula has ended."""

from referee.games.nebula.state import Board


def outcome(board: Board) -> str:
    winner = board.sheets[board.winner] if board.winner is not None else None
    if board.ending == "won" and winner:
        return f"{'The team' if board.goal else winner.seat.name} wins with {winner.revealed}!"
    if board.ending == "resigned":
        return f"{winner.seat.name} wins, as the last player left." if winner else "The game is given up."
    return "Time is up: the team loses." if board.ending == "time" else "The game is a draw."
