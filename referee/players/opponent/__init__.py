"""The Nebula player that needs no LLM: it plans a route to its secret, and has the referee check each step."""

from referee.players.opponent.player import Hint, Opponent, Proposal

__all__ = ["Hint", "Opponent", "Proposal"]
