"""What the planner asks the referee: which words make up a secret, and whether a move is beyond dispute."""

from collections.abc import Collection, Iterable
from functools import cache

from referee.games.nebula.moves import NebulaMove, Word
from referee.games.nebula.state import Board
from referee.judge.asking import move_question
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.verdict import SURE
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS, Entry
from referee.players.opponent.web import Links, as_listed, key_of, web
from referee.words.spelling import word_key

_PLAINLY = 0.9
_PROBABLY = 0.55
_FITS = 0.7
_MOST_PARTS = 6
_MOST_GUESSES = 30


class Counsel:
    """Asks the referee for the planner, and keeps the answers, but for `approves`, which follows new precedents.

    A word that is given by `name` is in one sense, as in the web.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._chance = cache(self._ask)
        self._entry_at_home = cache(referee.entry_at_home)
        self._guesses_ahead = cache(referee.guesses_ahead)
        self.hallmarks = cache(referee.hallmarks)
        self.may_fit = cache(self._may_fit)
        self.fits = cache(self._fits)
        self.space_words = cache(self._space_words)

    def at_home(self, word: Word, space: str) -> str:
        """The name of the sense that a word has in the Space, with nothing else to go by."""
        entry = self._entry_at_home(word.text, space)
        return entry.name if entry else word.key

    def links(self, name: str, word: Word, space: str) -> Links:
        """For a word that the lexicon lacks, they are the guesses that the referee is sure of."""
        if name in web().links or word.text in lexicon() or " (" in name:
            return web().links.get(name, Links())
        return Links(loose=tuple(name for name in self._guesses(word, space) if self._holds(word, name) >= SURE))

    def stars(self, secret: Word, board: Board, on_table: Collection[str], patient: bool) -> list[str]:
        """The words that hold for a secret, surest first. Close calls are only used when little else is known.

        While it is `patient`, it seeks only the plainest terms, though it takes any part that is already to hand.
        """
        enough = board.size + 2
        names: list[str] = []
        if entry := self._entry_at_home(secret.text, board.space):
            plainest = (
                *(entry.best or (*entry.kind[:1], *entry.defined[:3])),
                *entry.parts[:_MOST_PARTS],
                *entry.made[:1],
            )
            names = _names(entry, plainest if patient else (*plainest, *entry.terms(*FAIR_FIELDS)))
            names = [name for name in names if web().is_familiar(name) or name in on_table]
            names += [name for name in _names(entry, entry.parts) if name in on_table]
        if len(names) < (board.size if entry and patient else enough):
            names += [*self._guesses(secret, board.space), *on_table]
        things = [name for name in dict.fromkeys(names) if self._referee.is_playable(key_of(name))]
        if not entry and patient and len(things) >= enough:  # A definition's "small" and "narrow" lead it astray.
            names = things
        chances = {name: self._holds(secret, name) for name in names}
        ranked = sorted(chances, key=lambda name: -chances[name])
        within_reach = [name for name in ranked if name in web().wholes][: enough if entry else 2 * enough]
        least = SURE if patient and sum(chance >= SURE for chance in chances.values()) >= board.size else _PROBABLY
        return [name for name in ranked if chances[name] >= (least if name in within_reach else _PLAINLY)]

    def kinds(self, secret: Word) -> set[str]:
        """The keys of the broader kinds of a secret, of which a constellation may use one."""
        return self._referee.broader_kinds(secret.text)

    def guesses_ahead(self, secret: Word, stars: Iterable[str], space: str) -> int:
        """How many other things a listener would think of first."""
        return self._guesses_ahead(secret.text, tuple(sorted(map(key_of, stars))), space)

    def holds(self, whole: Word, term: Word) -> float:
        return self._chance(Question("sunder", whole.text, (term.text,)))

    def expects_approval(self, move: NebulaMove) -> bool:
        """Whether a move is likely to stand.

        Quicker than `approves`, for looking ahead: it leaves out the Space, and may be an old answer.
        """
        question = move_question(move, "")
        return not question or self._chance(question) >= SURE

    def approves(self, move: NebulaMove, space: str, surely: bool = True) -> bool:
        if not (question := move_question(move, space)):
            return True
        ruling = self._referee.rule(question)
        return (ruling.verdict if surely else ruling.lean) == "approve"

    def _holds(self, whole: Word, name: str) -> float:
        return self.holds(whole, web().word(name))

    def _may_fit(self, name: str, space: str) -> bool:
        """Quick enough to ask of every word in a search."""
        entry = web().entries.get(name)
        return not (entry and self._referee.is_out_of_place(entry, space))

    def _fits(self, name: str, space: str) -> bool:
        chance = self._referee.chance_of_fitting(web().word(name).text, web().entries.get(name), space)
        return chance >= _FITS and self.may_fit(name, space)

    def _space_words(self, space: str) -> set[str]:
        return set(map(word_key, self._referee.words_of_space(space)))

    def _ask(self, question: Question) -> float:
        ruling = self._referee.rule(question)
        return ruling.confidence if ruling.lean == "approve" else 1 - ruling.confidence

    def _guesses(self, word: Word, space: str) -> list[str]:
        """Familiar words that may hold."""
        likely = [name for name in self._referee.likely_terms(word.text) if key_of(name) != word.key]
        names = (
            name if " (" in name else self.at_home(web().word(name), space) for name in likely[: 2 * _MOST_GUESSES]
        )
        return list(dict.fromkeys(filter(web().is_familiar, names)))[:_MOST_GUESSES]


def _names(entry: Entry, terms: Iterable[str]) -> list[str]:
    return [name for term in terms if (name := as_listed(entry, word_key(term)))]
