"""The commands, the typed moves and the screen."""
