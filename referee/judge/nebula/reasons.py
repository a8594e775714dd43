"""The case for and against a claim, in words that a player can read aloud."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.judge.nebula import phrases
from referee.judge.nebula.clues import Clue, Clues
from referee.judge.nebula.noun_phrases import NounPhrase
from referee.judge.nebula.themes import Theme
from referee.judge.nebula.word_facts import WordFacts
from referee.judge.questions import Claim
from referee.judge.ruling import Finding, Side
from referee.knowledge.eras import TODAY
from referee.knowledge.lexicon_entries import FIELDS
from referee.words.slurs import may_offend
from referee.words.spelling import word_key

_SOURCES = {"wordnet": "WordNet", "spaces": "Spaces"}
# A weaker clue, such as one that rests on a rare sense or a distant kind, is weighed but not quoted.
_WORTH_QUOTING = 0.3
_EVIDENCE = 0.5
_DETAILS = 2
_NAMED = ("wordnet.named", "wordnet.defined")
_MERE_SIBLING = ("lexicon.shared.kind.kind", "wordnet.sibling")
_WORTH_ADDING = {f"wordnet.{name}" for name in ("part", "inherited_part", "broader", "defined", "same", "opposite")}


class Case:
    """What can be said on a claim about two words."""

    def __init__(self, claim: Claim, word: WordFacts, term: WordFacts, clues: Clues) -> None:
        self._claim, self._word, self._term, self._clues = claim, word, term, clues

    def has_evidence(self, side: Side) -> bool:
        return bool(self._evidence(side))

    def findings(self, holds: bool, unrelated: bool) -> tuple[Finding, ...]:
        """The plainest reason for the side that the judge takes, a reply that does not contradict it, and details."""
        rows = self._evidence("for" if holds else "against")
        may_hint = self._claim.relation == "holds" and "lexicon.lacks" not in self._clues
        hint = list(self._say(self._found(phrases.HINTS)[:1], "for")) if may_hint else []
        if not rows:
            return (*hint, self._silence(unrelated)) if holds else (self._silence(unrelated), *hint)
        first, *others = self._say(_plainest(rows), "for" if holds else "against")
        reply = [self._doubt()] * (not rows[0][0].name.startswith("lexicon.listed")) if holds else hint
        agreed = f"WordNet agrees: {first.text}"
        details = {
            more.text: replace(more, text=agreed if more.text == first.text else more.text, detail=True)
            for more in others
        }
        return (first, *reply, *details.values())

    def _evidence(self, side: Side) -> list[tuple[Clue, str]]:
        found = self._found((phrases.FOR if side == "for" else phrases.AGAINST)[self._claim.relation])
        # A lion is a liger's sibling, but a definition that names it shows that there is more to it.
        is_named = self._claim.relation == "holds" and not self._clues.keys().isdisjoint(_NAMED)
        return [row for row in found if not (is_named and row[0].name in _MERE_SIBLING)]

    def _found(self, rows: phrases.Rows) -> list[tuple[Clue, str]]:
        found = [(self._clues[name], sentence) for name, sentence in rows if name in self._clues]
        return [(clue, sentence) for clue, sentence in found if clue.strength >= _EVIDENCE and not may_offend(clue.via)]

    def _say(self, rows: list[tuple[Clue, str]], side: Side) -> Iterator[Finding]:
        sources = self._word.sources
        for clue, sentence in rows:
            word = _sense_that_lists(self._word, self._term.key, word_key(clue.via))
            lister = sources.word(clue.via).as_in(clue.entry) if clue.entry else word
            term = _sense_that_lists(lister.term(self._claim.other), word.key, word_key(clue.via))
            via = lister if clue.entry else word.term(clue.via)
            if side == "for" and self._claim.relation == "holds" and word.is_person:
                sentence = phrases.OF_A_PERSON.get(clue.name, sentence)
            if side == "for" and clue.name in phrases.OF_THE_YOUNG:
                young = term if clue.name in ("lexicon.listed.smaller", "lexicon.listed.bigger.back") else word
                sentence = (
                    phrases.OF_THE_YOUNG[clue.name]
                    if young.is_young and not (word.is_young and term.is_young)
                    else sentence
                )
            text = sentence.format(
                word=NounPhrase(self._claim.word, word),
                term=NounPhrase(self._claim.other, term),
                via=NounPhrase(clue.via, via),
                text=clue.via.partition(";")[0],
            )
            source = clue.name.partition(".")[0]
            yield Finding(_SOURCES.get(source, source), as_sentence(text), side)

    def _silence(self, unrelated: bool) -> Finding:
        word, term, wanted = self._claim.word, self._claim.other, phrases.WANTED[self._claim.relation]
        if unrelated:
            return Finding(
                "lexicon", f"Nothing in the dictionaries suggests that “{term}” is {wanted} “{word}”.", "against"
            )
        return Finding("guess", f"No entry settles whether “{term}” is {wanted} “{word}”, so this is only a guess.")

    def _doubt(self) -> Finding:
        word, term = self._claim.word, self._claim.other
        if self._word.entries:
            return Finding("lexicon", f"The lexicon's entry for “{word}” does not itself list “{term}”.", "against")
        in_this_sense = " in this sense" if self._word.other_entries else ""
        return Finding("lexicon", f"The lexicon has no entry for “{word}”{in_this_sense}.", "against")


def _sense_that_lists(word: WordFacts, *keys: str) -> WordFacts:
    """Of a word that is taken in all its senses, the one that a clue on these keys is about."""
    listing = (entry for key in keys for entry in word.entries if key in entry.keys(*FIELDS))
    return word.as_in(next(listing, None)) if len(word.entries) > 1 else word


def _plainest(rows: list[tuple[Clue, str]]) -> list[tuple[Clue, str]]:
    """The first, and for the fuller case what WordNet adds to it."""
    return rows[:1] + [row for row in rows[1:] if row[0].name in _WORTH_ADDING][:_DETAILS]


def definition(typed: str, word: WordFacts) -> tuple[Finding, ...]:
    """WordNet's definition of the sense in which a move takes its word, as a detail."""
    surest = list(word.sources.matches(word.key)) if word.entries else []
    senses = sorted(word.nouns or word.senses, key=lambda sense: surest.index(sense.id) if surest else 0)
    texts = [sense.definition.partition(";")[0] for sense in senses[:1]]
    return tuple(Finding("WordNet", f"“{typed}” is defined as “{text}”.", detail=True) for text in texts)


