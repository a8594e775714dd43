"""What the planner asks the referee: which words make up a secret, and whether a move is beyond dispute."""

from collections.abc import Iterable, Sequence

from referee.games.nebula.moves import NebulaMove, Word
from referee.games.nebula.state import Board
from referee.judge.asking import move_question
from referee.judge.questions import Operation, Question
from referee.judge.referee import Referee
from referee.judge.verdict import SURE
from referee.knowledge.lexicon import FIELDS, Entry, lexicon
from referee.knowledge.slurs import may_offend
from referee.knowledge.spelling import word_key
from referee.players.opponent.web import Sense, web

_PLAINLY = 0.9
_PROBABLY = 0.6
_COMMON_TERMS = 60
_TELLING = 4  # Further down an entry, defining terms shade into associations.
_ONE_WORD_OPERATIONS: tuple[Operation, ...] = ("sunder", "invert", "transmute")


class Counsel:
    """Answers are kept for the game, but for those of `approves`, which must follow the latest precedent."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._chances: dict[Question, float] = {}
        self._senses: dict[str, Sequence[Sense]] = {}
        self._spaces: dict[str, set[str]] = {}
        self._spelling: dict[str, str] = {}

    def spell(self, key: str) -> Word:
        return Word(web().spelling.get(key) or self._spelling.get(key, key), key)

    def senses(self, key: str) -> Sequence[Sense]:
        """For a word that the lexicon lacks, the judge's other sources have their say."""
        if key in web().senses:
            return web().senses[key]
        if key not in self._senses:
            terms, opposites, scaled = (self._suggested(operation, key) for operation in _ONE_WORD_OPERATIONS)
            self._senses[key] = [Sense(terms, opposites, scaled)]
        return self._senses[key]

    def stars(self, secret: Word, board: Board) -> list[str]:
        """The words that hold for a secret, surest first. Close calls are only used when little else is known."""
        enough = board.size + 2
        entry = self._meant(secret, board.space)
        listed = (*entry.parts, *entry.made, *entry.kind[:2], *entry.defined[:_TELLING]) if entry else ()
        candidates = list(self._keys(listed))
        if len(candidates) < enough:
            common = sorted(web().wholes, key=lambda term: (-len(web().wholes[term]), term))[:_COMMON_TERMS]
            candidates += [*self._suggested("sunder", secret.key), *common, *(word.key for word in board.words)]
        chances = {key: self.chance(Question("sunder", secret.text, (self.spell(key).text,))) for key in candidates}
        ranked = sorted(chances, key=lambda key: -chances[key])
        return [
            key
            for rank, key in enumerate(ranked)
            if chances[key] >= (_PROBABLY if rank < enough else _PLAINLY) and key != secret.key
        ]

    def kinds(self, secret: Word, stars: Sequence[str]) -> set[str]:
        """The stars that are broader kinds of the secret, by its entry or by theirs."""
        kinds = {word_key(kind) for entry in lexicon().entries(secret.text) for kind in entry.kind}
        broader = {word_key(kind) for key in kinds for entry in lexicon().entries(key) for kind in entry.kind}
        return (kinds | broader) & set(stars)

    def fits(self, key: str, space: str) -> bool:
        return self.chance(Question("fit", self.spell(key).text, (), space)) >= _PROBABLY

    def chance(self, question: Question) -> float:
        if question not in self._chances:
            ruling = self._referee.rule(question)
            self._chances[question] = ruling.confidence if ruling.lean == "approve" else 1 - ruling.confidence
        return self._chances[question]

    def expects_approval(self, move: NebulaMove) -> bool:
        """Quicker than `approves`, for looking ahead: it leaves out the Space, and may be an old answer."""
        question = move_question(move, "")
        return not question or self.chance(question) >= SURE

    def approves(self, move: NebulaMove, space: str, surely: bool = True) -> bool:
        if not (question := move_question(move, space)):
            return True
        ruling = self._referee.rule(question)
        return (ruling.verdict if surely else ruling.lean) == "approve"

    def space_words(self, space: str) -> set[str]:
        if space not in self._spaces:
            self._spaces[space] = set(map(word_key, self._referee.nebula.words_of_space(space)))
        return self._spaces[space]

    def _meant(self, secret: Word, space: str) -> Entry | None:
        """A constellation must hold in one sense of the secret: the one that has most to do with the Space."""
        around = self.space_words(space)

        def at_home(entry: Entry) -> tuple[int, bool]:
            return sum(word_key(term) in around for term in entry.terms(*FIELDS)), entry.is_concrete

        return max(lexicon().entries(secret.text), key=at_home, default=None)

    def _suggested(self, operation: Operation, key: str) -> tuple[str, ...]:
        return self._keys(self._referee.nebula.better_terms(operation, self.spell(key).text))

    def _keys(self, terms: Iterable[str]) -> tuple[str, ...]:
        spelled = {word_key(term): term for term in terms if not may_offend(term)}
        self._spelling |= spelled
        return tuple(spelled)
