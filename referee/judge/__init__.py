"""Turns a move or a scene into claims, hears the sources, and advises with evidence."""
