"""A game in progress and all that is stored: records, precedents and settings."""
