"""What a Nebula table asks the judge, and the claims that a question comes down to."""

from typing import Literal

from msgspec import Struct

Operation = Literal["sunder", "absorb", "constellation", "invert", "transmute", "fit"]
Relation = Literal["holds", "opposite", "scale", "fits", "together"]


class Claim(Struct, frozen=True):
    """One thing that must be true for a move to be fair. Words are as the player typed them.

    holds:    `other` is a constituent or a defining term of `word`.
    opposite: `other` is the opposite of `word`.
    scale:    `other` is `word`, only larger or smaller.
    fits:     `word` belongs in the Space `other`.
    together: the terms in `other`, joined by ", ", may be used in one move to make up `word`.
    """

    relation: Relation
    word: str
    other: str


class Question(Struct, frozen=True):
    """A move, stripped of who made it.

    `word` is the whole (sundered, absorbed into or declared), the word that is inverted or
    transmuted, or the word that should fit. `terms` are its parts, or the one word it becomes.
    """

    operation: Operation
    word: str
    terms: tuple[str, ...] = ()
    space: str | None = None

    @property
    def new_words(self) -> tuple[str, ...]:
        """The words that the move writes, which must belong in the Space."""
        if self.operation == "constellation":
            return ()
        return (self.word,) if self.operation in ("absorb", "fit") else self.terms

    @property
    def together(self) -> Claim:
        return Claim("together", self.word, ", ".join(self.terms))

    def claims(self) -> tuple[Claim, ...]:
        relation: Relation = (
            "opposite" if self.operation == "invert" else "scale" if self.operation == "transmute" else "holds"
        )
        claims = [Claim(relation, self.word, term) for term in self.terms]
        if self.space:
            claims += [Claim("fits", word, self.space) for word in self.new_words]
        return tuple(claims)
