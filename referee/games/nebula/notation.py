"""Reading Nebula moves as people type them."""

import difflib
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass

from referee.errors import BadInput
from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Declaration,
    Draw,
    Haloes,
    Inversion,
    NebulaMove,
    Pass,
    Resignation,
    Sundering,
    Transmutation,
    Word,
)
from referee.games.nebula.state import Board
from referee.games.nebula.typed_words import read_word
from referee.text import visible
from referee.words.spelling import word_key

EXAMPLES = {
    "sunder": "sunder cottage into walls and roof",
    "absorb": "absorb hero and armour into knight",
    "invert": "invert day into night",
    "transmute": "transmute lizard into dragon",
    "comet": "comet roof",
    "declare": "declare mast, hull, sail",
    "halo": "halo roof",
    "unhalo": "unhalo roof",
}
_OTHER_NAMES = {
    "sunder": "sundering split",
    "absorb": "absorption merge combine",
    "invert": "inversion",
    "transmute": "transmutation",
    "comet": "steal take",
    "declare": "constellation",
    "halo": "haloes halos guard",
    "unhalo": "",
    "fit": "",
}
_VERBS = {name: verb for verb, others in _OTHER_NAMES.items() for name in (verb, *others.split())}
_PLAIN_MOVES: dict[str, NebulaMove] = {"pass": Pass(), "resign": Resignation(), "draw": Draw()}
_FIRST_PERSON = re.compile(rf"^\s*I(?:['’]ll| will)? (?=(?:{'|'.join([*_VERBS, *_PLAIN_MOVES])})\b)", re.I)
_ARROW = re.compile(r"\s*(?:[-=–—]*>|[→⇒=])\s*")
_JOINS = (_ARROW, *(re.compile(rf"\s+{word}\s+", re.I) for word in ("(?:into|in to)", "as", "to")))
# From the surest sign of a list to the least, so that "salt and pepper, plate" is two terms.
_SEPARATORS = tuple(
    re.compile(pattern, re.I)
    for pattern in (r"\s*[+,](?:\s*and\s)?\s*", r"\s*[+,&](?:\s*and\s)?\s*|\s+(?:and|with)\s+", r"[\s+,&]+(?:and\s+)?")
)
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_TIE = "\N{WORD JOINER}"  # Stands for the spaces inside quotes, so that no list is split there.


class NotAMove(BadInput):
    """A line that does not even look like a move."""


@dataclass(frozen=True)
class _Clause:
    """A verb, the words before the arrow, and those after it."""

    verb: str
    left: str
    right: str


def read_move(line: str, board: Board, secret: Callable[[], Word]) -> NebulaMove:
    """Read a move in a game. `secret` is only called for a declaration that does not name its word."""
    line = _FIRST_PERSON.sub("", line)
    if plain_move := _PLAIN_MOVES.get(line.lower().strip("/.! ")):
        return plain_move
    clauses = [_clause(part, {word.key for word in board.words}) for part in line.split(";") if part.strip()]
    changes = [clause for clause in clauses if clause.verb in ("halo", "unhalo")]
    others = [clause for clause in clauses if clause not in changes]
    if len(others) > 1 or not clauses:
        raise BadInput("A turn is one operation. Only haloes can follow it after a semicolon.")
    if not others:
        return _haloes(changes, board.words)

    clause = others[0]
    if clause.verb == "declare":
        stars = _listed(clause, board.words)
        return Declaration(stars, _word(clause.right) if clause.right else secret())
    if clause.verb == "comet":
        owners = "|".join(re.escape(seat.name) for seat in board.seats)
        taken = re.sub(rf"^({owners})['’]s\s+|\s+from\s+({owners})$", "", clause.left, flags=re.I)
        return Comet(_word(taken), haloes=_haloes(changes, board.words) if changes else None)
    used, made = _sides(clause)
    haloes = _haloes(changes, board.words + made) if changes else None
    if clause.verb == "sunder":
        return Sundering(used[0], (made[0], made[1]), haloes=haloes)
    if clause.verb == "absorb":
        return Absorption((used[0], used[1]), made[0], haloes=haloes)
    return (Inversion if clause.verb == "invert" else Transmutation)(used[0], made[0], haloes=haloes)


def read_operation(line: str) -> tuple[str, list[str]]:
    """Read a move with no sheets to look at: its operation, and the words that it uses and then makes."""
    clause = _clause(line.partition(";")[0], ())
    if clause.verb in ("comet", "halo", "unhalo"):
        raise BadInput("A Comet or a halo has no meaning to judge.")
    if clause.verb == "fit":
        return "fit", [_word(clause.left).text]
    if clause.verb == "declare":
        stars = _split(clause.left, lambda terms: len(terms) >= 3) or []
        return "constellation", [_word(text).text for text in (*stars, clause.right) if text]
    used, made = _sides(clause)
    return clause.verb, [word.text for word in used + made]


