"""Words in a sentence, as a person would put them: "a roof is", "walls are", "steel is", "the Thames is"."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import inflect

from referee import paths
from referee.data_files import read_lines, split_record
from referee.judge.nebula.word_facts import WordFacts
from referee.knowledge.lexicon_entries import sense_name
from referee.words.plurals import singular
from referee.words.spelling import plain

_ENGLISH = inflect.engine()
_COUNTED_CATEGORIES = {"noun.animal", "noun.artifact", "noun.person"}
_ARTICLE = re.compile(r"^(?:an?|the) (?=.)", re.I)
_QUOTES = "\"'“”‘’"


@dataclass(frozen=True)
class NounPhrase:
    """A word as it was typed, which formats for its place in a sentence.

    With no format it is "a roof". `:is` and `:has` add the verb, `:plural` gives "roofs" but "steel", `:one` gives
    "roof" even for "roofs", and `:q` puts it in quotes. A word that is not known to be a noun is always in quotes.
    """

    typed: str
    word: WordFacts

    def __format__(self, form: str) -> str:
        if form == "q" or self.usage == "no noun":
            phrase = f"“{self._bare}”"
        elif form == "plural" and self.usage == "counted":
            phrase = _ENGLISH.plural_noun(self._text)
        elif form == "one":
            phrase = self._listed[0] if self.usage == "plural" and not self.word.head else self._text
        elif self.usage.startswith("the"):
            phrase = f"the {self._text}"
        else:
            phrase = _ENGLISH.a(self._text) if self.usage == "counted" else self._text
        verbs = {"is": " are", "has": " have"} if self.usage.endswith("plural") else {"is": " is", "has": " has"}
        return phrase + verbs.get(form, "")

    @cached_property
    def usage(self) -> str:
        """How it takes articles: as one of the lists in data/nouns.txt says, or as a "name"."""
        spelling, sense = self._listed
        usage = _usages().get(sense_name(spelling, sense)) or _usages().get(spelling) or self._usual(spelling)
        is_plural = any(
            singular(part) != part for part in set(plain(self._text).split()) - set(plain(spelling).split())
        )
        return "plural" if is_plural and usage != "name" else usage

    @cached_property
    def _bare(self) -> str:
        """As it was typed, but with the capitals of a name."""
        text, spelling = _ARTICLE.sub("", " ".join(self.typed.split()).strip(_QUOTES)), self._listed[0]
        return spelling if spelling[:1].isupper() and plain(spelling) == plain(text) else text

    @cached_property
    def _text(self) -> str:
        """An entry that is listed in the plural, such as "glasses", stays in it."""
        spelling = self._listed[0]
        is_plural = _usages().get(sense_name(*self._listed), "").endswith("plural")
        return spelling if is_plural and len(spelling) > len(self._bare) else self._bare

    @cached_property
    def _listed(self) -> tuple[str, str]:
        """The spelling and the sense of its likeliest entry, or of its main word's."""
        word = self.word.sources.word(self.word.head) if self.word.head else self.word
        if not word.entries:
            return _spellings().get(plain(self.typed)) or _as_a_name(self.typed, word) or word.key, ""
        as_short = [entry for entry in word.entries if len(entry.word) <= len(plain(self.typed))]  # Not "the blues".
        entry = max(
            as_short or word.entries,
            key=lambda entry: (entry.is_concrete, word.sources.lexicon.familiarity(entry.name)),
        )
        return entry.word, entry.sense

    def _usual(self, spelling: str) -> str:
        """The lists hold the exceptions among the lexicon's nouns. Of other words, only plain things are trusted."""
        word = self.word.sources.word(spelling)
        if spelling[:1].isupper():
            return "name"
        if word.entries or word.mentioned("kind", "parts", "made", "within", "smaller", "bigger"):
            return "counted"
        is_thing = any(sense.category in _COUNTED_CATEGORIES and sense.name.islower() for sense in word.senses[:1])
        return "counted" if is_thing and not spelling.endswith(("ing", "ware", "wear", "ry")) else "no noun"


def _as_a_name(typed: str, word: WordFacts) -> str | None:
    """How WordNet spells it, if it is first of all a name."""
    names = [name for sense in word.senses[:1] for name in sense.words if name[0].isupper()]
    return next((name for name in names if plain(name) == plain(typed)), None)


@cache
def _spellings() -> dict[str, str]:
    return {word.lower(): word for word in _usages()}


@cache
def _usages() -> dict[str, str]:
    records = map(split_record, read_lines(paths.DATA / "nouns.txt"))
    return {word: usage for usage, fields in records for word in fields["words"]}
