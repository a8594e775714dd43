"""The co-narrator that needs no LLM: it remembers the story, answers it from data/narration, and plays the game."""

from referee.players.narrator.co_narrator import CoNarrator
from referee.players.narrator.suggestions import ideas

__all__ = ["CoNarrator", "ideas"]