def names_a_declaration(line: str) -> bool:
    """Whether the line starts with "declare", or another name for it."""
    return _VERBS.get(_FIRST_PERSON.sub("", line).lower().strip("/ ").partition(" ")[0]) == "declare"


def not_understood(line: str, commands: Collection[str]) -> str:
    first = line.split()[0].lower() if line.split() else ""
    likely = difflib.get_close_matches(first, [*_VERBS, *commands], n=1, cutoff=0.7)
    guess = f"Did you mean {likely[0]}?" if likely else f"A move looks like this: {EXAMPLES['sunder']}."
    return f"That is not a move. {guess} Type help for more."


def _clause(text: str, on_table: Collection[str]) -> _Clause:
    tidy = " ".join(visible(" ".join(text.split())).split()).rstrip(".!?").lstrip("/")
    tidy = _QUOTED.sub(lambda quoted: quoted[1].strip().replace(" ", _TIE), tidy)
    first, _, rest = tidy.partition(" ")
    verb = _VERBS.get(first.lower().rstrip(":"))
    if _ARROW.search(tidy):
        # In "comet -> ice + dust" and "guard dog -> dog + duty", what looks like a verb is part of a word.
        left = _ARROW.split(tidy)[0]
        is_word = word_key(left) in on_table or not re.match(r"[^+,&=>→–—-]", rest)
        if not verb or is_word or verb in ("comet", "halo", "unhalo"):
            return _unnamed(*_halves(tidy))
    if not verb:
        raise NotAMove(not_understood(tidy, ()))
    if not rest:
        raise BadInput(f"Name the words too, like this: {EXAMPLES.get(verb, 'fit rocket')}")
    return _Clause(verb, *((rest, "") if verb in ("comet", "halo", "unhalo", "fit") else _halves(rest)))


def _halves(text: str) -> tuple[str, str]:
    left, right = next((parts for join in _JOINS if len(parts := join.split(text, maxsplit=1)) == 2), (text, ""))
    return left, right


def _unnamed(left: str, right: str) -> _Clause:
    """The shape of a move with an arrow says which it is."""
    for separator in _SEPARATORS[:2]:
        before, after = (len(separator.split(side)) for side in (left, right))
        if before > 1 or after > 1:
            return _Clause("sunder" if after > 1 else "absorb" if before == 2 else "declare", left, right)
    word, into = _word(left), _word(right)
    raise BadInput(f'One word into one could be either: "invert {word} into {into}" or "transmute {word} into {into}".')


def _sides(clause: _Clause) -> tuple[tuple[Word, ...], tuple[Word, ...]]:
    """The words that an operation uses, and those it makes."""
    counts = {"sunder": (1, 2), "absorb": (2, 1), "invert": (1, 1), "transmute": (1, 1)}
    if clause.verb not in counts:
        raise NotAMove(not_understood("", ()))
    uses, makes = counts[clause.verb]
    if clause.right:
        used, made = _exactly(clause.left, uses), _exactly(clause.right, makes)
    else:
        words = _exactly(clause.left, uses + makes)
        used, made = words[:uses], words[uses:]
    if not used or not made:
        spelled = {1: "one word", 2: "two words"}
        raise BadInput(
            f"To {clause.verb} is to turn {spelled[uses]} into {spelled[makes]}, like this: {EXAMPLES[clause.verb]}"
        )
    return used, made


def _exactly(text: str, count: int) -> tuple[Word, ...]:
    if count == 1:
        return () if re.search("[+,]", text) else (_word(text),)
    return tuple(map(_word, _split(text, lambda terms: len(terms) == count) or ()))


def _listed(clause: _Clause, known: Collection[Word]) -> tuple[Word, ...]:
    """Any number of words, split so that all are on the table if that can be done."""
    keys = {word.key for word in known}
    terms = _split(clause.left, lambda terms: all(word_key(term.replace(_TIE, " ")) in keys for term in terms))
    return tuple(map(_word, terms or _SEPARATORS[1].split(clause.left)))


def _haloes(clauses: list[_Clause], known: Collection[Word]) -> Haloes:
    on, off = (
        tuple(word for clause in clauses if clause.verb == verb for word in _listed(clause, known))
        for verb in ("halo", "unhalo")
    )
    return Haloes(on, off)


def _split(text: str, suits: Callable[[list[str]], bool]) -> list[str] | None:
    ways = ([term for term in separator.split(text) if term] for separator in _SEPARATORS)
    return next((terms for terms in ways if suits(terms)), None)


def _word(text: str) -> Word:
    return read_word(text.replace(_TIE, " "))