def as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def border_reasons(claim: Claim, theme: Theme, clues: Clues, chance: float) -> tuple[Finding, ...]:
    word = f"“{claim.word}”"
    strong = {
        name: clue for name, clue in clues.items() if clue.strength >= _WORTH_QUOTING and not may_offend(clue.via)
    }
    inside = next(_inside(word, theme, strong))
    outside = next(_outside(word, theme, clues, strong), None)
    if chance >= 0.5:
        return (inside,)
    return (
        outside or Finding("guess", f"{word} may be outside the Space: little ties it to “{theme.text}”.", "against"),
    )


def _inside(word: str, theme: Theme, clues: Clues) -> Iterator[Finding]:
    if clue := clues.get("spaces.listed"):
        yield Finding("Spaces", f"{word} is one of the words of the Space “{clue.via}”.", "for")
    if clue := clues.get("lexicon.at_home"):
        yield Finding("lexicon", f"{word} belongs to {phrases.WORLDS[clue.via]}, which suits the Space.", "for")
    yield Finding("Spaces", f"A Space is only a far border, and {word} does not break “{theme.text}”.", "for")


def _outside(word: str, theme: Theme, clues: Clues, strong: Clues) -> Iterator[Finding]:
    outside = f"{word} is outside the Space"
    late = clues.get("lexicon.late.dated")
    if late and late.entry and late.strength > 0 and theme.year is not None and theme.year < TODAY:
        since = late.entry.since
        age = f"it dates from about {_year(since)}" if since else "it is a word of modern science"
        yield Finding("lexicon", f"{outside}: {age}, and “{theme.text}” ends by about {_year(theme.year)}.", "against")
    if clue := strong.get("lexicon.foreign"):
        yield Finding("lexicon", f"{outside}: it belongs to {phrases.WORLDS[clue.via]}.", "against")
    if clue := strong.get("spaces.stranger"):
        yield Finding("Spaces", f"{outside}: it is a stranger to “{clue.via}”.", "against")
    if clue := strong.get("lexicon.late_kind"):
        yield Finding("lexicon", f"{outside}: it presupposes “{clue.via}”, which came later.", "against")


def _year(year: int) -> str:
    if year < 0:
        return f"{-year:,} years ago" if year < -20_000 else f"{-year} BC"
    return f"AD {year}" if year < 1000 else str(year)
