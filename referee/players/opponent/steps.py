"""Between the planner's steps, which hold names, and the game's moves, which hold words."""

from collections.abc import Callable

from referee.games.nebula.moves import (
    Absorption,
    Comet,
    Inversion,
    Operation,
    Sundering,
    Transmutation,
    Word,
    words_made,
    words_used,
)
from referee.players.opponent.routes import Step


def as_step(operation: Operation) -> Step:
    uses, makes = (
        tuple(sorted(word.key for word in words)) for words in (words_used(operation), words_made(operation))
    )
    return Step(operation.name, uses, makes)


def as_operation(step: Step, spell: Callable[[str], Word]) -> Operation:
    uses, makes = [spell(key) for key in step.uses], [spell(key) for key in step.makes]
    if step.operation == "Sundering":
        return Sundering(uses[0], (makes[0], makes[1]))
    if step.operation == "Absorption":
        return Absorption((uses[0], uses[1]), makes[0])
    if step.operation == "Comet":
        return Comet(uses[0])
    return (Inversion if step.operation == "Inversion" else Transmutation)(uses[0], makes[0])
