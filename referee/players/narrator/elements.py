"""Finds the things in a scene that another scene could take up. It would rather miss one than misread one."""

import re

from referee.games.story.state import Story, Told
from referee.knowledge.language import is_english
from referee.players.narrator.material import find_term
from referee.players.narrator.motifs import OWNERS, SMALL_WORD, Motif, read_motif
from referee.players.narrator.nouns import is_adjective, is_chiefly_noun, noun, senses
from referee.words.plurals import singular
from referee.words.slurs import may_offend

_PHRASE = re.compile(rf"\b(an?|the|some|two|three|of|with|{OWNERS}|\w+['’]s) (?=([a-z]+(?:[ -][a-z]+){{0,3}}))", re.I)
_FIGURE = re.compile(r"\b(?:like|as if|as an?|size of|colour of|shape of|no|never|without|not an?|will be)\b[^,.]*")
_SMELL = re.compile(r"\b(?:smell|scent|reek)(?:s|ing)? of (?!other|people)((?:[a-z]+ )?[a-z]+)\b(?!['’])")
TELLING = frozenset({"thing", "wear", "food", "drink", "animal", "plant", "sound", "weather", "smell"})
LESS_TELLING = TELLING | {"sight", "stuff", "feeling", "person"}
# Words that mean nothing away from their own sentence.
_VAGUE = re.compile(
    r"other|same|last|first|second|third|six|next|only|own|whole|few|more|wrong|right|usual|best"
    r"|\w+(?:rth|fth|nth|eth|dth)|\w{2,}est"
)
_WEATHER = re.compile(r"\b(rain|snow|fog|thunder)(?:s|ing|gy)?\b")


def elements_of(told: Told, story: Story, but_not: str) -> list[Motif]:
    """Of its own scenes the co-narrator takes up only single, telling things, since it has others to choose from."""
    found = elements(told.text, but_not)
    if story.seats[told.seat].is_ai:
        return [motif for motif in found if "plain" not in motif.noun.kinds and not motif.plural]
    return found


def elements(text: str, but_not: str = "", kinds: frozenset[str] = TELLING) -> list[Motif]:
    """The most telling first, and none that the text `but_not` names."""
    if not text.strip() or not is_english(text):
        return []
    text = _FIGURE.sub("", text)
    phrases = [phrase for found in _PHRASE.finditer(text) if (phrase := _noun_phrase(found[1].lower(), found[2]))]
    phrases += [f"the smell of {what}" for found in _SMELL.finditer(text) if (what := _noun_phrase("", found[1]))]
    phrases += _WEATHER.findall(text.lower())
    motifs = [read_motif(phrase) for phrase in dict.fromkeys(phrases) if not may_offend(phrase)]
    fresh = [
        motif
        for motif in motifs
        if kinds.intersection(motif.noun.kinds)
        and ("plain" not in motif.noun.kinds or " " in motif.bare)
        and not find_term(singular(motif.head), but_not)
    ]
    return sorted(fresh, key=lambda motif: (not motif.noun.listed, " " not in motif.bare, motif.plural))


def _noun_phrase(determiner: str, following: str) -> str | None:
    """The noun that the words begin with, and what describes it. A doubtful phrase is passed over."""
    words = following.split()
    length = 0
    while length < len(words) and _goes_on(words[:length], words[length]):
        length += 1
    while length and (not noun(words[length - 1]) or (is_adjective(words[length - 1]) and length > 1)):
        length -= 1
    if not length or not (known := noun(words[length - 1])):
        return None
    head = words[length - 1]
    if not (known.listed or is_chiefly_noun(head)):
        return None
    if determiner in ("of", "with") and not (known.listed and ("mass" in known.kinds or singular(head) != head)):
        return None
    return " ".join(word for word in words[:length] if not _VAGUE.fullmatch(word)) or None


def _goes_on(before: list[str], word: str) -> bool:
    """After a noun, only another plain noun goes on: "coffee cup", but not "dog barks"."""
    if SMALL_WORD.fullmatch(word) or not word.islower():
        return False
    if not before or is_adjective(before[-1]):
        return bool(noun(word) or is_adjective(word)) and not (before and word.endswith("s") and not _is_plural(word))
    return is_chiefly_noun(word) and not re.search(r"(?:[^s]s|[aeiouy].*ing|ed)$", word) and before[-1][-1] != "s"


def _is_plural(word: str) -> bool:
    known = noun(word)
    return bool(known and known.listed) or not any(sense.category.startswith("verb") for sense in senses(word)[:2])
