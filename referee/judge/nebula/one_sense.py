"""Chooses the one sense in which a move takes its word, and names a pun."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from referee.judge.nebula import reasons
from referee.judge.nebula.clues import from_wordnet
from referee.judge.nebula.noun_phrases import NounPhrase
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.weighing import weigh_border, weigh_pair
from referee.judge.nebula.word_facts import WordFacts
from referee.judge.questions import Claim, Question
from referee.judge.ruling import Finding, Opinion
from referee.judge.verdict import SURE, chance_that_all_hold, tilt
from referee.knowledge.lexicon_entries import FAIR_FIELDS
from referee.words.spelling import word_key

_PUN = 0.04
# A term that is known to hold in one sense is not guessed to hold in another, but for a quality that plainly does.
_BORROWED = 0.15
_PLAIN_GUESS = 0.95
# A sense that the lexicon leaves out is a rare one, and the table should have its say.
_ODDS_OF_A_RARE_SENSE = 0.3
_ALIKE = 0.5  # A cosine.


@dataclass(frozen=True)
class _Reading:
    """The word in one sense, the opinion on each term in that sense, and on whether the sense is in the Space."""

    word: WordFacts
    opinions: list[Opinion]
    border: Opinion | None

    @property
    def merit(self) -> float:
        """Where the terms leave a choice, evidence counts for more than guesses, and a familiar sense for a little."""
        chances = [opinion.probability * (0.8 if opinion.is_guess else 1) for opinion in self.opinions]
        familiarity = sum(self.word.sources.lexicon.familiarity(entry.name) for entry in self.word.entries)
        in_space = self.border.probability if self.border else 1
        fair = chance_that_all_hold(chances)
        return (fair + sum(chances) / 10) * (1 + math.log1p(familiarity) / 50) * (1 + in_space)


def in_one_sense(word: WordFacts, question: Question, theme: Theme | None) -> tuple[WordFacts, list[Opinion]]:
    """The sense that does most for the move, and the opinions on its terms."""
    claims = [claim for claim in question.claims() if claim.relation == "holds"]
    is_declared = question.operation == "constellation"
    rows: list[list[Opinion]] = []
    meanings, borders = [], []
    terms = [word.sources.word(term) for term in question.terms]
    for meaning in _worth_trying(word, terms):
        failing = [term for at, term in enumerate(terms) if rows and max(row[at].probability for row in rows) < 0.5]
        if meaning.entries and failing and not any(_may_hold(meaning, term) for term in failing):
            continue
        meanings.append(meaning)
        rows.append([_in_sense(weigh_pair(claim, meaning, is_declared), meaning) for claim in claims])
        borders.append(border := _border(meaning, question, theme))
        if all(map(_is_proven, rows[-1])) and (not border or border.probability >= SURE):
            break
    proven = [any(map(_is_proven, column)) for column in zip(*rows, strict=True)]
    readings = [
        _Reading(
            meaning,
            [_unborrowed(meaning, *pair) for pair in zip(row, proven, strict=True)],
            border,
        )
        for meaning, row, border in zip(meanings, rows, borders, strict=True)
    ]
    best = max(readings, key=lambda reading: reading.merit)
    if pun := _pun(question, best, readings):
        return best.word, pun
    first, *rest = best.opinions
    defined = reasons.definition(question.word, best.word)
    if best.word.other_entries and not best.word.entries:
        defined = tuple(replace(finding, detail=False) for finding in defined)
    said = {finding.text for opinion in best.opinions for finding in opinion.findings}
    first = replace(first, findings=(*first.findings, *(finding for finding in defined if finding.text not in said)))
    return best.word, [first, *rest, *_out_of_space(question, best, readings)]


def _may_hold(meaning: WordFacts, term: WordFacts) -> bool:
    """A quick look, which spares weighing a sense that has nothing like the term."""
    keys = [key for entry in (*meaning.entries, *meaning.kind_entries) for key in entry.keys(*FAIR_FIELDS)]
    if term.vector is None or not (vectors := meaning.sources.vectors) or not term.forms.isdisjoint(keys):
        return True
    return bool((vectors.stored(keys) @ term.vector).max(initial=0) >= _ALIKE)


def _worth_trying(word: WordFacts, terms: Sequence[WordFacts]) -> Iterator[WordFacts]:
    """Its entries, first those that list the most terms. Then senses that only WordNet has, if they name a term."""
    main, *others = word.meanings
    listed = [main, *(other for other in others if other.entries)]
    yield from sorted(listed, key=lambda one: -sum(t.key in one.listed[field] for t in terms for field in FAIR_FIELDS))
    yield from (other for other in others if not other.entries and any(_names(other, term) for term in terms))


def _names(meaning: WordFacts, term: WordFacts) -> bool:
    """Whether WordNet gives the term for this very sense, as a part, a nearest kind or a word of its definition."""
    direct = ("wordnet.part", "wordnet.defined", "wordnet.broader")
    return any(clue.name in direct and clue.strength >= 0.75 for clue in from_wordnet.one_way(meaning, term))


def _in_sense(opinion: Opinion, meaning: WordFacts) -> Opinion:
    if meaning.entries or not meaning.other_entries:
        return opinion
    return replace(opinion, probability=tilt(opinion.probability, _ODDS_OF_A_RARE_SENSE))


def _is_proven(opinion: Opinion) -> bool:
    return opinion.probability >= SURE and not opinion.is_guess


def _unborrowed(meaning: WordFacts, opinion: Opinion, is_proven_elsewhere: bool) -> Opinion:
    key = word_key(opinion.claim.other)
    is_quality = not any(key in entry.keys("kind", "parts", "made") for entry in meaning.other_entries)
    may_be_shared = is_quality and opinion.probability >= _PLAIN_GUESS
    if is_proven_elsewhere and opinion.is_guess and opinion.probability > _BORROWED and not may_be_shared:
        text = f"“{opinion.claim.other}” goes with another sense of “{opinion.claim.word}”."
        return replace(opinion, probability=_BORROWED, findings=(Finding("lexicon", text, "against"),))
    return opinion


def _border(meaning: WordFacts, question: Question, theme: Theme | None) -> Opinion | None:
    if not theme or not (meaning.entries and meaning.other_entries):
        return None
    return weigh_border(Claim("fits", question.word, theme.text), meaning, theme, in_a_move=True)


def _pun(question: Question, best: _Reading, readings: Sequence[_Reading]) -> list[Opinion]:
    """If a term holds in the best sense, and another only in a second sense: the pun, and each term at its best."""
    held = [at for at, opinion in enumerate(best.opinions) if opinion.probability >= 0.5]
    failed = [at for at in range(len(best.opinions)) if at not in held]
    elsewhere = {at: other for other in reversed(readings) for at in failed if _is_proven(other.opinions[at])}
    if not held or not failed or len(elsewhere) < len(failed):
        return []
    first, second = max(held, key=lambda at: best.opinions[at].probability), failed[0]
    senses = [_say_sense(best.word, elsewhere[second].word), _say_sense(elsewhere[second].word, best.word)]
    text = (
        f"That is a pun: “{question.terms[first]}” takes “{question.word}” as {senses[0]}, "
        f"and “{question.terms[second]}” takes it as {senses[1]}."
    )
    opinions = [elsewhere.get(at, best).opinions[at] for at in range(len(best.opinions))]
    quiet = [replace(each, findings=tuple(replace(f, detail=True) for f in each.findings[:1])) for each in opinions]
    return [Opinion(question.together, _PUN, (Finding("rules", text, "against"),)), *quiet]


def _out_of_space(question: Question, best: _Reading, readings: Sequence[_Reading]) -> list[Opinion]:
    """A word on a sheet may be taken in a new sense only if that sense belongs in the Space too."""
    border = best.border
    has_a_home = any(other.border and other.border.probability >= 0.5 for other in readings)
    if not border or border.probability >= 0.5 or question.word in question.new_words or not has_a_home:
        return []
    sense = _say_sense(best.word, None)
    text = f"That takes “{question.word}” as {sense}, and this sense is outside the Space."
    details = tuple(replace(finding, detail=True) for finding in border.findings)
    return [replace(border, claim=question.together, findings=(Finding("rules", text, "against"), *details))]


def _say_sense(meaning: WordFacts, other: WordFacts | None) -> str:
    """By a kind that tells it from the other sense: "a mammal"."""
    kinds = [kind for key, kind in meaning.listed["kind"].items() if not (other and key in other.listed["kind"])]
    if kinds and kinds[0] not in ("action", "quality"):
        return format(NounPhrase(kinds[0], meaning.term(kinds[0])))
    if meaning.senses:
        return f"“{meaning.senses[0].definition.partition(';')[0]}”"
    return f"“{meaning.entries[0].sense or meaning.entries[0].word}”"
