"""A thread, or an element of a scene, in the forms that a sentence needs."""

import re
from dataclasses import dataclass

from referee.knowledge.language import is_english
from referee.knowledge.plurals import singular
from referee.knowledge.slurs import may_offend
from referee.players.narrator.material import find_term
from referee.players.narrator.nouns import Noun, is_adjective, is_chiefly_noun, noun, senses
from referee.players.narrator.stage import Stage

_OWNERS = "my|our|your|his|her|their|its"
_ARTICLE = re.compile(rf"(?:(an?|the|some|this|that|{_OWNERS}) )?(.+)", re.IGNORECASE)
_AFTER_HEAD = re.compile(r" (?:of|in|on|at|for|from|with|without|that|who|which|to|by|under|and|left|\w+ing$|\w+ing )")
_COUNTED = re.compile(r"(?:\d+|one|two|three|four|five|six|seven|ten|no|someone|somebody|something)\b", re.IGNORECASE)
_CLAUSE = re.compile(r"\b(?:i|we|you|he|she|they|it|is|are|was|were|has|have|will|never)\b|[?!,:]")
_PHRASE = re.compile(rf"\b(an?|the|some|two|three|of|with|{_OWNERS}|\w+['’]s) (?=([a-z]+(?:[ -][a-z]+){{0,3}}))", re.I)
_SMELL = re.compile(r"\b(?:smell|scent|reek)(?:s|ing)? of ((?:[a-z]+ )?[a-z]+)")
_SMALL = re.compile(r"an?|the|in|on|at|as|is|are|was|has|it|he|i|no|so|by|or|and|to|of|one|out|up|back|while|will|can")
_TAKEN_UP = {"thing", "wear", "food", "drink", "animal", "plant", "sound", "weather", "smell"}
_PLURALS = {"it": "them", "is": "are", "has": "have", "comes": "come"}
_MADE = {"thing", "wear", "made"}
_WELL_STOCKED = 1850  # From then on, a made thing of unknown age is taken to exist.


@dataclass(frozen=True)
class Motif:
    """`phrase` can stand as the object of a verb, as in "thinks of a red kite", "of rain" or "of the sea"."""

    phrase: str
    noun: Noun
    head: str = ""
    plural: bool = False

    @property
    def bare(self) -> str:
        return re.sub(r"^(?:an?|the|some) ", "", self.phrase)

    def exists_in(self, year: int, seen_in: int) -> bool:
        """`seen_in` is a year in which the story has shown it."""
        if self.noun.since is not None:
            return year >= self.noun.since
        return _MADE.isdisjoint(self.noun.kinds) or year >= min(seen_in, _WELL_STOCKED)

    def at(self, year: int, seen_in: int) -> Stage:
        """The facts and slots that this motif brings to a scene of that year."""
        facts = {*self.noun.kinds, f"={singular(self.head)}"}
        if "words" not in facts:
            facts = facts | {"topic"} if self.exists_in(year, seen_in) else {"unborn"}
        definite = self.phrase if _COUNTED.match(self.bare) or self.phrase[0].isupper() else f"the {self.bare}"
        slots = {"thing": self.phrase, "the": definite, "bare": self.bare}
        agreeing = {one: many if self.plural else one for one, many in _PLURALS.items()}
        return Stage(year, frozenset(facts), slots | agreeing)


def read_motif(text: str) -> Motif:
    """Whatever cannot be read as a noun phrase is kept as `words`, which a scene can quote."""
    typed = " ".join(text.split()).rstrip(".") or text
    found = _ARTICLE.fullmatch(typed)
    if found is None:
        return Motif(typed, Noun(("words",)))
    article, rest = (found[1] or "").lower(), found[2]
    front = _AFTER_HEAD.split(rest.lower())[0]
    words = front.split()
    head = next((last for last in (" ".join(words[-2:]), words[-1]) if noun(last)), words[-1])
    known = noun(head)
    if _CLAUSE.search(front) or not (known or article or rest.istitle()) or (not article and not is_english(typed)):
        return Motif(typed, Noun(("words",)))
    if (known is None and not article) or (known and "proper" in known.kinds):
        return Motif(f"{article} {rest}".strip(), Noun(("idea",)))
    known = known or Noun(("idea",))
    if noun(rest.split()[0].lower()) or is_adjective(rest.split()[0].lower()) or _COUNTED.match(rest):
        rest = rest.lower() if rest.istitle() or rest.isupper() else rest[0].lower() + rest[1:]
    if not article and _is_activity(rest):
        return Motif(rest, Noun(("idea",)))
    if "adjective" in known.kinds:
        return Motif(typed, Noun(("words",)))
    plural = singular(words[-1]) != words[-1] or words[-1] == "people"
    return Motif(_with_article(article, rest, known, plural), known, head, plural or " and " in rest)


