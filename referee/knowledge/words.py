"""From typed text to a word that may go on a sheet."""

from referee.errors import BadInput
from referee.games.nebula.moves import Word
from referee.knowledge.slurs import is_slur
from referee.knowledge.spelling import word_key
from referee.text import phrase


def read_word(text: str) -> Word:
    """Raises BadInput for what is empty, too long or a slur, which it does not repeat."""
    typed = phrase(text, "word")
    if is_slur(typed):
        raise BadInput("One of those words is a slur, and the referee will not use it. Choose another.")
    key = word_key(typed)
    if not key:
        raise BadInput(f'"{typed}" is not a word. It needs at least one letter.')
    return Word(typed, key)
