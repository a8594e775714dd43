"""Guessing what a rival is building, from the public sheets alone."""

from collections import Counter
from collections.abc import Collection

from referee.games.nebula.state import Board, Sheet
from referee.knowledge.lexicon import lexicon
from referee.knowledge.lexicon_entries import FAIR_FIELDS
from referee.words.spelling import word_key


def guess_terms(sheet: Sheet, space_words: Collection[str]) -> set[str]:
    """The terms of the likeliest secret: the word that most of the sheet makes up, above all its haloed part."""
    guess = sheet.revealed.key if sheet.revealed else None
    if not guess:
        votes: Counter[str] = Counter()
        for word in sheet.words:
            mentions = lexicon().mentions(word.key)
            wholes = sorted({whole for field in FAIR_FIELDS for whole in mentions.get(field, ())})
            votes.update({whole: (3 if word.key in sheet.haloes else 2) + (whole in space_words) for whole in wholes})
        guess = next((whole for whole, count in votes.most_common(1) if count > 4), None)
    return {word_key(term) for entry in lexicon().entries(guess or "") for term in entry.terms(*FAIR_FIELDS)}


def harm_of_taking(board: Board, sheet: Sheet, terms: set[str]) -> dict[str, float]:
    """The turns that it is worth to take each of a rival's stars: more, the nearer they are to declaring."""
    stars = [word.key for word in sheet.words if word.key in terms]
    worth = {0: 3.0, 1: 0.9}.get(max(board.size - len(stars), 0), 0.3)
    return dict.fromkeys(stars, worth)
