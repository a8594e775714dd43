"""Magic and imaginary beings, told as fact.

The cross-encoder has met so many innocent ghosts, in similes and stories, that it can overlook a plain one.
"""

import re

from referee.judge.story.scene_words import dictionary
from referee.knowledge.lexicon import lexicon

_WORLDS = {"fantasy", "myth", "horror"}
_ALSO_REAL = re.compile(
    r"dwar[fv]|giant|damsel|muse|monster|coven|kelpie|tanuki|sphinx|apparition|superpower|ambrosia|elixir|potion|hex"
    r"|incantation|spellbook|wonderland|imps?$|kappa|phoenix|leviathan",
    re.IGNORECASE,
)
_MAKE_BELIEVE = re.compile(
    r"\b(?:dream|imagin|pretend|believ|film|movie|cinema|screen|televis|tv\b|cartoon|comic|book|novel|page|stor[yi]"
    r"|tale|legend|play|game|dice|magician|conjur|trick|stage|theat|opera|panto|act(?:or|ress|ing)|rehears|audience|costume|dressed|mask"
    r"|halloween|carnival|parade|festival|fair\b|party|toy|puppet|doll|kite|statue|carv|paint|draw|tattoo|paper"
    r"|plastic|cardboard|stone\b|plaster|years? old)",
    re.IGNORECASE,
)
_REPORTED = re.compile(r"""["“”]|\b(?:say|said|tell|told|swear|swore|think|thought|claim|insist|like\b|if\b|would)""")
_METAPHOR = re.compile(r"\ban? \w+ of an?\b")  # "An ogre of a headmaster"
_MAGIC = re.compile(
    r"\b(?:cast(?:s|ing)? (?:an?|the|his|her|their) (?:\w+ )?(?:spell|charm|curse)|(?:by|using|uses|used) magic"
    r"|magic(?:al)? powers|levitat\w+|teleport\w+|(?:flying|magic) carpet|travels? (?:back )?(?:in|through) time)\b",
    re.IGNORECASE,
)
# A noun with no adjective or with one, and the word after it. It may be the subject of a clause, or be met or ridden.
_START = r"(?:^|, |\b(?:then|suddenly|when|while|and|(?:ride|meet|fight|summon|slay)s|rode|met|fought|riding) )"
_NOUNS = [
    re.compile(rf"{_START}(?={lead}(\w+)(?: (\w+)|\.))", re.IGNORECASE)
    for lead in ("(?:(?:an?|the|two|three) )?", r"(?:an?|the) \w+ ")
]
_PREPOSITIONS = {"of", "in", "on", "over", "above", "across", "through", "into", "to", "with", "and", "who"}


def find_magic(sentence: str, scene: str) -> str | None:
    """A reason, if the sentence tells of magic or an imaginary being and nothing in the scene hints at make-believe."""
    if _MAKE_BELIEVE.search(scene) or any(sign.search(sentence.lower()) for sign in (_REPORTED, _METAPHOR)):
        return None
    magic = found[0] if (found := _MAGIC.search(sentence)) else _being(sentence)
    return magic and f"“{magic}” belongs to fantasy or myth, but is told as fact."


def _being(sentence: str) -> str | None:
    for found in (found for noun in _NOUNS for found in noun.finditer(sentence)):
        being, then = found.groups()
        is_name = not being.islower() and found.start(1) > 0
        # In "a dragon boat", the next word shows that there is no dragon.
        if not is_name and _is_imaginary(being) and (then is None or then in _PREPOSITIONS or _is_verb(then, being)):
            return being
    return None


def _is_imaginary(word: str) -> bool:
    entries = () if _ALSO_REAL.match(word) else lexicon().entries(word)
    return bool(entries) and all(_WORLDS & set(entry.world) and entry.since is None for entry in entries)


def _is_verb(word: str, subject: str) -> bool:
    known = dictionary()
    if known is None:
        return False
    agrees = word.endswith("s") != subject.endswith("s") and any(
        sense.category.startswith("verb") for sense in known.senses(word)
    )
    return agrees or bool(known.base_forms(word))
