"""Clues: the single facts that the sources hold about a claim. One module for each source.

A clue's name starts with its source. `ClueWeights` adds clues up, and `reasons` puts the telling ones in words.
"""

from typing import NamedTuple

from referee.knowledge.lexicon_entries import Entry


class Clue(NamedTuple):
    """One fact that a source holds about a claim.

    `via` is the word or the definition through which the clue was found, and `entry` is that word's, if it has one.
    """

    name: str
    strength: float = 1.0
    via: str = ""
    entry: Entry | None = None


Clues = dict[str, Clue]


def strongest(found: list[Clue]) -> Clues:
    """Of the clues that share a name, the strongest, and of those the first."""
    clues: Clues = {}
    for clue in found:
        if clue.name not in clues or clue.strength > clues[clue.name].strength:
            clues[clue.name] = clue
    return clues


def strengths(clues: Clues) -> dict[str, float]:
    return {name: clue.strength for name, clue in clues.items()}
