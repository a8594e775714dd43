"""Signs that a scene leaves its place: someone goes to a room, a building or an occasion that is not that place."""

import re
from collections.abc import Iterator

from referee.judge.story.scene_words import content_words, dictionary, forms
from referee.judge.story.signs import Sign

_WEIGHT = 5.0
_GOING = re.compile(
    r"\b(?:went|go(?:es)?|got|dr[io]ves?|r[io]des?|ran|runs?|(?:walk|head|move|arrive|travel|return)(?:s|l?e?d)?)"
    r"(?: (?:on|off|out|over|back|down|up|straight))? (?:to|into|onto|at) (?:the|an?|my|his|her|our|their|your)"
    r" (?P<goal>\w+)(?: (?P<more>\w+))?",
    re.I,
)
# WordNet's kinds of what one can go to, and be somewhere else.
_ELSEWHERE = {"room", "building", "housing", "establishment", "facility", "geographical area", "social event"}


def place_signs(text: str, place: str) -> Iterator[Sign]:
    own = {form for word in content_words(place) for form in forms(word)}
    for found in _GOING.finditer(text):
        named = [word for word in found.group("goal", "more") if word]
        goal = next((group for group in ("goal", "more") if found[group] and _is_somewhere(found[group])), None)
        if goal and not any(forms(word) & own for word in named):
            reason = (
                f"The narration follows someone to the {text[found.start('goal') : found.end(goal)]}, out of “{place}”."
            )
            yield Sign((found.start(), found.end(goal)), reason, _WEIGHT)


def _is_somewhere(word: str) -> bool:
    known = dictionary()
    nouns = [sense for sense in known.senses(word) if sense.is_noun][:2] if known else []
    kinds = [kind for noun in nouns for kind, _ in known.ancestors(noun)] if known else []
    return any(sense.name in _ELSEWHERE for sense in (*nouns, *kinds))
