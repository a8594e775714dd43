"""AI opponents and co-narrators. Each sees only the view of its own seat."""
