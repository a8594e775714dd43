"""The story games at the keyboard."""