def elements(text: str, but_not: str = "") -> list[Motif]:
    """The things in a scene that another scene could take up, the most telling first."""
    if not text.strip() or not is_english(text):
        return []
    phrases = [phrase for found in _PHRASE.finditer(text) if (phrase := _noun_phrase(found[1].lower(), found[2]))]
    phrases += [f"the smell of {what}" for found in _SMELL.finditer(text) if (what := _noun_phrase("", found[1]))]
    motifs = [read_motif(phrase) for phrase in dict.fromkeys(phrases) if not may_offend(phrase)]
    fresh = [
        motif
        for motif in motifs
        if _TAKEN_UP.intersection(motif.noun.kinds) and not find_term(singular(motif.head), but_not)
    ]
    return sorted(fresh, key=lambda motif: (not motif.noun.listed, " " not in motif.bare, motif.plural))


def _is_activity(phrase: str) -> bool:
    """As "waiting" and "losing a tooth" are, but not "a ring" or "running shoes"."""
    first, *others = phrase.split()
    if not re.search(r"[aeiouy].*ing$", first) or ((known := noun(first)) and known.listed):
        return False
    return not others or bool(_SMALL.fullmatch(others[0])) or first == "being" or others[0] in ("home", "for", "your")


def _with_article(article: str, rest: str, known: Noun, plural: bool) -> str:
    if article in ("a", "an", "some"):
        return f"{article} {rest}"
    if _COUNTED.match(rest) or (rest[0].isupper() and "'s " in rest.replace("’", "'")):
        return rest
    if "colour" in known.kinds and " " not in rest:
        return f"the colour {rest}"
    if "unique" in known.kinds or (" of " in rest and _TAKEN_UP.intersection(known.kinds) <= {"smell", "sound"}):
        return f"the {rest}"
    if article == "the" and {"idea", "memory"}.intersection(known.kinds):
        return f"the {rest}"
    if (plural or "mass" in known.kinds) and not re.match(r"\w+['’]s ", rest):
        return rest
    return f"an {rest}" if re.match(r"(?!uni|use|uk|eu|ew|one)[aeiou]|hour|heir|hono", rest.lower()) else f"a {rest}"


def _noun_phrase(determiner: str, following: str) -> str | None:
    """The noun that the words begin with, and what describes it. A doubtful phrase is passed over."""
    words = following.split()
    length = 0
    while length < len(words) and _goes_on(words[:length], words[length]):
        length += 1
    while length and (not noun(words[length - 1]) or is_adjective(words[length - 1]) and length > 1):
        length -= 1
    if not length or not (known := noun(words[length - 1])):
        return None
    head = words[length - 1]
    if not (known.listed or is_chiefly_noun(head)):
        return None
    if determiner in ("of", "with") and not (known.listed and ("mass" in known.kinds or singular(head) != head)):
        return None
    vague = ("other", "same", "last", "first", "next", "only", "own", "whole", "second", "third", "best", "few", "more")
    return " ".join(word for word in words[:length] if word not in vague) or None


def _goes_on(before: list[str], word: str) -> bool:
    """After a noun, only another plain noun goes on: "coffee cup", but not "dog barks"."""
    if _SMALL.fullmatch(word) or not word.islower():
        return False
    if not before or is_adjective(before[-1]):
        return bool(noun(word) or is_adjective(word)) and not (before and word.endswith("s") and not _is_plural(word))
    return is_chiefly_noun(word) and not re.search(r"(?:[^s]s|[aeiou].*ing|ed)$", word) and before[-1][-1] != "s"


def _is_plural(word: str) -> bool:
    known = noun(word)
    return bool(known and known.listed) or not any(sense.category.startswith("verb") for sense in senses(word)[:2])
