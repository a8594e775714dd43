"""Nebula, by Henri Kermarrec: turn words into other words until three of them make up your secret."""
