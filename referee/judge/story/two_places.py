"""In one moment nobody is in two places. A person who seems to be is worth a word, but is no fault."""

import re
from collections.abc import Sequence
from functools import lru_cache

from referee.judge.story.repeated_places import place_of
from referee.judge.story.scene_words import SPEECH, dictionary
from referee.knowledge.sentences import sentence_spans
from referee.words.spelling import plain

_NAME_AND_VERB = re.compile(r"(?<![\w'’])(?=([^\W\d_]{2,}) (?:(?:just|still|now|also|\w+ly) )?([a-z]+)\b(?: (\w+))?)")
# After one of these, a name is only spoken of, or is a place.
_SPOKEN_OF = re.compile(
    r"\b(?:of|about|from|to|for|in|at|on|near|like|if|whether|that|when|how|where|why|what|because|cos|since|an?|the"
    r"|(?:call|phone|text|ring|mis|think|remember|wonder|wish|hope|know|knew|say|said|hear|imagine|picture|tell)\w*) $",
    re.I,
)
_TITLE = re.compile(r"\b(?:mrs?|ms|miss|dr|aunt|uncle)\.? $", re.I)
_FAR_AWAY = {"had", "has", "used", "said", "told", "gave", "sent", "wrote", "left", "died", "lives", "calls", "rings"}
_STILL_AWAY = {"calling", "ringing", "phoning", "away", "dead", "gone", "late", "missing", "coming"}
# Contractions without their apostrophe, pronouns, fillers, and what every family calls someone.
_NO_NAME = re.compile(
    r"(?:i|s?he|we|they|you|who|there|that|it)(?:m|s|ve|re|ll|d)|(?:is|are|was|has|have|had|do|does|did|wo|ca)nt"
    r"|\w+body|\w+thing|(?:some|any|every|no)ones?|u[mh]|erm?|ppl|father|mother|m[aou]m|dad|gran\w*|nana?",
    re.I,
)
_COMMON = 5.5  # On the Zipf scale. No name is as frequent as this.


def two_places_note(text: str, simultaneous: Sequence[str]) -> str | None:
    """A note, if someone acts in this scene who also acts in another of the same moment."""
    here = place_of(text)
    for other in simultaneous:
        there, both = place_of(other), _people(text).keys() & _people(other).keys()
        if both and not (here and there and plain(here) == plain(there)):
            name = _people(text)[min(both)]
            where = f"in {there}" if there else "somewhere else"
            return f"{name} is already {where} at this moment, unless this is someone else of that name."
    return None


@lru_cache(maxsize=4096)
def _people(text: str) -> dict[str, str]:
    """The names of those who do something in the narration, by their plain forms."""
    narration = SPEECH.sub("…", text)
    starts = {start for start, _ in sentence_spans(narration)}
    return {
        plain(found[1]): _as_called(found[1], narration[: found.start()])
        for found in _NAME_AND_VERB.finditer(narration)
        if not _SPOKEN_OF.search(narration[max(found.start() - 20, 0) : found.start()])
        and _acts(found[2], found[3])
        and _is_name(found[1], shows_capital=found.start() not in starts and not text.islower())
    }


def _as_called(name: str, before: str) -> str:
    called = "".join(_TITLE.findall(before[-10:])) + name
    return called.title() if called.islower() else called


def _acts(verb: str, then: str | None) -> bool:
    known = dictionary()
    if verb in ("is", "was"):
        return then not in _STILL_AWAY
    is_verb = known and any(sense.category.startswith("verb") for sense in known.senses(verb))
    return verb not in _FAR_AWAY and bool(known and (known.base_forms(verb) or (verb.endswith("s") and is_verb)))


def _is_name(word: str, shows_capital: bool) -> bool:
    """Whether a word names a person. Where a capital proves nothing, it must be no ordinary word."""
    from wordfreq import zipf_frequency

    known = dictionary()
    senses = known.senses(word) if known else ()
    if any(sense.category == "noun.location" for sense in senses[:1]) or zipf_frequency(word, "en") >= _COMMON:
        return False
    if _NO_NAME.fullmatch(word):
        return False
    if shows_capital:
        return word.istitle()
    ordinary = any(word.lower() in sense.words or not sense.name.istitle() for sense in senses[:1])
    return not (ordinary or (known and known.base_forms(word)))
