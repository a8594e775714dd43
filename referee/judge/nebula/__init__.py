"""The Nebula judge: is a move fair? Only `Referee` asks it."""
