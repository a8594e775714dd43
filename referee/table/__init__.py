"""The flow of a game as data: set-up, turns, advice, votes, undo, clock and AI turns. It never prompts or prints."""
