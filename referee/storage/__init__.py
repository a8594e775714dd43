"""What is kept for the user: records of games, settings and precedents."""
