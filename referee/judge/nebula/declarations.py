"""Judges the words of a declaration together: they must say different things, and point to the secret."""

from itertools import combinations

from referee.judge.nebula.guesses import Guesses, guesses
from referee.judge.nebula.noun_phrases import NounPhrase
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import WordFacts
from referee.judge.questions import Question
from referee.judge.ruling import Finding, Opinion
from referee.text import joined

# Low enough to be refused, and high enough for a lenient referee to call it close.
_FAILS = 0.12
_DOUBTFUL = 0.7
_TELLING = 0.995
# Words are too general if they fit this many other things, and the secret is not among the first guesses.
# A dog is among the first for "eye, ear, nose", but lost in the crowd: few listeners would guess it.
_MANY_RIVALS = 15
_FIRST_GUESSES = 8
_VERY_FIRST_GUESSES = 4
_A_CROWD = 200
_LEAST_SHARE = 0.05
_LISTED = 10
_NAMED = 3


def as_a_whole(secret: WordFacts, question: Question, theme: Theme | None) -> Opinion:
    terms = [secret.term(term) for term in question.terms]
    guessed = guesses(secret, terms, theme)
    rivals = tuple(dict.fromkeys(rival.word for rival in guessed.rivals))[:_LISTED]
    is_common = guessed.count >= _MANY_RIVALS and bool(rivals)
    if repeated := _repeated(question, terms):
        return Opinion(question.together, _FAILS, (Finding("rules", repeated, "against"),), rivals=rivals)
    is_lost = guessed.share < _LEAST_SHARE
    if is_common and (guessed.ahead >= _FIRST_GUESSES or (is_lost and guessed.count >= _A_CROWD)):
        text = f"That could be {_what_else(secret, guessed)}. The words must point to the secret."
        return Opinion(question.together, _FAILS, (Finding("rules", text, "against"),), rivals=rivals)
    if is_common and (guessed.ahead >= _VERY_FIRST_GUESSES or is_lost):
        text = f"A listener might think of “{question.word}”, but just as well of {_some(secret, guessed)}."
        return Opinion(question.together, _DOUBTFUL, (Finding("rules", text),), rivals=rivals)
    text = f"The words point to “{question.word}”" + (
        f", though they also fit {_some(secret, guessed)}." if rivals else "."
    )
    return Opinion(question.together, _TELLING, (Finding("lexicon", text, "for", detail=True),), rivals=rivals)


def _repeated(question: Question, terms: list[WordFacts]) -> str | None:
    """Two synonyms say one thing. So do three kinds or sizes of one another, such as metal, steel and iron."""
    typed = dict(zip(terms, question.terms, strict=True))
    pairs = list(combinations(terms, 2))
    synonyms = [pair for pair in pairs if _are_synonyms(*pair)]
    overlaps = [pair for pair in pairs if pair in synonyms or _is_listed(*pair, "kind")]
    overlaps += [pair for pair in pairs if overlaps and pair not in overlaps and _is_listed(*pair, "smaller", "bigger")]
    if len(overlaps) > 1 and len(same := [term for term in terms if any(term in pair for pair in overlaps)]) == 3:
        first, second, third = (typed[term] for term in same)
        return f"“{first}”, “{second}” and “{third}” say one thing three times. The words must say different things."
    if synonyms:
        first, second = (typed[term] for term in synonyms[0])
        return f"“{first}” and “{second}” say the same thing. The words must say different things."
    return None


def _are_synonyms(one: WordFacts, other: WordFacts) -> bool:
    """An entry says so, or WordNet does where there is no entry."""
    in_wordnet = not {sense.id for sense in one.senses[:2]}.isdisjoint(sense.id for sense in other.senses[:2])
    return _is_listed(one, other, "same") or (in_wordnet and not (one.entries and other.entries))


def _is_listed(one: WordFacts, other: WordFacts, *fields: str) -> bool:
    return any(other.key in one.listed[field] or one.key in other.listed[field] for field in fields)


def _what_else(secret: WordFacts, guessed: Guesses) -> str:
    if not (kind := guessed.common_kind):
        return f"many things: {_some(secret, guessed)}"
    return f"almost any {kind.word}: {_some(secret, guessed)}"


def _some(secret: WordFacts, guessed: Guesses) -> str:
    named = [
        format(NounPhrase(rival.word, secret.sources.word(rival.word).as_in(rival)))
        for rival in guessed.rivals[:_NAMED]
    ]
    return joined(named, "or")
