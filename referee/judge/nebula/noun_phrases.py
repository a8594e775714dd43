"""Words in a sentence, as a person would put them: "a roof is", "walls are", "steel is"."""

from dataclasses import dataclass

from referee.judge.nebula.word_facts import WordFacts
from referee.words.plurals import singular
from referee.words.spelling import plain

_COUNTED = {"noun.animal", "noun.artifact", "noun.body", "noun.group", "noun.location", "noun.object", "noun.person"}
_COUNTED_IF_IT_HAS_PARTS = {
    "noun.plant",
    "noun.food",
    "noun.communication",
    "noun.event",
    "noun.phenomenon",
    "noun.Tops",
}
_MASS_NOUNS = """ale ammunition armor artillery ash bacon bark barley batter beef beer blood bread broth butter cargo
    cheese cider clothing coffee corn cream crockery curry custard cutlery dough equipment fire flesh fog foliage food
    footwear fruit fur furniture garlic grass gravel gravy hair ham hay headgear honey ink jam jewelry juice land lava
    lightning luggage machinery mail mead meat milk money moss music mustard paint pasta pastry pepper plumage porridge
    pottery rain rice salt sauce scenery seaweed skin smoke snow soap soup straw sugar syrup tea thunder
    transport treasure underwear vinegar wax weather wheat whisky wine yeast yogurt"""
_UNCOUNTED = frozenset(_MASS_NOUNS.split())


@dataclass(frozen=True)
class NounPhrase:
    """Formats as "a roof"; with `:is` or `:has`, as "a roof is" or "a roof has"; with `:q`, in quotes; or `:bare`."""

    typed: str
    word: WordFacts

    def __format__(self, form: str) -> str:
        text = " ".join(self.typed.split())
        if form == "q":
            return f"“{text.strip(_QUOTES)}”"
        if form == "bare":
            return text
        last = plain(text).rpartition(" ")[2]
        plural = singular(last) != last
        verb = {"": "", "is": " are" if plural else " is", "has": " have" if plural else " has"}[form]
        has_article = text.lower().startswith(("a ", "an ", "the "))
        return (text if plural or has_article or not self._is_counted() else f"{_article(text)} {text}") + verb

    def _is_counted(self) -> bool:
        word = self.word
        if not word.entries and not word.senses:
            word = word.sources.word(word.key.rpartition(" ")[2])
        is_name = bool(word.entries) and word.entries[0].word[0].isupper()
        is_material = word.mentioned("made") > max(2, word.mentioned("parts") / 2)
        if (
            is_name
            or is_material
            or word.key.rpartition(" ")[2] in _UNCOUNTED
            or (word.key.endswith("ing") and not word.listed["parts"])
        ):
            return False
        if not word.nouns or (word.senses[0].category.startswith("adj") and not word.listed["parts"]):
            return bool(word.listed["parts"])
        category = word.nouns[0].category
        if category == "noun.substance":
            return False
        if category in _COUNTED_IF_IT_HAS_PARTS:
            return bool(word.listed["parts"]) and word.mentioned("made") < 2
        return category in _COUNTED or word.mentioned("parts") > 2 * word.mentioned("defined") + 2


_QUOTES = "\"'“”‘’"


def _article(text: str) -> str:
    start = text.lower()
    vowel = start.startswith(("a", "e", "i", "o", "u", "hour", "heir", "hono"))
    return "an" if vowel and not start.startswith(("uni", "use", "ute", "uk", "eu", "ewe", "one")) else "a"
