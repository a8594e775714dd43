"""What the planner asks the referee: which words make up a secret, and whether a move is beyond dispute."""

from collections.abc import Sequence

from referee.games.nebula.moves import NebulaMove, Word
from referee.games.nebula.state import Board
from referee.judge.asking import move_question
from referee.judge.questions import Question
from referee.judge.referee import Referee
from referee.judge.verdict import SURE
from referee.knowledge.lexicon import FAIR_FIELDS, FIELDS, Entry, lexicon
from referee.players.opponent.web import SenseTerms, web
from referee.words.spelling import word_key

_UNLISTED = 0.97  # A word that is already to hand is worth declaring even if the entry passes it over.
_PLAINLY = 0.9
_PROBABLY = 0.55
_TELLING = 2  # Further down an entry, defining terms shade into associations.
_MOST_PARTS = 10
_PATIENCE = 10  # After so many rounds it settles for any term that holds, and not only for the plainest.
_MOST_GUESSES = 30


class Counsel:
    """Asks the referee for the planner, and keeps the answers, but for `approves`, which follows new precedents."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._chances: dict[Question, float] = {}
        self._spaces: dict[str, set[str]] = {}

    def senses(self, word: Word) -> Sequence[SenseTerms]:
        """The terms of each sense of a word.

        For a word that the lexicon lacks, they are the guesses that the referee is sure of.
        """
        if word.key in web().senses:
            return web().senses[word.key]
        return [SenseTerms(tuple(key for key in self._guesses(word) if self.holds(word, web().word(key)) >= SURE))]

    def stars(self, secret: Word, board: Board) -> list[str]:
        """The words that hold for a secret, surest first. Close calls are only used when little else is known."""
        enough = board.size + 2
        on_table = {word.key: word for word in board.words}
        entry = self._meant(secret, board.space)
        listed = (
            (*entry.parts[:_MOST_PARTS], *entry.made[:1], *entry.kind[:1], *entry.defined[:_TELLING]) if entry else ()
        )
        if entry and board.round > _PATIENCE:
            listed = entry.terms(*FAIR_FIELDS)
        keys = [key for key in map(word_key, listed) if key in web().familiar or key in on_table]
        if len(keys) < enough:
            keys += [*self._guesses(secret), *on_table]
        chances = {key: self.holds(secret, on_table.get(key) or web().word(key)) for key in keys}
        usable = board.words if board.goal else board.mover.words
        chances |= {word.key: chance for word in usable if (chance := self.holds(secret, word)) >= _UNLISTED}
        ranked = sorted(chances, key=lambda key: -chances[key])
        within_reach = [key for key in ranked if key in web().wholes][: enough if entry else 2 * enough]
        return [key for key in ranked if chances[key] >= (_PROBABLY if key in within_reach else _PLAINLY)]

    def kinds(self, secret: Word) -> set[str]:
        """The broader kinds of a secret, of which a constellation may use one."""
        return self._referee.broader_kinds(secret.text)

    def holds(self, whole: Word, term: Word) -> float:
        return self._chance(Question("sunder", whole.text, (term.text,)))

    def fits(self, key: str, space: str) -> bool:
        return self._chance(Question("fit", web().word(key).text, (), space)) >= _PROBABLY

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

    def space_words(self, space: str) -> set[str]:
        if space not in self._spaces:
            self._spaces[space] = set(map(word_key, self._referee.words_of_space(space)))
        return self._spaces[space]

    def _chance(self, question: Question) -> float:
        if question not in self._chances:
            ruling = self._referee.rule(question)
            self._chances[question] = ruling.confidence if ruling.lean == "approve" else 1 - ruling.confidence
        return self._chances[question]

    def _meant(self, secret: Word, space: str) -> Entry | None:
        """A constellation must hold in one sense of the secret: the one that has most to do with the Space."""
        around = self.space_words(space)

        def at_home(entry: Entry) -> tuple[int, bool]:
            return sum(word_key(term) in around for term in entry.terms(*FIELDS)), entry.is_concrete

        return max(lexicon().entries(secret.text), key=at_home, default=None)

    def _guesses(self, word: Word) -> list[str]:
        """Familiar words that may hold."""
        likely = self._referee.likely_terms(word.text)
        return [key for key in likely if key in web().familiar and key != word.key][:_MOST_GUESSES]
