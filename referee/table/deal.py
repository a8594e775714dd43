"""Drawing Nebula's words: the deal of the scraps, and the book of a cooperative game."""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from referee.errors import BadInput
from referee.games.nebula.moves import Word
from referee.knowledge.slurs import may_offend
from referee.knowledge.spelling import word_key
from referee.knowledge.words import read_word

MOST_BOOK_MEGABYTES = 100
_FAMILIAR = 30  # A Space lists its most familiar words first.
_BOOK_WORDS = 300


def draw(words: Sequence[str], count: int, rng: random.Random, taken: Sequence[Word] = ()) -> list[Word]:
    """Different words, none of them taken, from the familiar end of a list."""
    free = {word.key: word for word in map(read_word, words)}
    for word in taken:
        free.pop(word.key, None)
    if len(free) < count:
        raise BadInput("The referee knows too few words for that Space. Choose another: `referee spaces` lists some.")
    return rng.sample(list(free.values())[: max(_FAMILIAR, count)], count)


def deal(scraps: Sequence[Word], players: int, rng: random.Random) -> tuple[Word, ...]:
    """One scrap each, which may be their own. Any left over stay face down."""
    return tuple(rng.sample(list(scraps), players))


def draw_from_book(path: Path, count: int, rng: random.Random, is_playable: Callable[[str], bool]) -> list[Word]:
    """Different words from among the things that a book speaks of most."""
    found: dict[str, str] = {}
    for word, _ in Counter(re.findall(r"[^\W\d_]{3,30}", _read_book(path).lower())).most_common(50_000):
        if len(found) < _BOOK_WORDS and not may_offend(word) and is_playable(word):
            found.setdefault(word_key(word), word)
    if len(found) < count:
        raise BadInput(
            f"{path} has {len(found)} words that can be played, and this game needs {count}. "
            "Use a longer English text, saved as plain text in UTF-8."
        )
    return [read_word(word) for word in rng.sample(sorted(found.values()), count)]


def _read_book(path: Path) -> str:
    try:
        if path.stat().st_size > MOST_BOOK_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} is over {MOST_BOOK_MEGABYTES} MB, the limit for a book. Use a part of it.")
        # English words read the same in every Western encoding, so the odd other letter can be let go.
        return unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise BadInput(f"Cannot read the book {path}: {error.strerror}. Give the path of a text file.") from error
