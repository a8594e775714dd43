"""The rules of each game: frozen data and pure functions, with no I/O and no meaning."""
