"""Drawing the words of a cooperative game from a book: plain text, a PDF or an EPUB."""

import io
import logging
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from referee.errors import BadInput
from referee.games.nebula.moves import Word
from referee.games.nebula.typed_words import read_word
from referee.text import visible
from referee.words.slurs import may_offend
from referee.words.spelling import word_key

MOST_BOOK_MEGABYTES = 100
_BOOK_WORDS = 300
_WAY_OUT = "A book must be plain text, a PDF or an EPUB."
# Formats that are text to a computer, but whose markup would be dealt as words.
_MARKUP = {".csv", ".fb2", ".htm", ".html", ".json", ".jsonl", ".svg", ".tex", ".xhtml", ".xml"}
_TAGGED = re.compile(r"\s*<(?:\?xml|!doctype|html)|(?:.{0,500}?</\w+>){3}", re.I | re.S)
_GUTENBERG_START = re.compile(r"\*{3}\s*START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*{3}|\*END\*.*SMALL PRINT.*", re.I)
_GUTENBERG_END = re.compile(r"^[*\s]{0,9}END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I | re.M)


def draw_from_book(path: Path, count: int, rng: random.Random, is_playable: Callable[[str], bool]) -> list[Word]:
    """Different words from among the things that a book speaks of most."""
    found: dict[str, str] = {}
    for word, _ in Counter(re.findall(r"[^\W\d_]{3,30}", read_book(path).lower())).most_common(50_000):
        if len(found) < _BOOK_WORDS and not may_offend(word) and is_playable(word):
            found.setdefault(word_key(word), word)
    if len(found) < count:
        raise BadInput(
            f"{path} has {len(found)} words that can be played, and this game needs {count}. "
            "Use a longer book in English. A scan of pages holds no words."
        )
    return [read_word(word) for word in rng.sample(sorted(found.values()), count)]


def read_book(path: Path) -> str:
    """A book's own words, without Project Gutenberg's header and licence. Raises BadInput."""
    try:
        if path.stat().st_size > MOST_BOOK_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} is over {MOST_BOOK_MEGABYTES} MB, the limit for a book. Use a part of it.")
        content = path.read_bytes()
    except OSError as error:
        raise BadInput(f"Cannot read the book {path}: {error.strerror}. {_WAY_OUT}") from error
    text = unicodedata.normalize("NFKC", visible("\n".join(_text_of(path, content).splitlines())))
    return _GUTENBERG_END.split(_GUTENBERG_START.split(text, maxsplit=1)[-1], maxsplit=1)[0]


def _text_of(path: Path, content: bytes) -> str:
    import filetype

    kind = "pdf" if b"%PDF-" in content[:1024] else filetype.guess_extension(content)
    if kind == "zip" and path.suffix.lower() == ".epub":  # Zipped again by hand, with its files in another order.
        kind = "epub"
    if reader := {"pdf": _pdf_text, "epub": _epub_text}.get(kind):
        try:
            return reader(content)
        except Exception as error:  # Each library fails in its own ways on a damaged file.
            raise BadInput(f"{path} is a damaged or locked {kind.upper()} file. Use another copy.") from error
    text = _plain_text(content)
    # Some formats are known by two letters alone, with which a text may also begin.
    if text is None or kind in ("rtf", "ps") or path.suffix.lower() in _MARKUP or _TAGGED.match(text):
        named = (kind or path.suffix[1:]).upper()
        what = f"is in the {named} format" if named not in ("", "TXT", "PDF", "EPUB") else "is not plain text"
        raise BadInput(f"{path} {what}. {_WAY_OUT} Save it as one of those.")
    return text


def _plain_text(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252", "mac_roman"]).best()
    return None if best is None or "\0" in str(best) else str(best)


def _pdf_text(content: bytes) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    return re.sub(r"(?<=\w)[-\u00ad]\n(?=[a-z])", "", text)  # "wind-" and "mill" are one word, broken at a line's end.


def _epub_text(content: bytes) -> str:
    from bs4 import BeautifulSoup
    from ebooklib import epub

    book = epub.read_epub(io.BytesIO(content), {"ignore_ncx": True})
    chapters = (book.get_item_with_id(name) for name, _ in book.spine)
    pages = (BeautifulSoup(chapter.get_body_content(), "html.parser") for chapter in chapters if chapter.is_chapter())
    return "\n".join(page.get_text("\n") for page in pages)
