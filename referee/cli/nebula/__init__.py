"""Nebula at the keyboard."""
