"""What tables have decided before. A precedent outweighs every other source."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion, Ruling
from referee.words.spelling import word_key

SOURCE = "precedent"

_Key = tuple[str, ...]


class Precedent(Struct, frozen=True, omit_defaults=True):
    """A table's vote. A refusal is of the whole move, unless it names the `word` at fault."""

    id: str
    date: str
    question: Question
    stands: bool
    word: str | None = None

    def describe(self) -> str:
        move = f'"{say_question(self.question)}"'
        if self.stands:
            return f"let {move} stand"
        return f'refused {move} because of "{self.word}"' if self.word else f"refused {move}"


def say_question(question: Question) -> str:
    terms = " + ".join(question.terms)
    if question.operation == "fit":
        return f"{question.word} in {question.space}"
    if question.operation in ("absorb", "constellation"):
        return f"{terms} -> {question.word}"
    return f"{question.word} -> {terms}"


def sets_precedent(ruling: Ruling, stands: bool) -> bool:
    """Whether a vote overrules the referee or settles a close call."""
    return ruling.verdict != ("approve" if stands else "deny")


def claims_about(question: Question, word: str) -> list[Claim]:
    """What a table denies when it blames one word: that a term holds, or else that the new word fits."""
    key = word_key(word)
    claims = question.claims()
    as_term = [claim for claim in claims if claim.relation != "fits" and word_key(claim.other) == key]
    return as_term or [claim for claim in claims if claim.relation == "fits" and word_key(claim.word) == key]


class Precedents:
    """An index of precedents, given oldest first. Where two disagree, the later one holds."""

    def __init__(self, precedents: Iterable[Precedent] = ()) -> None:
        self._on_claim: dict[_Key, tuple[int, Precedent]] = {}
        self._on_move: dict[_Key, list[tuple[int, Precedent]]] = defaultdict(list)
        for age, precedent in enumerate(precedents):
            question = precedent.question
            if precedent.stands:
                settled = [*question.claims(), question.together]
            else:
                settled = claims_about(question, precedent.word) if precedent.word else _heart(question)
            if precedent.stands or len(settled) == 1:
                self._on_claim |= {_key(claim): (age, precedent) for claim in settled}
            elif settled:
                self._on_move[_key(settled[0])].append((age, precedent))

    def follow(self, question: Question, opinions: Sequence[Opinion]) -> tuple[Opinion, ...]:
        """The opinions, with those that a table has settled put beyond doubt."""
        followed = []
        for opinion in opinions:
            settled = self._on_claim.get(_key(opinion.claim))
            followed.append(_cite(opinion.claim, settled[1]) if settled else opinion)
        if refusal := self._refusal_within(question):
            return (_cite(question.together, refusal), *followed)
        return tuple(followed)

    def _refusal_within(self, question: Question) -> Precedent | None:
        """A refused move whose claims are all made again, and have not all been accepted since."""
        made = [_key(claim) for claim in _heart(question)]
        for age, refusal in (found for key in made for found in self._on_move.get(key, ())):
            refused = [_key(claim) for claim in _heart(refusal.question)]
            if set(refused) <= set(made) and not all(self._accepted_since(key, age) for key in refused):
                return refusal
        return None

    def _accepted_since(self, key: _Key, age: int) -> bool:
        settled = self._on_claim.get(key)
        return settled is not None and settled[0] > age and settled[1].stands


def _heart(question: Question) -> list[Claim]:
    """The claims that make a move what it is, in whatever Space."""
    return [claim for claim in question.claims() if claim.relation != "fits" or question.operation == "fit"]


def _key(claim: Claim) -> _Key:
    if claim.relation == "together":
        return (claim.relation, word_key(claim.word), *sorted(map(word_key, claim.other.split(", "))))
    words = [word_key(claim.word), word_key(claim.other)]
    return (claim.relation, *(sorted(words) if claim.relation in ("opposite", "scale") else words))


def _cite(claim: Claim, precedent: Precedent) -> Opinion:
    text = f"There is a precedent: on {precedent.date} this table {precedent.describe()}."
    return Opinion(claim, float(precedent.stands), (Finding(SOURCE, text, "for" if precedent.stands else "against"),))
